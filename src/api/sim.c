#include "api/sim.h"

spume_status sim_enter_to_read(spume_sim *sim, spume_error *error) {
    if (sim->busy)
        return FAIL(
            error, SPUME_ERROR_BUSY,
            "the simulation is stepping; call spume_wait(), or spume_poll() until it is done");
    if (sim->device_failed)
        return FAIL(error, SPUME_ERROR_DEVICE,
                    "the simulation was lost when %s failed; restore a checkpoint in a new one",
                    sim->device.name);
    return device_enter(&sim->device, error);
}

spume_status sim_enter(spume_sim *sim, spume_error *error) {
    if (sim->is_still)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "a finished run can only be read and drawn; spume_run_set() changes its look");
    return sim_enter_to_read(sim, error);
}

static void show(spume_sim *sim) {
    Engine *engine = sim->engine;
    const Progress *progress = &engine->state.progress;
    const Control *control = &engine->state.control;
    const Usage *usage = &engine->state.backend->usage;
    sim->shown.state = (spume_state){
        .time = progress->time,
        .particles = control->count,
        .emitted = progress->emitted,
        .drained = progress->drained,
        .time_step = progress->last_dt,
        .step_seconds = progress->step_seconds,
        .max_speed = control->max_speed,
        .compression = control->compression,
        .peak_compression = progress->peak_compression,
        .particle_steps = progress->particle_steps,
        .sampled_until = progress->sampled_until,
        .memory_bytes = engine->state.backend->ops->memory_bytes(engine->state.backend),
        .searches = usage->searches,
        .dispatches = usage->dispatches,
        .barriers = usage->barriers,
        .read_backs = usage->read_backs,
        .bytes_moved = usage->bytes_moved};
#define SHOW_COUNT(name, type) sim->shown.state.name = progress->name;
    COUNTED_CONTROLS(SHOW_COUNT)
    for (size_t column = 0; column < sim->samples.columns; column++)
        sim->shown.peaks[column] = engine->state.tallies[column].peak;
    sim->shown.usage = *usage;
    sim->shown.dyed = progress->dyed;
    for (size_t body = 0; body <= engine->model.scene->solid_count; body++)
        sim->shown.bodies[body] = *bodies_state(engine->state.bodies, body);
    sim->version++;
}

static void warn_once(spume_sim *sim, bool *warned, bool happened, const char *what) {
    if (happened && !*warned)
        tell(&sim->listener, SPUME_NOTE_WARNING, "by %.4g s, %s", sim->shown.state.time, what);
    *warned |= happened;
}

spume_status sim_leave(spume_sim *sim, bool changed, spume_status status) {
    sim->device_failed |= status == SPUME_ERROR_DEVICE;
    changed = changed && sim->engine && sim->engine->state.backend;
    if (changed)
        show(sim);
    device_leave(&sim->device);
    if (changed) {
        warn_once(
            sim, &sim->warned_of_jam, sim->engine->state.jammed,
            "an emitter or inlet has found no room for its liquid, and pours less than its rate");
        warn_once(sim, &sim->warned_of_cap, sim->shown.state.capped_solves > 0,
                  "a pressure solve has reached its iteration cap, so the time step was shortened");
    }
    return status;
}

spume_status sim_adopt(spume_sim *sim, Engine *engine, spume_error *error) {
    Engine *old = sim->engine;
    if (old && old->state.backend) {
        engine->state.backend->usage = old->state.backend->usage;
        engine->state.backend->profiling = old->state.backend->profiling;
    }
    const Scene *scene = engine->model.scene;
    size_t sources[MAX_COLUMNS] = {0};
    if (old)
        probes_match_columns(scene, old->model.scene, sources);
    spume_status status =
        samples_reshape(&sim->samples, probes_column_count(scene), sources, error);
    engine_destroy(old);
    sim->engine = engine;
    sim->revision = (uint64_t)(system_seconds() * 1e9);
    if (status == SPUME_OK)
        status = engine_watch(engine, &sim->samples, error);
    sim->adopted = engine->state.progress;
    return status;
}
