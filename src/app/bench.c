/* spume bench. Every repeat times the same steps of a new simulation, so that each does the same
 * work. A discarded first run warms the machine up, and a last one is profiled. */
#include "app/report.h"
#include "app/setup.h"

#include "output/picture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_REPEATS = 3 };
enum { UNTIMED_STEPS = 2 };      /* in which buffers are touched and drivers finish compiling */
static const double WARM_UP = 1; /* s of wall time; by default, its steps are the ones measured */

typedef struct Bench {
    App *app;
    spume_scene *scene;
    spume_sim *sim;
    spume_goal goal;
    spume_state before, after; /* around the timed steps of the last run */
    size_t repeats;
    double *seconds; /* of each repeat, sorted */
} Bench;

static int compare_numbers(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

static double sort_for_median(double *numbers, size_t count) {
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    return (numbers[(count - 1) / 2] + numbers[count / 2]) / 2;
}

static spume_status run_once(Bench *bench, bool profile, spume_error *error) {
    spume_options options = setup_options(bench->app, SPUME_BACKEND_AUTO);
    if (bench->sim) { /* the first run has said it all */
        options.note = NULL;
        options.progress = NULL;
    }
    spume_destroy(bench->sim);
    bench->sim = NULL;
    TRY(spume_create(bench->scene, &options, &bench->sim, error));
    spume_settings settings;
    spume_get_settings(bench->sim, &settings, sizeof settings);
    bench->goal.time = arguments_number(&bench->app->arguments, FLAG_DURATION, settings.duration);
    spume_goal untimed = bench->goal;
    untimed.steps = UNTIMED_STEPS;
    untimed.budget = 0;
    TRY(spume_advance(bench->sim, &untimed, error));
    TRY(spume_profile(bench->sim, profile, error));
    spume_get_state(bench->sim, &bench->before, sizeof bench->before);
    TRY(spume_advance(bench->sim, &bench->goal, error));
    spume_get_state(bench->sim, &bench->after, sizeof bench->after);
    return SPUME_OK;
}

static spume_status warm_up(Bench *bench, spume_error *error) {
    const Value *flag = bench->app->arguments.flag;
    if (flag[FLAG_STEPS].given && flag[FLAG_STEPS].number == 0)
        return FAIL(error, SPUME_ERROR_INPUT, "--steps must be at least 1 to measure anything");
    spume_default_goal(&bench->goal, sizeof bench->goal);
    bench->goal.exact = true;
    bench->goal.steps = (uint64_t)flag[FLAG_STEPS].number;
    bench->goal.budget = WARM_UP;
    TRY(run_once(bench, false, error));
    if (bench->after.steps == bench->before.steps)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "the duration is over within the first %d steps, which are not timed",
                    UNTIMED_STEPS);
    bench->goal.budget = 0;
    if (!flag[FLAG_STEPS].given && !flag[FLAG_DURATION].given)
        bench->goal.steps = bench->after.steps - bench->before.steps;
    return SPUME_OK;
}

/* ---- Reporting ------------------------------------------------------------------------------ */

static void report_case(const Bench *bench) {
    cJSON *json = bench->app->json;
    const char *tuning = bench->app->arguments.flag[FLAG_TUNING].text;
    spume_settings settings;
    spume_get_settings(bench->sim, &settings, sizeof settings);
    report_text(json, "backend", "backend", settings.backend);
    report_text(json, "device", "device", spume_get_device(bench->sim));
    if (tuning)
        report_text(json, "tuning", "tuning", tuning);
    report_text(json, "scheme", "scheme", settings.scheme);
    report_text(json, "method", "method", settings.method);
    report_number(json, "spacing", "spacing", settings.spacing, 1, "m");
    report_number(json, "support", "support", settings.support, 1, "spacings");
    report_count(json, "particles", "particles", bench->after.particles);
    report_count(json, "steps", "steps", bench->after.steps - bench->before.steps);
    report_count(json, "repeats", "repeats", bench->repeats);
}

/* How much a counter of spume_state rose over the timed steps. */
#define RISE(bench, counter) ((double)((bench)->after.counter - (bench)->before.counter))

static void report_speed(const Bench *bench, double seconds) {
    cJSON *json = bench->app->json;
    double steps = RISE(bench, steps);
    double spread = (bench->seconds[bench->repeats - 1] - bench->seconds[0]) / seconds;
    report_number(json, "time", "simulated time", RISE(bench, time), 1, "s");
    report_number(json, "step_seconds", "wall time, median", seconds, 1, "s");
    report_number(json, "spread", "slowest less fastest", spread, 100, "%");
    report_number(json, "particle_steps_per_second", "throughput",
                  RISE(bench, particle_steps) / seconds, 1e-6, "M particle-steps/s");
    report_number(json, "wall_per_simulated_second", "wall per simulated second",
                  seconds / RISE(bench, time), 1, "s");
    report_number(json, "mean_step", "mean step", RISE(bench, time) / steps, 1e3, "ms");
    report_number(json, "mean_iterations", "pressure iterations",
                  RISE(bench, pressure_iterations) / steps, 1, "per step");
    report_number(json, "mean_divergence_iterations", "divergence iterations",
                  RISE(bench, divergence_iterations) / steps, 1, "per step");
    report_number(json, "mean_viscosity_iterations", "viscosity iterations",
                  RISE(bench, viscosity_iterations) / steps, 1, "per step");
    report_number(json, "searches_per_step", "neighbour searches", RISE(bench, searches) / steps, 1,
                  "per step");
    report_count(json, "capped_solves", "capped solves", bench->after.capped_solves);
    report_number(json, "compression", "compression", bench->after.peak_compression, 100, "%");
    report_number(json, "bytes_per_particle", "memory",
                  (double)bench->after.memory_bytes / fmax((double)bench->after.particles, 1), 1,
                  "bytes per particle");
    if (!spume_get_gl(bench->sim))
        return;
    report_number(json, "dispatches_per_step", "dispatches", RISE(bench, dispatches) / steps, 1,
                  "per step");
    report_number(json, "barriers_per_step", "barriers", RISE(bench, barriers) / steps, 1,
                  "per step");
    report_number(json, "read_backs_per_step", "read-backs", RISE(bench, read_backs) / steps, 1,
                  "per step");
    spume_settings settings;
    spume_get_settings(bench->sim, &settings, sizeof settings);
    report_number(json, "read_backs_per_frame", "read-backs",
                  RISE(bench, read_backs) / (RISE(bench, time) * settings.fps), 1, "per frame");
    report_bytes(json, "bytes_moved_per_step", "moved per step", RISE(bench, bytes_moved) / steps);
}

