/* What changes while a scene runs: particles on a backend, bodies on the host, and the numbers that
 * go with them. Use it inside device_enter(). */
#ifndef SPUME_STATE_STATE_H
#define SPUME_STATE_STATE_H

#include "bodies/bodies.h"
#include "model/model.h"
#include "scene/walls.h"
#include "state/device.h"
#include "state/particles.h"
#include "state/progress.h"

typedef struct State {
    Progress progress;
    Tally tallies[MAX_COLUMNS];
    Bodies *bodies;
    Vec accelerations[BODY_SLOTS]; /* of the free bodies in this step, but for solved pressure */
    double wall_time;              /* that the bodies have come to, within a step too */
    Vec gravity;                   /* then */
    bool is_settling;              /* then nothing moves, pours or drains */
    bool jammed;                   /* an emitter has had to give up liquid */

    const Device *device;
    Backend *backend;
    Scenery scenery;                      /* as last sent */
    Control control;                      /* as last read, with the host's changes since */
    Float4 loads[LOAD_AT(BODY_SLOTS, 0)]; /* as last read */
} State;

/* Gives a zeroed state its bodies and this progress, or with NULL that of time 0. It has no backend
 * yet. Free it after a failure too. */
spume_status state_begin(const Model *model, State *state, const Device *device,
                         const Progress *progress, spume_error *error);
void state_free(State *state);
void state_drop_backend(State *state);

/* A control block for `count` particles, with what the progress has kept of the last. */
void state_restart_control(const Model *model, State *state, size_t count);
/* Adds to the progress what the control block has counted, since it had `count_before` particles.
 */
void state_record_control(State *state, size_t count_before);

/* Refuses a count that does not fit the device. */
spume_status state_check_count(const Model *model, const State *state, double count,
                               spume_error *error);
spume_status state_download(State *state, Particles *particles, spume_error *error);
/* Waits for all that is queued, and reads the control block. */
spume_status state_collect(State *state, spume_error *error);
/* Runs a pass over the particles between steps, and collects. */
spume_status state_run(State *state, PassId pass, spume_error *error);

/* As walls_place() does, where the bodies are now. */
bool state_place_walls(const Model *model, const State *state, Walls *walls);

/* That of new liquid, over the rest density. */
float state_density_under(const Model *model, const State *state, float pressure);

static inline Pose state_pose(const State *state, size_t body) {
    return bodies_state(state->bodies, body)->pose;
}

/* Where the tank has taken a pose on that mount. */
static inline Pose state_carry(const Model *model, const State *state, Mount mount, Pose pose) {
    return mount_carry(model->scene, mount, state_pose(state, 0), pose);
}

/* Where a tap or an inlet is, and how it moves. */
BodyState state_nozzle(const Model *model, const State *state, const Emitter *emitter);
/* For the particles' positions, the plane that is dot(slope, x) + middle in the tank's own frame.
 */
Float4 state_plane(const State *state, Vec slope, double middle);

/* A point of the scene, as the particles' positions count. */
static inline Vec state_relative(const State *state, Vec point) {
    return vec_sub(point, state->progress.origin);
}

#endif
