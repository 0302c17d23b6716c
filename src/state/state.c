#include "state/state.h"

#include "bodies/leading.h"

spume_status state_begin(const Model *model, State *state, const Device *device,
                         const Progress *progress, spume_error *error) {
    state->device = device;
    state->progress =
        progress ? *progress : (Progress){.spacing = model->scene->spacing, .step_scale = 1};
    for (size_t column = 0; column < MAX_COLUMNS; column++)
        state->tallies[column] = tally_empty();
    state->wall_time = state->progress.time;
    state->gravity = scene_gravity(model->scene, state->wall_time);
    state->scenery.boundary.weighs_tank = 1;
    return bodies_create(model->scene, state->progress.time, &state->bodies, error);
}

void state_drop_backend(State *state) {
    if (state->backend)
        state->backend->ops->destroy(state->backend);
    state->backend = NULL;
}

void state_free(State *state) {
    state_drop_backend(state);
    bodies_destroy(state->bodies);
}

void state_restart_control(const Model *model, State *state, size_t count) {
    const Params *params = &model->settings.params;
    Control *control = &state->control;
    *control = (Control){.count = (uint)count};
#define RESTORE(name, type) control->name = state->progress.name;
    KEPT_CONTROLS(RESTORE)
    float cell = model_has(model, OPTION_ADAPTIVE) ? control->cell : 0;
    control->cell = fminf(fmaxf(cell, params->radius), params->max_radius);
    control->stiffness = fmaxf(control->stiffness, params->least_stiffness);
    state->backend->ops->set_control(state->backend, control);
}

void state_record_control(State *state, size_t count_before) {
    const Control *control = &state->control;
    Progress *progress = &state->progress;
#define KEEP(name, type) progress->name = (type)control->name;
#define ADD(name, type) progress->name += (type)control->name;
    KEPT_CONTROLS(KEEP)
    COUNTED_CONTROLS(ADD)
    progress->particle_steps += (uint64_t)control->steps * control->count;
    progress->drained += count_before - control->count;
}

spume_status state_check_count(const Model *model, const State *state, double count,
                               spume_error *error) {
    const char *reason;
    double limit = device_particle_limit(state->device, &model->settings, &reason);
    if (count <= limit)
        return SPUME_OK;
    return description_fail(model->description,
                            isnan(model->scene->particles) ? "spacing" : "particles", error,
                            SPUME_ERROR_LIMIT,
                            "the scene asks for %.0f particles, but only %.0f fit in %s on the %s "
                            "backend; use a larger spacing or fewer particles",
                            count, limit, reason, device_backend_name(state->device));
}

spume_status state_download(State *state, Particles *particles, spume_error *error) {
    TRY(particles_download(particles, state->backend, state->control.count, error));
    return device_check_reads(state->device, error);
}

spume_status state_collect(State *state, spume_error *error) {
    return state->backend->ops->collect(state->backend, &state->control, error);
}

spume_status state_run(State *state, PassId pass, spume_error *error) {
    state->backend->ops->run(state->backend, pass, GATE_OPEN, 0);
    return state_collect(state, error);
}

bool state_place_walls(const Model *model, const State *state, Walls *walls) {
    Pose poses[BODY_SLOTS];
    for (size_t body = 0; body < model_body_count(model); body++)
        poses[body] = state_pose(state, body);
    return walls_place(walls, model->scene, poses);
}

BodyState state_nozzle(const Model *model, const State *state, const Emitter *emitter) {
    const double instant = 1e-6;
    Pose now = state_carry(model, state, emitter->mount, emitter_pose(emitter, state->wall_time));
    BodyState nozzle = {.pose = now};
    if (emitter->motion.kind != MOTION_NONE) {
        Pose next = state_carry(model, state, emitter->mount,
                                emitter_pose(emitter, state->wall_time + instant));
        nozzle.velocity = vec_scale(vec_sub(next.position, now.position), 1 / instant);
        nozzle.spin = vec_scale(turn_between(now.rotation, next.rotation), 1 / instant);
    }
    if (emitter->mount == MOUNT_TANK) {
        const BodyState *tank = bodies_state(state->bodies, 0);
        nozzle.velocity = vec_add(nozzle.velocity, body_velocity_at(tank, now.position));
        nozzle.spin = vec_add(nozzle.spin, tank->spin);
    }
    nozzle.pose.position = scene_wrap(model->scene, now.position);
    return nozzle;
}

Float4 state_plane(const State *state, Vec slope, double middle) {
    Pose tank = state_pose(state, 0);
    slope = quat_rotate(tank.rotation, slope);
    return float4_of(slope, middle - vec_dot(slope, state_relative(state, tank.position)));
}

float state_density_under(const Model *model, const State *state, float pressure) {
    bool solves = model_has(model, OPTION_ACCURATE_SOLVE);
    return 1 + pressure /
                   (solves ? (float)state->progress.stiffness : model->settings.params.stiffness);
}