/* For each of `count` steps or pictures. */
static void report_pass(cJSON *passes, const spume_timing *timing, double count) {
    double seconds = timing->seconds / count;
    double calls = (double)timing->calls / count;
    if (!passes) {
        printf("  %-24s %10.4f ms %8.2f calls\n", timing->pass, 1e3 * seconds, calls);
        return;
    }
    cJSON *pass = json_append_object(passes);
    cJSON_AddStringToObject(pass, "name", timing->pass);
    cJSON_AddNumberToObject(pass, "seconds", seconds);
    cJSON_AddNumberToObject(pass, "calls", calls);
}

static spume_status profile_steps(Bench *bench, spume_error *error) {
    TRY(run_once(bench, true, error));
    cJSON *passes = cJSON_AddArrayToObject(bench->app->json, "passes");
    if (!passes)
        puts("\npasses, per step");
    spume_timing timing;
    for (size_t i = 0; spume_get_timing(bench->sim, i, &timing, sizeof timing); i++)
        report_pass(passes, &timing, RISE(bench, steps));
    return SPUME_OK;
}

static spume_status profile_pictures(Bench *bench, const Drawing *drawing, Picture *picture,
                                     spume_error *error) {
    spume_renderer *renderer = drawing->renderer;
    spume_view view = setup_view(bench->app, bench->sim);
    TRY(picture_render(picture, renderer, bench->sim, &view, error));
    TRY(spume_renderer_profile(renderer, true, error));
    for (size_t i = 0; i < bench->repeats; i++)
        TRY(picture_render(picture, renderer, bench->sim, &view, error));

    spume_gl_info gl;
    spume_gl_get_info(drawing->own_gl ? drawing->own_gl : spume_get_gl(bench->sim), &gl, sizeof gl);
    cJSON *json = cJSON_AddObjectToObject(bench->app->json, "render");
    cJSON_AddStringToObject(json, "device", gl.renderer);
    cJSON_AddNumberToObject(json, "width", view.width);
    cJSON_AddNumberToObject(json, "height", view.height);
    cJSON *passes = cJSON_AddArrayToObject(json, "passes");
    if (!passes)
        printf("\nrender passes, per %dx%d picture on %s\n", view.width, view.height, gl.renderer);
    double total = 0;
    spume_timing timing;
    for (size_t i = 0; spume_renderer_get_timing(renderer, i, &timing, sizeof timing); i++) {
        report_pass(passes, &timing, (double)bench->repeats);
        total += timing.seconds / (double)bench->repeats;
    }
    report_number(json, "seconds", "picture", total, 1e3, "ms");
    return SPUME_OK;
}

static spume_status measure_rendering(Bench *bench, spume_error *error) {
    Drawing drawing = {0};
    Picture picture = {0};
    spume_status status = setup_drawing(bench->app, bench->sim, &drawing, error);
    if (status == SPUME_OK) {
        status = profile_pictures(bench, &drawing, &picture, error);
    } else if (status == SPUME_ERROR_DEVICE) {
        console_say(&bench->app->console, SPUME_NOTE_INFO, "rendering is not measured: %s",
                    error->message);
        status = SPUME_OK;
    }
    free(picture.pixels);
    drawing_close(&drawing);
    return status;
}

static spume_status measure(Bench *bench, spume_error *error) {
    App *app = bench->app;
    const char *source = app->arguments.operand ? app->arguments.operand : "benchmark";
    TRY(setup_scene(app, source, &bench->scene, error));
    TRY(warm_up(bench, error));
    for (size_t i = 0; i < bench->repeats; i++) {
        console_progress(&app->console, "measuring", (double)i / (double)bench->repeats);
        TRY(run_once(bench, false, error));
        bench->seconds[i] = RISE(bench, step_seconds);
    }
    console_clear(&app->console);
    report_case(bench);
    report_speed(bench, sort_for_median(bench->seconds, bench->repeats));
    TRY(profile_steps(bench, error));
    return app->arguments.flag[FLAG_NO_RENDER].given ? SPUME_OK : measure_rendering(bench, error);
}

spume_status command_bench(App *app, spume_error *error) {
    Bench bench = {.app = app};
    bench.repeats = (size_t)arguments_number(&app->arguments, FLAG_REPEATS, DEFAULT_REPEATS);
    bench.seconds = calloc(bench.repeats, sizeof *bench.seconds);
    spume_status status = bench.seconds ? measure(&bench, error) : OUT_OF_MEMORY(error);
    free(bench.seconds);
    spume_destroy(bench.sim);
    spume_scene_destroy(bench.scene);
    return status;
}
