/* An engine owns a model and a state, and what it takes to step them. A simulation replaces its
 * engine when its scene changes, and `verify` and settling make their own. Use them inside
 * device_enter(). */
#ifndef SPUME_SIM_ENGINE_H
#define SPUME_SIM_ENGINE_H

#include "flow/insertion.h"
#include "flow/samples.h"
#include "sim/host_work.h"
#include "solver/runner.h"

/* A spume_advance() in progress. */
typedef struct Advance {
    spume_goal goal;
    double started, resumed; /* wall times */
    uint64_t steps;
    bool in_flight, arrived; /* whether steps are queued; whether the goal's time is reached */
    size_t count;            /* of particles, when they were queued */
    bool left_alone;         /* whether the host has gone away while they ran */
    double busy_seconds;     /* the device's, when they were queued */
} Advance;

typedef struct Engine {
    Model model;
    State state;
    bool has_new_walls; /* beside the engine that it was made from */

    Runner runner;
    HostWork host_work;
    Insertion insertion;
    Samples *samples; /* where the probes' rows go; NULL in the copies that settle and verify */

    double landing;   /* the time that control.remaining counts down to */
    double fed_until; /* the landing for which the inlets have their particles */
    Advance advance;
    double step_cost; /* wall seconds, lately */
} Engine;

/* It has no liquid yet. Bodies and progress continue from `previous`, if any. */
spume_status engine_create(const Device *device, const spume_scene *description,
                           const Engine *previous, const Listener *listener, Engine **engine,
                           spume_error *error);
/* The same, after the solid with that index has been taken out of the description. */
spume_status engine_create_without(const Device *device, const spume_scene *description,
                                   const Engine *previous, size_t removed, const Listener *listener,
                                   Engine **engine, spume_error *error);
void engine_destroy(Engine *engine);
spume_status engine_derive_settings(Engine *engine, const Listener *listener, spume_error *error);

/* Gives it a backend, with these particles or with that of an engine with the same options. */
spume_status engine_load(Engine *engine, const Particles *particles, spume_error *error);
spume_status engine_take_backend(Engine *engine, Engine *from, spume_error *error);
/* engine_load() without its refresh. */
spume_status engine_upload(Engine *engine, const Particles *particles, spume_error *error);
/* The first of these leaves the refresh to its caller. */
spume_status engine_add(Engine *engine, const Particles *particles, spume_error *error);
spume_status engine_append(Engine *engine, const Particles *particles, spume_error *error);

/* Brings everything up to date after particles, walls or settings have changed. */
spume_status engine_refresh(Engine *engine, spume_error *error);
/* Runs `stir` or `erase` with these arguments. */
spume_status engine_brush(Engine *engine, PassId pass, Float4 a, Float4 b, spume_error *error);
/* engine_refresh() after what the settings follow from has changed. */
spume_status engine_rederive(Engine *engine, spume_error *error);
/* Stiffens the liquid if something is about to move much faster than the scene let expect. */
spume_status engine_expect_speed(Engine *engine, double speed, spume_error *error);

/* Chooses the actions of a step, for the bodies as they are now. */
void engine_plan(Engine *engine);
void engine_aim_at(Engine *engine, double landing);

#endif
