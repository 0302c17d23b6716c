/* The device counts time down in a float, to a landing: a time that a step ends on exactly. */
#ifndef SPUME_SIM_LANDING_H
#define SPUME_SIM_LANDING_H

#include "state/state.h"

/* A float stays accurate over about this many steps. */
enum { STEPS_PER_LANDING = 1024 };

static inline double longest_step(const Model *model) {
    return fmin(model->settings.params.max_step, 1 / model->scene->output.fps);
}

/* Two times that differ only by rounding. */
static inline double time_slack(const Model *model, const State *state) {
    return 1e-6 * longest_step(model) + 1e-14 * state->progress.time;
}

/* The next frame time, or an equal part of the way there. */
static inline double next_landing(const Model *model, const State *state) {
    double fps = model->scene->output.fps;
    double parts = ceil(1 / (fps * model->settings.params.max_step * STEPS_PER_LANDING));
    double now = state->progress.time + time_slack(model, state);
    return (floor(now * fps * parts) + 1) / parts / fps;
}

#endif
