#include "verify/rig.h"

#include "verify/witness.h"

/* A pass runs more than once in a step of a solve, and later runs differ from the first. */
enum { SPARE_RUNS = 2 };

Rig rig_of(World *world, Findings *findings) {
    Rig rig = {.world = world,
               .findings = findings,
               .progress = world->progress,
               .control = *world_control(world)};
    for (size_t body = 0; body <= world->scene->solid_count; body++)
        rig.bodies[body] = *bodies_state(world->bodies, body);
    return rig;
}

void rig_free(Rig *rig) {
    particles_free(&rig->laid);
}

void rig_reset(Rig *rig, Vec origin) {
    World *world = rig->world;
    rig->laid.count = 0;
    rig->progress.capacity = world->progress.capacity;
    rig->progress.origin = origin;
    world->progress = rig->progress;
    for (size_t body = 0; body <= world->scene->solid_count; body++)
        *bodies_state(world->bodies, body) = rig->bodies[body];
    for (size_t k = 0; k < world->scene->emitter_count; k++)
        world->scene->emitters[k].start = INFINITY;
    /* Every frame starts with a fresh sort, which would hide lists that are kept too long. */
    world->scene->output.fps = 0.002 / world->settings.params.max_step;
    world->landing = 0;
    rig->control.count = 0;
    *world_control(world) = rig->control;
    world->backend->ops->set_control(world->backend, &rig->control);
}

spume_status rig_play(Rig *rig, int steps, spume_error *error) {
    World *world = rig->world;
    witness_watch(world, 1 + steps + SPARE_RUNS);
    TRY(rig->laid.count ? world_append(world, &rig->laid, error) : world_refresh(world, error));
    if (steps == 0)
        return SPUME_OK;
    spume_goal goal = {.time = INFINITY, .steps = (uint64_t)steps};
    spume_status status = world_advance(world, &goal, error);
    return status == SPUME_ERROR_UNSTABLE ? SPUME_OK : status;
}
