/* Time steps, iterations, and what happens when they fall short. */
#include "api/sim.h"
#include "base/sized.h"
#include "base/text.h"
#include "harness/case.h"
#include "harness/measure.h"

#define COLUMN_2D                                                                                  \
    "dimensions=2;spacing=0.02;tank={min: [0, 0], max: [1, 1]};"                                   \
    "fluid.+={box: {min: [0, 0], max: [0.3, 0.4]}}"

static double exported_compression(spume_sim *sim) {
    float *density = field_of(sim, SPUME_FIELD_DENSITY);
    double sum = 0;
    for (size_t i = 0; i < state_of(sim).particles; i++)
        sum += fmax(density[i] / 1000 - 1, 0);
    free(density);
    return sum / (double)state_of(sim).particles;
}

static void long_steps_keep_the_density(void **state) {
    (void)state;
    const char *const settings[] = {"spacing=0.024;solver.method=pcisph",
                                    "spacing=0.024;solver.method=dfsph"};
    const double mean_steps[] = {0.8e-3, 2e-3};
    for (size_t k = 0; k < COUNT_OF(settings); k++) {
        spume_sim *sim = case_create((Case){"benchmark", settings[k], .threads = 1});
        for (int frame = 1; frame <= 18; frame++) {
            advance_to(sim, frame / 30.0);
            assert_true(fabs(exported_compression(sim) - state_of(sim).compression) < 1e-6);
        }
        assert_true(state_of(sim).peak_compression < 0.002);
        assert_true(0.6 / (double)state_of(sim).steps >= mean_steps[k]);
        assert_int_equal(state_of(sim).capped_solves, 0);
        spume_destroy(sim);
    }
}

static void tolerance_sets_the_compression(void **state) {
    (void)state;
    const char *const settings[] = {COLUMN_2D ";solver={method: dfsph, tolerance: 0.0001}",
                                    COLUMN_2D ";solver={method: pcisph, tolerance: 0.0001}",
                                    COLUMN_2D ";solver={method: wcsph, tolerance: 0.0003}"};
    for (size_t k = 0; k < COUNT_OF(settings); k++) {
        spume_sim *sim = case_create((Case){.settings = settings[k]});
        advance_to(sim, 0.3);
        assert_true(state_of(sim).peak_compression < 3e-4);
        spume_destroy(sim);
    }
}

static void a_capped_solve_shortens_the_step(void **state) {
    (void)state;
    const char *const settings[] = {COLUMN_2D ";solver.method=dfsph",
                                    COLUMN_2D ";solver={scheme: fast, method: dfsph}"};
    for (size_t solves_a_step = 1; solves_a_step <= 2; solves_a_step++) {
        spume_sim *sim = case_create((Case){.settings = settings[solves_a_step - 1]});
        take_steps(sim, 2);
        double normal = state_of(sim).time_step;
        sim->engine->model.settings.params.tolerance = -1; /* which no solve can reach */
        EXPECT_OK(engine_refresh(sim->engine, &error));
        take_steps(sim, 4);
        assert_int_equal(state_of(sim).capped_solves, 4 * solves_a_step);
        assert_true(state_of(sim).time_step < normal / 4);
        assert_true(state_of(sim).max_speed < 3);
        spume_destroy(sim);
    }
}

static void thick_liquid_keeps_long_steps(void **state) {
    (void)state;
    spume_sim *sim =
        case_create((Case){.settings = COLUMN_2D ";solver.method=dfsph;material.viscosity=1"});
    double before = energy_of(sim);
    advance_to(sim, 0.5);
    double explicit_limit = 0.02 * 0.02 / 4;
    assert_true(0.5 / (double)state_of(sim).steps > 10 * explicit_limit);
    assert_true(state_of(sim).viscosity_iterations > state_of(sim).steps);
    assert_true(energy_of(sim) < 0.9 * before && state_of(sim).max_speed < 0.5);
    spume_destroy(sim);
}

static void a_fixed_step_is_kept_and_lands_on_frames(void **state) {
    (void)state;
    spume_sim *sim = case_create((Case){.settings = COLUMN_2D ";solver.time_step=0.0003"});
    take_steps(sim, 50);
    assert_true(fabs(state_of(sim).time - 0.015) < 1e-7);
    spume_goal goal = {.size = sizeof goal, .time = 1 / 30.0};
    EXPECT_OK(spume_advance(sim, &goal, &error));
    assert_true(state_of(sim).time == 1 / 30.0);
    assert_true(state_of(sim).time_step > 0.00015);
    spume_destroy(sim);
}

