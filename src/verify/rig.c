#include "verify/rig.h"

#include "sim/advance.h"
#include "verify/witness.h"

/* A pass runs more than once in a step of a solve, and later runs differ from the first. */
enum { SPARE_RUNS = 2 };

void rig_open(Rig *rig, Engine *engine, Findings *findings) {
    rig->engine = engine;
    rig->findings = findings;
    rig->progress = engine->state.progress;
    rig->control = engine->state.control;
    for (size_t body = 0; body < model_body_count(&engine->model); body++)
        rig->bodies[body] = *bodies_state(engine->state.bodies, body);
}

void rig_free(Rig *rig) {
    particles_free(&rig->laid);
}

void rig_reset(Rig *rig, Vec origin) {
    Engine *engine = rig->engine;
    rig->laid.count = 0;
    rig->progress.capacity = engine->state.progress.capacity;
    rig->progress.origin = origin;
    engine->state.progress = rig->progress;
    for (size_t body = 0; body <= engine->model.scene->solid_count; body++)
        *bodies_state(engine->state.bodies, body) = rig->bodies[body];
    for (size_t k = 0; k < engine->model.scene->emitter_count; k++)
        engine->model.scene->emitters[k].start = INFINITY;
    /* Every frame starts with a fresh sort, which would hide lists that are kept too long. */
    engine->model.scene->output.fps = 0.002 / engine->model.settings.params.max_step;
    engine->landing = 0;
    rig->control.count = 0;
    engine->state.control = rig->control;
    engine->state.backend->ops->set_control(engine->state.backend, &rig->control);
}

spume_status rig_play(Rig *rig, int steps, spume_error *error) {
    Engine *engine = rig->engine;
    witness_watch(engine, 1 + steps + SPARE_RUNS);
    TRY(rig->laid.count ? engine_append(engine, &rig->laid, error) : engine_refresh(engine, error));
    if (steps == 0)
        return SPUME_OK;
    spume_goal goal = {.time = INFINITY, .steps = (uint64_t)steps};
    spume_status status = engine_advance(engine, &goal, error);
    return status == SPUME_ERROR_UNSTABLE ? SPUME_OK : status;
}
