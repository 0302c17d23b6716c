/* The same input gives the same bytes. */
#include "api/sim.h"
#include "base/sized.h"
#include "harness/case.h"
#include "harness/measure.h"

#include <stdio.h>

/* Runs the case as far as `done` has come. */
static void assert_repeats(spume_sim *done, Case about) {
    spume_sim *again = case_create(about);
    spume_state end = advance_to(again, state_of(done).time);
    assert_true(end.steps > 10);
    assert_int_equal(end.pressure_iterations, state_of(done).pressure_iterations);
    assert_same_bytes(done, again);
    spume_destroy(again);
}

static void assert_same_run(Case a, Case b, double time) {
    spume_sim *sim = case_create(a);
    advance_to(sim, time);
    assert_repeats(sim, b);
    spume_destroy(sim);
}

static void assert_threads_repeat(spume_sim *done, Case about) {
    about.threads = 2;
    assert_repeats(done, about);
    about.threads = 3;
    assert_repeats(done, about);
}

static void on_any_number_of_threads(void **state) {
    (void)state;
    const char *const settings[] = {"spacing=0.025", "spacing=0.025;solver.method=dfsph"};
    for (size_t k = 0; k < COUNT_OF(settings); k++) {
        Case about = {BUSY, settings[k], .threads = 1};
        spume_sim *sim = case_create(about);
        advance_to(sim, 0.08);
        assert_threads_repeat(sim, about);
        spume_destroy(sim);
    }
}

/* The sort scans its keys in blocks of 4,096, and shares them out only if there are four. The tank
 * is too long for the grid, which wraps, so that every block has liquid. */
static void with_the_scan_in_parallel(void **state) {
    (void)state;
    Case about = {.text = "dimensions: 2\n"
                          "spacing: 0.01\n"
                          "tank: {min: [0, 0], max: [100, 5]}\n"
                          "fluid: [{box: {min: [1, 0], max: [1.2, 4]}, velocity: [2, 0]},"
                          " {box: {min: [1.2, 0], max: [1.5, 4]}, velocity: [-2, 0]}]",
                  .threads = 1};
    spume_sim *sim = case_create(about);
    assert_true(sim->engine->model.settings.params.key_mask + 1 >= 4 * 4096);
    uint64_t searches = state_of(sim).searches;
    assert_true(advance_to(sim, 0.003).searches > searches + 2);
    assert_threads_repeat(sim, about);
    spume_destroy(sim);
}

static void whatever_the_gpu_batch(void **state) {
    (void)state;
    const char *const settings[] = {"solver.method=pcisph;tank.motion={sway: [0.01, 0], period: 1}",
                                    "solver.method=dfsph;material.viscosity=0.3"};
    for (size_t k = 0; k < COUNT_OF(settings); k++)
        assert_same_run((Case){BUSY_2D, settings[k], SPUME_BACKEND_GPU, .tuning = "batch=1"},
                        (Case){BUSY_2D, settings[k], SPUME_BACKEND_GPU, .tuning = "batch=23"},
                        0.08);
    const char *still = "spacing=0.06;solver.method=dfsph";
    assert_same_run((Case){"dam_break", still, SPUME_BACKEND_GPU, .tuning = "batch=1"},
                    (Case){"dam_break", still, SPUME_BACKEND_GPU, .tuning = NULL}, 0.2);
}

/* The steps that are queued and then skipped differ, and the lists outlive the calls. */
static void however_a_gpu_run_is_cut_into_calls(void **state) {
    (void)state;
    Case about = {"dam_break",
                  "spacing=0.06;drains=[{box: {min: [0.5, 0, 0], max: [0.7, 0.1, 0.1]}}]",
                  SPUME_BACKEND_GPU, .gl = NULL};
    spume_sim *whole = case_create(about);
    spume_sim *cut = case_create(about);
    advance_to(whole, 0.3);
    assert_true(state_of(whole).drained > 0);
    assert_true(state_of(whole).searches < state_of(whole).steps);
    for (uint64_t call = 0; state_of(cut).steps < state_of(whole).steps; call++) {
        spume_goal goal = {.size = sizeof goal, .time = 0.3, .exact = true, .steps = 1 + call % 7};
        EXPECT_OK(spume_begin(cut, &goal, &error));
        EXPECT_OK(spume_wait(cut, &error));
    }
    assert_int_equal(state_of(cut).searches, state_of(whole).searches);
    assert_same_bytes(whole, cut);
    spume_destroy(whole);
    spume_destroy(cut);
}

static void after_a_checkpoint(void **state) {
    (void)state;
    const Case cases[] = {{.source = BUSY_2D, .settings = "solver.adaptive_radius=true"},
                          {.source = BUSY_2D, .settings = "solver.density=continuity"},
                          {.source = BUSY_2D, .settings = "solver.method=dfsph;tank.walls=no-slip"},
                          {.source = RIVER, .settings = "solver.method=dfsph"},
                          {.source = RING_2D}};
    for (spume_backend backend = SPUME_BACKEND_GPU; backend <= SPUME_BACKEND_REFERENCE; backend++)
        for (size_t k = 0; k < COUNT_OF(cases); k++) {
            Case about = cases[k];
            about.backend = backend;
            spume_sim *unbroken = case_create(about);
            spume_sim *resumed = case_create(about);
            advance_to(unbroken, 2.0 / 30);
            EXPECT_OK(spume_save(unbroken, "repeatable.spume", &error));
            EXPECT_OK(spume_restore(resumed, "repeatable.spume", &error));
            advance_to(unbroken, 0.1);
            advance_to(resumed, 0.1);
            assert_same_bytes(unbroken, resumed);
            spume_destroy(unbroken);
            spume_destroy(resumed);
        }
    assert_int_equal(remove("repeatable.spume"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(on_any_number_of_threads),
                                       cmocka_unit_test(with_the_scan_in_parallel),
                                       cmocka_unit_test(whatever_the_gpu_batch),
                                       cmocka_unit_test(however_a_gpu_run_is_cut_into_calls),

                                       cmocka_unit_test(after_a_checkpoint)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
