/* The handle behind the public API: an engine, and what outlives one. */
#ifndef SPUME_API_SIM_H
#define SPUME_API_SIM_H

#include "api/news.h"
#include "base/system.h"
#include "sim/advance.h"

#include <stdatomic.h>

/* The last finished state, which callers see even while steps are being taken. */
typedef struct Shown {
    spume_state state;
    BodyState bodies[BODY_SLOTS];
    spume_peak peaks[MAX_COLUMNS];
    Usage usage;
    bool dyed;
} Shown;

/* Copies of the particles for drawing, where the backend's own buffers cannot serve. */
typedef struct Mirror {
    spume_gl *gl;
    unsigned buffers[DRAWN_FIELDS];
    uint64_t version; /* of the state that they hold */
    Particles particles;
    uint64_t particles_version;
} Mirror;

/* What the last cross-check exercised: the liquid, six walls, and the scene's other parts. */
typedef struct Coverage {
    spume_coverage entries[1 + 6 + MAX_SOLIDS + MAX_DRAINS + MAX_EMITTERS + MAX_ABSORBERS];
    size_t count;
} Coverage;

struct spume_sim {
    Device device;
    Listener listener;
    News news;
    Engine *engine;
    uint64_t revision, version; /* they change with the scene, and with the state */
    Progress adopted;           /* when the engine was new */
    size_t particles_at_start, left_out;
    Bounds fluid_bounds;
    Samples samples;
    Shown shown;
    Mirror mirror;
    Coverage coverage;
    bool warned_of_jam, warned_of_cap;
    bool is_still;      /* it shows a finished run, and its backend can only be read */
    bool device_failed; /* so the state on it may be anything */

    /* The particles' places in id order, at `order_version`. */
    uint64_t *order;
    uint64_t order_version;

    /* Between spume_begin() and the end of its work. */
    bool busy;
    Thread *worker;
    atomic_bool worker_done;
    spume_error worker_error;
};

/* The bracket of a call that uses the backend. Leaving after a change shows the new state. */
spume_status sim_enter(spume_sim *sim, spume_error *error);
/* For a call that only reads the particles' fields. */
spume_status sim_enter_to_read(spume_sim *sim, spume_error *error);
spume_status sim_leave(spume_sim *sim, bool changed, spume_status status);

/* Replaces the engine. */
spume_status sim_adopt(spume_sim *sim, Engine *engine, spume_error *error);

/* Keeps the present state drawable while the backend moves on. */
spume_status mirror_hold(spume_sim *sim, spume_error *error);
void mirror_free(Mirror *mirror);

#endif
