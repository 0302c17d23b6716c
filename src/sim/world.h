/* A world is one scene in motion on one backend. A simulation replaces its world when its scene
 * changes, and `verify` and settling make worlds of their own. Use them inside device_enter(). */
#ifndef SPUME_SIM_WORLD_H
#define SPUME_SIM_WORLD_H

#include "bodies/bodies.h"
#include "sim/device.h"
#include "sim/insertion.h"
#include "sim/particles.h"
#include "sim/probes.h"
#include "solver/runner.h"

/* The state besides particles and bodies. A checkpoint holds these bytes, so every member is eight
 * bytes wide and new ones go at the end. */
typedef struct Progress {
    double time, spacing;
    Vec origin;
    double speed_floor; /* see Demands */
    double step_seconds;
    double last_dt, peak_compression, caution, cell; /* kept from the control block */
    uint64_t effort;
    uint64_t capacity; /* it sizes the grid, and so orders the particles */
    uint64_t steps, particle_steps;
    uint64_t next_id, emitted, drained;
    uint64_t pressure_iterations, divergence_iterations, viscosity_iterations, capped_solves;
    double sampled_until;            /* probes have been sampled before this time */
    double poured[MAX_EMITTERS];     /* the volume that has been due */
    uint64_t withheld[MAX_EMITTERS]; /* particles of it that have found no room yet */
    double last_solve_dt;
    double probe_rate; /* that `sampled_until` goes with */
    double stiffness;  /* kept from the control block */
} Progress;

/* A spume_advance() in progress. */
typedef struct Journey {
    spume_goal goal;
    double started, resumed; /* wall times */
    uint64_t steps;
    bool in_flight, arrived; /* whether steps are queued; whether the goal's time is reached */
    size_t count;            /* of particles, when they were queued */
    bool left_alone;         /* whether the host has gone away while they ran */
    double busy_seconds;     /* the device's, when they were queued */
    double bodies_time;
    Vec accelerations[BODY_SLOTS]; /* of the free bodies in this step, but for solved pressure */
} Journey;

struct World {
    const Device *device;
    spume_scene *description;
    Scene *scene;
    Settings settings;
    Bodies *bodies;
    float *volumes; /* all meshes' distances */
    size_t volume_count;

    Backend *backend;
    Runner runner;
    Boundary boundary;
    Progress progress;
    double landing; /* the time that control.remaining counts down to */
    Journey journey;
    double step_cost; /* wall seconds, lately */

    Insertion insertion;
    Points points;
    Samples *samples; /* NULL where probes are not sampled */
    bool is_settler;  /* nothing moves, pours or drains */
    bool jammed;      /* an emitter has had to give up liquid */
};

static inline Control *world_control(World *world) {
    return &world->runner.report.control;
}

/* world.c */
/* Resolves a copy of the description. Bodies and progress continue from `previous`, if any. */
spume_status world_create(const Device *device, const spume_scene *description,
                          const World *previous, const Listener *listener, World **world,
                          spume_error *error);
void world_destroy(World *world);
spume_status world_derive_settings(World *world, const Listener *listener, spume_error *error);
/* Refuses a count that does not fit the device. */
spume_status world_check_count(const World *world, double count, spume_error *error);
/* Gives it a backend, with these particles or with that of a world with the same options. */
spume_status world_load(World *world, const Particles *particles, spume_error *error);
spume_status world_take_backend(World *world, World *from, spume_error *error);
/* world_load() without its refresh. */
spume_status world_upload(World *world, const Particles *particles, spume_error *error);
spume_status world_append(World *world, const Particles *particles, spume_error *error);
spume_status world_download(World *world, Particles *particles, spume_error *error);
/* Runs a pass between steps, and reads the report. */
spume_status world_run(World *world, PassId pass, size_t points, spume_error *error);
/* Runs `stir` or `erase` with these arguments. */
spume_status world_brush(World *world, PassId pass, Float4 a, Float4 b, spume_error *error);
/* Stiffens the liquid if something is about to move much faster than the scene let expect. */
spume_status world_expect_speed(World *world, double speed, spume_error *error);

/* advance.c */
/* Brings everything up to date after particles, walls or settings have changed. */
spume_status world_refresh(World *world, spume_error *error);
void world_begin(World *world, const spume_goal *goal);
spume_status world_continue(World *world, bool may_wait, bool *done, spume_error *error);
spume_status world_advance(World *world, const spume_goal *goal, spume_error *error);

/* boundary.c */
spume_status world_collect_volumes(World *world, spume_error *error);
/* The mass of a layer of liquid around a free body, over its own. */
double world_body_coupling(const World *world, size_t body);
/* Sends the bodies as they are now. */
void world_send_boundary(World *world);

/* coupling.c */
Load world_load_on(const World *world, int set, size_t body);
/* The liquid's whole load on a body, once it has been measured. */
spume_status world_measure_loads(World *world, spume_error *error);
Load world_measured_load(const World *world, size_t body);
void world_begin_body_step(World *world);
void world_on_bodies(void *owner, ActionKind kind);

/* seepage.c */
/* How far a body reaches above its centre of mass. */
double world_body_top(const World *world, size_t body);
double world_wet_area(const World *world, size_t body);
/* What the liquid that leaks into a free body's contacts adds to its load. */
Load world_seepage(const World *world, size_t body);

/* fill.c */
/* For sample_fluid(). */
double world_resting_sound_speed(const World *world);
/* That of new liquid, over the rest density. */
float world_density_under(const World *world, float pressure);
/* Fills a new world with the scene's fluid, or with the liquid of a world at other settings. */
spume_status world_fill(World *world, const Listener *listener, size_t *left_out, Bounds *bounds,
                        spume_error *error);
spume_status world_convert(World *world, Particles *particles, const Listener *listener,
                           spume_error *error);

#endif
