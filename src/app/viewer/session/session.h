/* The simulation behind the window, and what it has to tell the user. It needs no window itself. */
#ifndef SPUME_APP_VIEWER_SESSION_SESSION_H
#define SPUME_APP_VIEWER_SESSION_SESSION_H

#include "app/console.h"
#include "app/viewer/session/history.h"
#include "app/viewer/session/journal.h"

/* What sizes the tools and sliders to a scene, from a raindrop to a harbour. */
typedef struct Scale {
    double length; /* the geometric mean of the tank's sides */
    double speed;  /* of the flow that the scene starts out to have */
    double volume; /* of its liquid; for an empty tank, a tenth of that */
    Vec down;      /* a unit vector */
} Scale;

typedef struct Notice {
    char text[sizeof(spume_error)];
    bool bad;
    double at;
} Notice;

/* Start it with its options and console, and zero for the rest. */
typedef struct Session {
    spume_options options;
    Console *console;
    Journal journal;

    spume_scene *scene; /* with the panel's settings, but with nothing thrown in */
    spume_sim *sim;
    spume_settings settings;
    spume_state state;
    Scale scale;
    History history;

    bool paused;
    bool busy;         /* stepping, so nothing may change */
    uint64_t revision; /* counts the changes to the simulation */
    bool changed;      /* there is something new to draw */
    Notice notice;
    spume_error blow_up, scene_error; /* shown while their status is set */
    spume_error device_failure;       /* which ends the viewer */
} Session;

/* Replaces the simulation with a new one of `scene`, which it takes over and which may be the
 * session's own. On failure the old one goes on. */
spume_status session_start(Session *session, spume_scene *scene, spume_error *error);
void session_end(Session *session);

/* To call after each change to the simulation. */
void session_refresh(Session *session);

/* Sets a key in the simulation and in the scene. A refusal is shown, and returns false. */
bool session_set(Session *session, const char *key, const char *value);

/* Keeps the error if it is the first failure of the device. */
void session_note_failure(Session *session, const spume_error *error);
/* True for SPUME_OK. Otherwise it shows the error, and pauses after a blow-up. */
bool session_check(Session *session, spume_status status, const spume_error *error);
PRINTF_LIKE(3, 4) void session_say(Session *session, bool bad, const char *format, ...);

/* A journal entry that holds the state, and the call that writes it. */
cJSON *session_entry(const Session *session, const char *event);
void session_log(Session *session, cJSON *entry);
void session_log_text(Session *session, const char *event, const char *name, const char *text);

static inline Vec vec_from(const double numbers[3]) {
    return vec(numbers[0], numbers[1], numbers[2]);
}

#endif
