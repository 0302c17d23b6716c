/* Level of detail: picks a spacing, and resamples when it has drifted far enough. */
#include "api/sim.h"
#include "base/sized.h"

/* Resampling blurs the flow and takes time, so it waits for a change of this factor. */
static const double HYSTERESIS = 1.25;
enum { STEPS_TO_JUDGE_COST = 20 };

void spume_default_detail(spume_detail *detail, size_t size) {
    spume_detail defaults = {.size = size, .near_distance = 1};
    sized_give(detail, size, &defaults, sizeof defaults);
}

/* The cost of a simulated second goes with the particles and the steps. */
static double spacing_for_budget(const spume_sim *sim, double budget) {
    const Progress *now = &sim->engine->state.progress;
    const Scene *scene = sim->engine->model.scene;
    if (now->steps < sim->adopted.steps + STEPS_TO_JUDGE_COST)
        return scene->spacing;
    double cost = (now->step_seconds - sim->adopted.step_seconds) / (now->time - sim->adopted.time);
    return scene->spacing * pow(cost / budget, 1.0 / (scene->dimensions + 1));
}

spume_status spume_set_detail(spume_sim *sim, const spume_detail *given, double *spacing,
                              spume_error *error) {
    spume_detail detail;
    spume_default_detail(&detail, sizeof detail);
    sized_take(&detail, sizeof detail, given);
    if (!(detail.finest > 0 && detail.coarsest >= detail.finest && detail.near_distance > 0 &&
          detail.distance >= 0 && detail.budget >= 0))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "a level of detail needs 0 < finest <= coarsest, a near_distance above 0, and "
                    "a distance and a budget of 0 or more");
    TRY(sim_enter(sim, error));
    sim_leave(sim, false, SPUME_OK);

    double current = sim->engine->model.scene->spacing;
    double wanted = detail.finest * detail.distance / detail.near_distance;
    if (detail.budget > 0)
        wanted = fmax(wanted, spacing_for_budget(sim, detail.budget));
    /* Past a limit, the last small change is still made once the wish is clearly beyond it. */
    bool drifted = wanted > current * HYSTERESIS || wanted < current / HYSTERESIS;
    wanted = fmin(fmax(drifted ? wanted : current, detail.finest), detail.coarsest);
    if (wanted != current)
        TRY(spume_set_numbers(sim, "spacing", &wanted, 1, error));
    if (spacing)
        *spacing = wanted;
    return SPUME_OK;
}
