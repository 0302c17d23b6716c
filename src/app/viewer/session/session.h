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

typedef struct FreeBody {
    int index; /* among the solids */
    double density;
    char name[72];
} FreeBody;

typedef struct ReplayFrame {
    int64_t number;
    double time;
    bool is_bad; /* it could not be read when it was last tried */
} ReplayFrame;

typedef struct Replay {
    spume_run *run; /* NULL for a live simulation; otherwise it owns the session's */
    ReplayFrame *frames;
    size_t count, at, wanted;
    double shown_at; /* by the wall clock */
} Replay;

/* Work that may take long. It may call the library, but must change nothing in the session. */
typedef struct Task {
    const char *title; /* "Loading" */
    spume_status (*work)(void *argument, spume_error *error);
    void *argument;
    bool writes; /* a file, so quitting waits for it */
} Task;

/* Start it with its options and console, and zero for the rest. */
typedef struct Session {
    spume_options options;
    Console *console;
    Journal journal;
    /* Does a task while keeping a window alive. It is given options.user, and may be NULL. */
    spume_status (*stand_by)(void *user, const Task *task, spume_error *error);
    const Task *task; /* under way, so nothing else may call the library with the simulation */

    spume_scene *scene; /* with the panel's settings, but with nothing thrown in */
    spume_sim *sim;
    Replay replay;
    spume_settings settings;
    spume_state state;
    Scale scale;
    History history;
    char device[128];
    FreeBody *bodies;
    size_t body_count;
    size_t thrown;          /* the last solids are these, and `scene` lacks them */
    int chosen;             /* the solid whose density the panel shows */
    double shake_frequency; /* the last that was chosen, or 0 */

    bool paused;
    bool busy;         /* stepping, so nothing may change */
    uint64_t revision; /* counts the changes to the simulation */
    bool changed;      /* there is something new to draw */
    Notice notice;
    spume_error blow_up, scene_error; /* shown while their status is set */
    spume_error device_failure;       /* which ends the viewer */
} Session;

/* Replaces the simulation with a new one of `scene`, which it takes over and which may be the
 * session's own. `checkpoint` may be NULL. On failure the old one goes on. */
spume_status session_start(Session *session, spume_scene *scene, const char *checkpoint,
                           spume_error *error);
/* The end of that, for a simulation that is made. It takes the history over. */
void session_adopt(Session *session, spume_sim *sim, History history);
void session_end(Session *session);

void session_pause(Session *session, bool paused);

/* The session must not be busy, unless the task leaves the simulation alone. */
spume_status session_do(Session *session, Task task, spume_error *error);

/* To call after each change to the simulation. */
void session_refresh(Session *session);

/* Sets a key in the simulation and in the scene. A refusal is shown, and returns false. */
bool session_set(Session *session, const char *key, const char *value);
bool session_set_solid(Session *session, int solid, const char *key, double value);

/* NULL if there is no free body. */
const FreeBody *session_chosen_body(const Session *session);

typedef struct VectorText {
    char text[96];
} VectorText;

/* As a scene of the session's dimensions writes it. */
VectorText session_vector(const Session *session, Vec vector, int digits);

/* Keeps the error if it is the first failure of the device. */
void session_note_failure(Session *session, const spume_error *error);
/* True for SPUME_OK. Otherwise it shows the error, and pauses after a blow-up. */
bool session_check(Session *session, spume_status status, const spume_error *error);
PRINTF_LIKE(3, 4) void session_say(Session *session, bool bad, const char *format, ...);

/* A journal entry that holds the state, and the call that writes it. */
cJSON *session_entry(const Session *session, const char *event);
void session_log(Session *session, cJSON *entry);
void session_log_text(Session *session, const char *event, const char *name, const char *text);

#endif
