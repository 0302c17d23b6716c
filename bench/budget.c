/* Usage: budget [gpu|cpu] [PARTICLES] [METHOD]
 * How well spume_advance_within() keeps a frame budget, beside the cost of one step. */
#include "base/error.h"
#include "base/sized.h"
#include "base/system.h"

#include <math.h>
#include <stdlib.h>

enum { WARM_UP_FRAMES = 5, FRAMES = 40 };

static spume_status measure(spume_sim *sim, double budget, spume_error *error) {
    double advanced = 0;
    for (int frame = 0; frame < WARM_UP_FRAMES; frame++)
        TRY(spume_advance_within(sim, 1, budget, &advanced, error));
    spume_state before;
    spume_get_state(sim, &before, sizeof before);
    double seconds[FRAMES];
    double total = 0;
    double longest = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = system_seconds();
        TRY(spume_advance_within(sim, 1, budget, &advanced, error));
        seconds[frame] = system_seconds() - start;
        total += seconds[frame];
        longest = fmax(longest, seconds[frame]);
    }
    spume_state after;
    spume_get_state(sim, &after, sizeof after);
    double step = total / (double)(after.steps - before.steps);
    int kept = 0;
    for (int frame = 0; frame < FRAMES; frame++)
        kept += seconds[frame] <= budget + step;
    printf("%9.2f %9.2f %9.2f %9.2f %11d of %d\n", 1e3 * budget, 1e3 * step, 1e3 * total / FRAMES,
           1e3 * longest, kept, FRAMES);
    return SPUME_OK;
}

static spume_status measure_all(spume_sim *sim, spume_error *error) {
    const double budgets[] = {0.003, 0.008, 0.016, 0.033};
    printf("On %s, in ms:\n%9s %9s %9s %9s %17s\n", spume_get_device(sim), "budget", "step", "mean",
           "longest", "within a step");
    for (size_t i = 0; i < COUNT_OF(budgets); i++)
        TRY(measure(sim, budgets[i], error));
    return SPUME_OK;
}

int main(int argc, char **argv) {
    spume_options options;
    spume_default_options(&options, sizeof options);
    options.backend = argc > 1 && !strcmp(argv[1], "gpu") ? SPUME_BACKEND_GPU : SPUME_BACKEND_CPU;
    spume_error error;
    spume_scene *scene = NULL;
    spume_sim *sim = NULL;
    bool failed = spume_scene_open("benchmark", &scene, &error) ||
                  spume_scene_set(scene, "particles", argc > 2 ? argv[2] : "4000", &error) ||
                  spume_scene_set(scene, "solver.method", argc > 3 ? argv[3] : "wcsph", &error) ||
                  spume_create(scene, &options, &sim, &error) || measure_all(sim, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    spume_destroy(sim);
    spume_scene_destroy(scene);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
