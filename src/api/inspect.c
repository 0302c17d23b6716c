/* The calls that describe a simulation without touching its backend. */
#include "api/sim.h"
#include "api/stage.h"
#include "base/sized.h"

static void copy_vec(double to[3], Vec from) {
    memcpy(to, from.at, sizeof from.at);
}

void spume_get_settings(const spume_sim *sim, spume_settings *settings, size_t size) {
    const Scene *scene = sim->engine->model.scene;
    const Settings *derived = &sim->engine->model.settings;
    double bytes =
        device_bytes_per_particle(&sim->device, derived) * (double)sim->particles_at_start;
    spume_settings ours = {
        .backend = device_backend_name(&sim->device),
        .method = derived->method,
        .kernel = settings_have(derived, OPTION_WENDLAND) ? "wendland" : "cubic",
        .density_method = settings_have(derived, OPTION_CONTINUITY) ? "continuity" : "summation",
        .walls = derived->tank_sticks ? "no-slip" : "free-slip",
        .dimensions = scene->dimensions,
        .particles = sim->particles_at_start,
        .left_out = sim->left_out,
        .solids = scene->solid_count,
        .probes = scene->probe_count,
        .memory_bytes =
            (uint64_t)bytes + sim->engine->model.volume_count * sizeof(float) + (1U << 20),
        .spacing = scene->spacing,
        .support = derived->support,
        .particle_mass = derived->mass,
        .density = scene->material.density,
        .viscosity = scene->material.viscosity,
        .surface_tension = scene->material.surface_tension,
        .tolerance = derived->tolerance,
        .artificial_viscosity = derived->artificial_viscosity,
        .sound_speed = derived->sound_speed,
        .time_step =
            derived->params.fixed_step ? scene->solver.time_step : derived->params.max_step,
        .fixed_step = derived->params.fixed_step,
        .implicit_viscosity = settings_have(derived, OPTION_IMPLICIT_VISCOSITY),
        .adaptive_radius = settings_have(derived, OPTION_ADAPTIVE),
        .duration = scene->duration,
        .fps = scene->output.fps,
        .probe_rate = scene->output.probe_rate,
        .write_particles = scene->output.particles,
        .write_images = scene->output.images,
        .write_surface = scene->output.surface,
        .camera = scene->camera,
        .fingerprint = (uint64_t)scene->linked_fingerprint << 32 | scene->fingerprint,
        .scheme = scene_scheme_name(scene),
        .expected_speed = derived->expected_speed,
        .opacity = scene->material.opacity,
        .dyed = settings_have(derived, OPTION_DYE)};
    Bounds tank = shape_bounds(&scene->tank.shape, scene->dimensions, scene->tank.shape.pose);
    copy_vec(ours.tank_min, tank.min);
    copy_vec(ours.tank_max, tank.max);
    copy_vec(ours.fluid_min, sim->fluid_bounds.min);
    copy_vec(ours.fluid_max, sim->fluid_bounds.max);
    copy_vec(ours.color, scene->material.color);
    copy_vec(ours.gravity, scene->gravity);
    if (scene->tank.motion.kind == MOTION_SWAY) {
        copy_vec(ours.sway, scene->tank.motion.sway);
        ours.sway_period = scene->tank.motion.period;
    }
    sized_give(settings, size, &ours, sizeof ours);
}

const spume_scene *spume_get_scene(const spume_sim *sim) {
    return sim->engine->model.description;
}

const char *spume_get_device(const spume_sim *sim) {
    return sim->device.name;
}

spume_gl *spume_get_gl(const spume_sim *sim) {
    return sim->device.gl;
}

void spume_get_state(const spume_sim *sim, spume_state *state, size_t size) {
    sized_give(state, size, &sim->shown.state, sizeof sim->shown.state);
}

size_t spume_get_column_count(const spume_sim *sim) {
    return probes_column_count(sim->engine->model.scene);
}

void spume_get_column(const spume_sim *sim, size_t index, spume_column *column, size_t size) {
    spume_column ours = probes_column(sim->engine->model.scene, index);
    sized_give(column, size, &ours, sizeof ours);
}

void spume_get_peak(const spume_sim *sim, size_t column, spume_peak *peak, size_t size) {
    spume_peak ours = sim->shown.peaks[column < sim->samples.columns ? column : 0];
    if (sim->samples.columns == 0)
        ours = tally_empty().peak;
    sized_give(peak, size, &ours, sizeof ours);
}

size_t spume_take_samples(spume_sim *sim, double *rows, size_t capacity) {
    return sim->busy ? 0 : samples_take(&sim->samples, rows, capacity);
}

size_t spume_copy_samples(const spume_sim *sim, size_t first, double *rows, size_t capacity) {
    return sim->busy ? 0 : samples_copy(&sim->samples, first, rows, capacity);
}

spume_status spume_profile(spume_sim *sim, bool on, spume_error *error) {
    TRY(sim_enter(sim, error));
    Backend *backend = sim->engine->state.backend;
    backend->profiling = on;
    if (on) {
        memset(backend->usage.seconds, 0, sizeof backend->usage.seconds);
        memset(backend->usage.calls, 0, sizeof backend->usage.calls);
    }
    return sim_leave(sim, true, SPUME_OK);
}

bool spume_get_timing(const spume_sim *sim, size_t index, spume_timing *timing, size_t size) {
    const Usage *usage = &sim->shown.usage;
    for (int k = 0; k < TIMING_COUNT; k++) {
        int slot = (TIMING_SORT + k) % TIMING_COUNT; /* the sort and the search come first */
        if (usage->calls[slot] == 0 || index-- > 0)
            continue;
        const char *name = slot < PASS_COUNT     ? passes[slot].name
                           : slot == TIMING_SORT ? "sort"
                                                 : "search";
        spume_timing ours = {name, usage->seconds[slot], usage->calls[slot]};
        sized_give(timing, size, &ours, sizeof ours);
        return true;
    }
    return false;
}

void sim_stage(const spume_sim *sim, Stage *stage) {
    *stage = (Stage){.scene = sim->engine->model.scene,
                     .revision = sim->revision,
                     .time = sim->shown.state.time,
                     .expected_speed = sim->engine->model.settings.expected_speed};
    for (size_t body = 0; body <= stage->scene->solid_count; body++)
        stage->poses[body] = sim->shown.bodies[body].pose;
}
