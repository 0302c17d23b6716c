/* Creating and destroying a simulation, and the bracket around its calls. */
#include "sim/sim.h"

#include "base/sized.h"
#include "seed/sampling.h"

#include <stdlib.h>

void spume_default_options(spume_options *options, size_t size) {
    spume_options defaults = {.size = size, .device = SPUME_BEST_DEVICE};
    sized_give(options, size, &defaults, sizeof defaults);
}

spume_status sim_enter(spume_sim *sim, spume_error *error) {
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

static void show(spume_sim *sim) {
    World *world = sim->world;
    const Progress *progress = &world->progress;
    const Control *control = world_control(world);
    const Usage *usage = &world->backend->usage;
    sim->shown.state =
        (spume_state){.time = progress->time,
                      .steps = progress->steps,
                      .particles = control->count,
                      .emitted = progress->emitted,
                      .drained = progress->drained,
                      .time_step = progress->last_dt,
                      .step_seconds = progress->step_seconds,
                      .max_speed = control->max_speed,
                      .compression = control->compression,
                      .peak_compression = progress->peak_compression,
                      .particle_steps = progress->particle_steps,
                      .pressure_iterations = progress->pressure_iterations,
                      .divergence_iterations = progress->divergence_iterations,
                      .viscosity_iterations = progress->viscosity_iterations,
                      .capped_solves = progress->capped_solves,
                      .sampled_until = progress->sampled_until,
                      .memory_bytes = world->backend->ops->memory_bytes(world->backend),
                      .searches = usage->searches,
                      .dispatches = usage->dispatches,
                      .barriers = usage->barriers,
                      .read_backs = usage->read_backs,
                      .bytes_moved = usage->bytes_moved};
    sim->shown.usage = *usage;
    for (size_t body = 0; body <= world->scene->solid_count; body++)
        sim->shown.bodies[body] = *bodies_state(world->bodies, body);
    sim->version++;
}

static void warn_once(spume_sim *sim, bool *warned, bool happened, const char *what) {
    if (happened && !*warned)
        tell(&sim->listener, SPUME_NOTE_WARNING, "by %.4g s, %s", sim->shown.state.time, what);
    *warned |= happened;
}

spume_status sim_leave(spume_sim *sim, bool changed, spume_status status) {
    sim->device_failed |= status == SPUME_ERROR_DEVICE;
    changed = changed && sim->world && sim->world->backend;
    if (changed)
        show(sim);
    device_leave(&sim->device);
    if (changed) {
        warn_once(sim, &sim->warned_of_jam, sim->world->jammed,
                  "an emitter has found no room for its liquid, and pours less than its rate");
        warn_once(sim, &sim->warned_of_cap, sim->shown.state.capped_solves > 0,
                  "a pressure solve has reached its iteration cap, so the time step was shortened");
    }
    return status;
}

spume_status sim_adopt(spume_sim *sim, World *world, spume_error *error) {
    World *old = sim->world;
    if (old && old->backend) {
        world->backend->usage = old->backend->usage;
        world->backend->profiling = old->backend->profiling;
    }
    if (probes_column_count(world->scene) != sim->samples.columns)
        samples_free(&sim->samples);
    /* Probes that are new, or have a new rate, start from now. */
    Progress *progress = &world->progress;
    double rate = world->scene->probe_count ? world->scene->output.probe_rate : 0;
    if (rate != progress->probe_rate && progress->time > 0)
        progress->sampled_until = progress->time * (1 + 1e-12);
    progress->probe_rate = rate;
    world_destroy(old);
    world->samples = &sim->samples;
    sim->world = world;
    sim->adopted = world->progress;
    sim->revision = (uint64_t)(system_seconds() * 1e9);
    return probes_next_time(world) == 0 ? probes_sample(world, error) : SPUME_OK;
}

/* What spume_check() and spume_create() share: everything short of making particles. */
static spume_status prepare(spume_sim *sim, const spume_scene *scene, const spume_options *given,
                            World **world, spume_error *error) {
    if (!scene)
        return FAIL(error, SPUME_ERROR_INPUT, "there is no scene");
    spume_options options;
    spume_default_options(&options, sizeof options);
    sized_take(&options, sizeof options, given);
    sim->listener = (Listener){options.note, options.progress, options.user};
    TRY(world_create(&sim->device, scene, NULL, &sim->listener, world, error));
    TRY(device_open(&options, &sim->listener, &sim->device, error));
    return world_check_count(*world, sample_estimate((*world)->scene), error);
}

spume_status spume_check(const spume_scene *scene, const spume_options *options,
                         spume_settings *settings, size_t size, spume_error *error) {
    spume_sim *sim = calloc(1, sizeof *sim);
    if (!sim)
        return OUT_OF_MEMORY(error);
    Sample sample;
    spume_status status = prepare(sim, scene, options, &sim->world, error);
    if (status == SPUME_OK)
        status = sample_fluid(sim->world->scene, world_resting_sound_speed(sim->world), true,
                              &sample, error);
    if (status == SPUME_OK) {
        sim->particles_at_start = sample.count;
        sim->left_out = sample.left_out;
        sim->fluid_bounds = sample.bounds;
        sample_free(&sample);
        if (settings)
            spume_get_settings(sim, settings, size);
    }
    spume_destroy(sim);
    return status;
}

static spume_status start(spume_sim *sim, World *world, spume_error *error) {
    spume_status status =
        world_fill(world, &sim->listener, &sim->left_out, &sim->fluid_bounds, error);
    sim->particles_at_start = world_control(world)->count;
    if (status == SPUME_OK)
        return sim_adopt(sim, world, error);
    world_destroy(world);
    return status;
}

spume_status spume_create(const spume_scene *scene, const spume_options *options, spume_sim **sim,
                          spume_error *error) {
    *sim = NULL;
    spume_sim *created = calloc(1, sizeof *created);
    if (!created)
        return OUT_OF_MEMORY(error);
    World *world = NULL;
    spume_status status = prepare(created, scene, options, &world, error);
    if (status == SPUME_OK)
        status = sim_enter(created, error);
    if (status == SPUME_OK)
        status = sim_leave(created, true, start(created, world, error));
    else
        world_destroy(world);
    if (status == SPUME_OK)
        *sim = created;
    else
        spume_destroy(created);
    return status;
}

void spume_destroy(spume_sim *sim) {
    if (!sim)
        return;
    if (sim->worker)
        thread_join(sim->worker);
    mirror_free(&sim->mirror);
    bool entered = device_enter(&sim->device, NULL) == SPUME_OK;
    world_destroy(sim->world);
    if (entered)
        device_leave(&sim->device);
    device_close(&sim->device);
    samples_free(&sim->samples);
    free(sim->order);
    free(sim);
}
