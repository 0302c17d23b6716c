#include "sim/failures.h"

#include "coupling/loads.h"

spume_status failure_blow_up(const Model *model, State *state, spume_error *error) {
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

/* Far beyond what an impact does: a solve has fallen short again and again, or the mean pressure is
 * thirty times the head that the expected speed stands for. */
static bool is_crushed(const Model *model, const State *state) {
    if (model_has(model, OPTION_INCOMPRESSIBLE))
        return state->control.step_scale < 0.07f;
    double mach = model->settings.expected_speed / model->settings.sound_speed;
    return state->control.compression > fmax(15 * mach * mach, 0.05);
}

spume_status failure_check_crush(const Model *model, State *state, spume_error *error) {
    if (!state->scenery.boundary.moving || !is_crushed(model, state))
        return SPUME_OK;
    TRY(loads_measure(model, state, false, error));
    const Solid *culprit = NULL;
    double most_power = 0;
    for (size_t body = 1; body < model_body_count(model); body++) {
        const BodyState *motion = bodies_state(state->bodies, body);
        Load load = loads_of_set(model, state, LOAD_MEASURED, body);
        double power = -vec_dot(load.force, motion->velocity) - vec_dot(load.torque, motion->spin);
        if (power > most_power && bodies_mobility(state->bodies, body).inverse_mass == 0) {
            most_power = power;
            culprit = &model->scene->solids[body - 1];
        }
    }
    if (!culprit)
        return SPUME_OK;
    char key[32];
    text_format(key, sizeof key, "solids.%td", culprit - model->scene->solids);
    return description_fail(model->description, key, error, SPUME_ERROR_UNSTABLE,
                            "by %.4g s, '%s' is crushing liquid that has no way out; shorten its "
                            "motion, or leave the liquid room or a drain",
                            state->progress.time, culprit->name);
}
