#include "sim/failures.h"

#include "state/fullness.h"

static spume_status find_most_pressed(State *state, Vec *point, spume_error *error) {
    Particles particles = {0};
    spume_status status = state_download(state, &particles, error);
    float most = -INFINITY;
    for (size_t i = 0; status == SPUME_OK && i < particles.count; i++)
        if (particles.pressure[i] > most) {
            most = particles.pressure[i];
            *point = vec_add(vec_of(particles.position[i]), state->progress.origin);
        }
    particles_free(&particles);
    return status;
}

/* Of the solids around a space, the one that moves fastest through the tank; or SIZE_MAX. */
static size_t find_piston(const Model *model, const State *state, const Space *space) {
    const BodyState *tank = bodies_state(state->bodies, 0);
    size_t piston = SIZE_MAX;
    double top = 1e-6 * model->settings.expected_speed;
    for (size_t solid = 0; solid < model->scene->solid_count; solid++) {
        const BodyState *body = bodies_state(state->bodies, 1 + solid);
        double speed =
            vec_length(vec_sub(body->velocity, body_velocity_at(tank, body->pose.position))) +
            vec_length(vec_sub(body->spin, tank->spin)) *
                vec_length(model->scene->solids[solid].shape.half);
        if (space->borders[solid] && speed > top) {
            top = speed;
            piston = solid;
        }
    }
    return piston;
}

/* Fails if the liquid under the highest pressure has a piston, and more than this share of the
 * volume that it is shut into. */
static spume_status check_fullness(const Model *model, State *state, double share,
                                   spume_error *error) {
    Vec point = state->progress.origin;
    TRY(find_most_pressed(state, &point, error));
    Fullness fullness;
    spume_status status =
        fullness_measure(&fullness, model, state, point, 1.1 * state->control.count, error);
    size_t piston = status == SPUME_OK && fullness.inside > share * fullness.capacity
                        ? find_piston(model, state, &fullness.space)
                        : SIZE_MAX;
    fullness_free(&fullness);
    if (piston == SIZE_MAX)
        return status;
    char key[32];
    text_format(key, sizeof key, "solids.%zu", piston);
    return description_fail(model->description, key, error, SPUME_ERROR_UNSTABLE,
                            "by %.4g s, '%s' is crushing liquid that has no way out; shorten its "
                            "motion, or leave the liquid room or a drain",
                            state->progress.time, model->scene->solids[piston].name);
}

/* Measuring costs about a step, so it waits for a landing or a solve that has fallen short. */
spume_status failure_check_crush(const Model *model, State *state, spume_error *error) {
    const Control *control = &state->control;
    double tolerance = model->settings.tolerance;
    /* A solve keeps the compression down even then, by steps near their floor of a quarter. */
    bool is_squeezed = control->compression > 2 * tolerance || control->step_scale < 0.3f;
    bool is_strained = control->capped_solves > 0 || (control->remaining == 0 && is_squeezed);
    return state->scenery.boundary.moving && is_strained && !control->fault
               ? check_fullness(model, state, 1.005 + 2 * tolerance, error)
               : SPUME_OK;
}

spume_status failure_blow_up(const Model *model, State *state, spume_error *error) {
    if (state->scenery.boundary.moving)
        TRY(check_fullness(model, state, 0.98, error));
    Particles particles = {0};
    TRY(state_download(state, &particles, error));
    size_t worst = 0;
    double top = 0;
    for (size_t i = 0; i < particles.count && !isnan(top); i++) {
        double speed = vec_length(vec_of(particles.velocity[i]));
        if (!(speed <= top)) {
            top = speed;
            worst = i;
        }
    }
    const char *advice =
        model->settings.params.fixed_step          ? "shorten solver.time_step or leave it out"
        : !isnan(model->scene->solver.sound_speed) ? "raise solver.sound_speed or leave it out"
                                                   : "lower solver.tolerance";
    Vec at = vec_add(vec_of(particles.position[worst]), state->progress.origin);
    error_set(error, SPUME_ERROR_UNSTABLE,
              "the simulation blew up at step %llu (%.6g s): particle %u at (%.4g, %.4g, %.4g) m "
              "reached %.3g m/s, where %.3g m/s was expected; %s",
              (unsigned long long)state->progress.steps, state->progress.time, particles.id[worst],
              at.x, at.y, at.z, top, model->settings.expected_speed, advice);
    particles_free(&particles);
    return SPUME_ERROR_UNSTABLE;
}
