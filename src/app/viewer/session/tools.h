/* The tools under the cursor. Gestures are noted at any time, and act between slices of steps. */
#ifndef SPUME_APP_VIEWER_SESSION_TOOLS_H
#define SPUME_APP_VIEWER_SESSION_TOOLS_H

#include "app/viewer/session/aim.h"

typedef enum Tool { TOOL_STIR, TOOL_POUR, TOOL_BALL, TOOL_BOX, TOOL_TILT, TOOL_COUNT } Tool;

enum { MOST_FINISHED = 16 };

typedef struct Gesture {
    Tool tool;
    bool held, released;
    bool fresh;          /* it has not acted yet */
    Pixel start, at;     /* where it began, and where it is */
    Pixel acted;         /* where it last stirred */
    double acted_wall;   /* and when, by the wall clock */
    double poured_until; /* simulated time */
} Gesture;

typedef struct Tilt {
    Vec wanted, grabbed; /* turns from level, in radians */
    bool moving;
} Tilt;

/* Start it as {0} with a size. */
typedef struct Tools {
    Tool tool;
    double size; /* from 0 to 1 */
    Gesture gesture;
    Gesture finished[MOST_FINISHED]; /* released, but still to act */
    size_t finished_count;
    Survey survey;
    size_t thrown; /* the last solids in the scene are these */
    unsigned throws;
    Tilt tilt;
} Tools;

void tools_press(Tools *tools, Pixel at);
void tools_release(Tools *tools);
/* Does what the gestures ask for. The session must not be busy. */
void tools_act(Tools *tools, Session *session, const spume_view *view);
/* The simulated time that may pass before they must act again. */
double tools_longest_slice(const Tools *tools, const Session *session);
/* For a new simulation, and at the end. It keeps the tool and the size. */
void tools_clear(Tools *tools);

/* In metres. */
double tools_radius(const Tools *tools, const Session *session, Tool tool);
/* Where a tool would act now. */
Vec tools_point(const Tools *tools, const Session *session, const spume_view *view, Tool tool,
                Pixel pixel);

/* What the tools share with their own files. */
cJSON *gesture_entry(const Session *session, const spume_view *view, const char *event, Vec point);
bool gesture_is_click(const Gesture *gesture, const spume_view *view);

spume_status throw_body(Tools *tools, const Gesture *gesture, Session *session,
                        const spume_view *view, spume_error *error);
void tilt_aim(Tilt *tilt, const Gesture *gesture, const Session *session, const spume_view *view);
spume_status tilt_follow(Tilt *tilt, Session *session, spume_error *error);

#endif