static void a_sliver_of_a_step_leaves_still_water_still(void **state) {
    (void)state;
    spume_sim *sim =
        case_create((Case){.settings = COLUMN_2D ";solver.method=dfsph;tank.max=[0.3, 1]"});
    for (int frame = 45; frame < 50; frame++) {
        advance_to(sim, frame / 30.0 + 1e-5);
        assert_true(state_of(sim).time_step < 2e-5 && state_of(sim).max_speed < 0.15);
        float *pressure = field_of(sim, SPUME_FIELD_PRESSURE);
        double mean = 0;
        for (size_t i = 0; i < state_of(sim).particles; i++)
            mean += pressure[i] / (double)state_of(sim).particles;
        free(pressure);
        assert_true(fabs(mean / (9810 * 0.2) - 1) < 0.1);
    }
    spume_destroy(sim);
}

static void impossible_settings_are_refused(void **state) {
    (void)state;
    const struct {
        const char *settings, *words;
        spume_status status;
    } cases[] = {
        {COLUMN_2D ";solver.time_step=0.01", "cannot be stable", SPUME_ERROR_INPUT},
        {COLUMN_2D ";solver={scheme: fast, method: dfsph, density: continuity}", "summed density",
         SPUME_ERROR_INPUT},
        {COLUMN_2D ";solver={scheme: fast, adaptive_radius: true, density: continuity}",
         "adaptive_radius", SPUME_ERROR_INPUT},
        {"spacing=0.0002;tank={min: [0, 0, 0], max: [1, 1, 1]};fluid.+={box: {min: [0, 0, 0], max: "
         "[1, 1, 0.5]}}",
         "asks for 62500000000 particles, but only", SPUME_ERROR_LIMIT},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        spume_sim *sim = NULL;
        spume_error error;
        assert_int_equal(case_try((Case){.settings = cases[k].settings}, &sim, &error),
                         cases[k].status);
        assert_non_null(strstr(error.message, cases[k].words));
    }
}

static void a_blow_up_names_the_step_and_the_particle(void **state) {
    (void)state;
    for (spume_backend backend = SPUME_BACKEND_GPU; backend <= SPUME_BACKEND_REFERENCE; backend++) {
        spume_sim *sim = case_create((Case){NULL, COLUMN_2D, backend, .gl = NULL});
        take_steps(sim, 3);
        spume_error error;
        const Float4 broken = {NAN, 0, 0, 0};
        assert_int_equal(sim_enter(sim, &error), SPUME_OK);
        sim->engine->state.backend->ops->write(sim->engine->state.backend, FIELD_velocity, 7, 1,
                                               &broken);
        sim_leave(sim, false, SPUME_OK);
        assert_int_equal(spume_advance_to(sim, 1, &error), SPUME_ERROR_UNSTABLE);
        assert_non_null(strstr(error.message, "at step 4 "));
        assert_non_null(strstr(error.message, "particle "));
        assert_int_equal(spume_advance_to(sim, 1, &error), SPUME_ERROR_UNSTABLE);
        assert_int_equal(spume_save(sim, "never.spume", &error), SPUME_ERROR_UNSTABLE);
        spume_destroy(sim);
    }
}

/* Seeded tanks and solids of no whole number of spacings. */
static void no_size_starts_with_a_spike(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < 8; trial++) {
        double width = 0.3 + 0.1 * random_unit(&seed);
        double depth = 0.2 + 0.1 * random_unit(&seed);
        char settings[512];
        text_format(settings, sizeof settings,
                    "spacing=0.03;solver.method=%s;tank={min: [0, 0, 0], max: [%g, %g, 0.6]};"
                    "fluid.+={box: {min: [0, 0, 0], max: [%g, %g, 0.33]}};"
                    "solids.+={%s, rotation: [0, 0, %g]}",
                    trial % 4 < 2 ? "wcsph" : "dfsph", width, depth, width, depth,
                    trial % 2 ? "sphere: {center: [0.15, 0.1, 0.12], radius: 0.07}"
                              : "box: {min: [0.1, 0.05, 0], max: [0.2, 0.16, 0.17]}",
                    90 * random_unit(&seed));
        spume_sim *sim = case_create((Case){.settings = settings});
        float *density = field_of(sim, SPUME_FIELD_DENSITY);
        for (size_t i = 0; i < state_of(sim).particles; i++)
            assert_true(density[i] < 1010);
        free(density);
        spume_destroy(sim);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_steps_keep_the_density),
        cmocka_unit_test(tolerance_sets_the_compression),
        cmocka_unit_test(a_capped_solve_shortens_the_step),
        cmocka_unit_test(thick_liquid_keeps_long_steps),
        cmocka_unit_test(a_fixed_step_is_kept_and_lands_on_frames),
        cmocka_unit_test(a_sliver_of_a_step_leaves_still_water_still),
        cmocka_unit_test(impossible_settings_are_refused),
        cmocka_unit_test(a_blow_up_names_the_step_and_the_particle),
        cmocka_unit_test(no_size_starts_with_a_spike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
