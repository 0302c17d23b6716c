/* The tools under the cursor. Gestures are noted at any time, and act between slices of steps. */
#ifndef SPUME_APP_VIEWER_SESSION_TOOLS_TOOLS_H
#define SPUME_APP_VIEWER_SESSION_TOOLS_TOOLS_H

#include "app/viewer/session/tools/aim.h"

typedef enum Tool {
    TOOL_STIR,
    TOOL_POUR,
    TOOL_BALL,
    TOOL_BOX,
    TOOL_TILT,
    TOOL_GRAB,
    TOOL_COUNT
} Tool;

enum { MOST_FINISHED = 16 };

typedef struct Gesture {
    Tool tool;
    bool held, released;
    bool fresh;          /* it has not acted yet */
    Pixel start, at;     /* where it began, and where it is */
    Pixel acted;         /* where it last acted */
    double acted_wall;   /* and when, by the wall clock */
    double poured_until; /* simulated time */
} Gesture;

typedef struct Tilt {
    Vec wanted, grabbed; /* turns from level, in radians */
    bool moving, letting_go;
} Tilt;

typedef struct Grip {
    bool holds;
    int solid;
    Vec taken_at, offset; /* the point that was taken, and from it to the body's position */
    double led_at;        /* simulated time */
    double lift, weight;  /* the liquid's force against gravity, and gravity's, N */
} Grip;

/* Start it as {0} with a size. */
typedef struct Tools {
    Tool tool;
    double size; /* from 0 to 1 */
    Gesture gesture;
    Gesture finished[MOST_FINISHED]; /* released, but still to act */
    size_t finished_count;
    Survey survey;
    unsigned throws;
    Tilt tilt;
    Grip grip;
} Tools;

void tools_press(Tools *tools, Pixel at);
void tools_release(Tools *tools);
/* Does what the gestures ask for. The session must not be busy. */
void tools_act(Tools *tools, Session *session, const spume_view *view);
/* The simulated time that may pass before they must act again. */
double tools_longest_slice(const Tools *tools, const Session *session);
/* For a new simulation, and at the end. It keeps the tool and the size. */
void tools_clear(Tools *tools);

static inline bool tools_have_size(Tool tool) {
    return tool != TOOL_TILT && tool != TOOL_GRAB;
}

/* In metres. */
double tools_radius(const Tools *tools, const Session *session, Tool tool);
/* Where a tool would act now. */
Vec tools_point(const Tools *tools, const Session *session, const spume_view *view, Tool tool,
                Pixel pixel);

/* What the tools share with their own files. */
cJSON *gesture_entry(const Session *session, const spume_view *view, const char *event, Vec point);
bool gesture_is_click(const Gesture *gesture, const spume_view *view);
bool gesture_has_moved(const Gesture *gesture);

spume_status throw_body(Tools *tools, const Gesture *gesture, Session *session,
                        const spume_view *view, spume_error *error);
void tilt_aim(Tilt *tilt, const Gesture *gesture, const Session *session, const spume_view *view);
spume_status tilt_follow(Tilt *tilt, Session *session, spume_error *error);
spume_status grab_act(Grip *grip, Gesture *gesture, Session *session, const spume_view *view,
                      spume_error *error);
double grab_longest_slice(const Session *session);

#endif
