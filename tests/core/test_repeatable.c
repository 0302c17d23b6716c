/* The same input gives the same bytes. */
#include "core/cases.h"

#include <stdio.h>

static void assert_same_run(Case a, Case b, double time) {
    spume_sim *left = case_create(a);
    spume_sim *right = case_create(b);
    EXPECT_OK(spume_advance_to(left, time, &error));
    EXPECT_OK(spume_advance_to(right, time, &error));
    assert_true(state_of(left).steps > 10);
    assert_int_equal(state_of(left).pressure_iterations, state_of(right).pressure_iterations);
    assert_same_bytes(left, right);
    spume_destroy(left);
    spume_destroy(right);
}

static void on_any_number_of_threads(void **state) {
    (void)state;
    const char *const settings[] = {"spacing=0.025", "spacing=0.025;solver.method=dfsph"};
    for (size_t k = 0; k < COUNT_OF(settings); k++) {
        Case one = {BUSY, settings[k], .threads = 1};
        assert_same_run(one, (Case){BUSY, settings[k], .threads = 2}, 0.08);
        assert_same_run(one, (Case){BUSY, settings[k], .threads = 3, .tuning = "schedule=static"},
                        0.08);
    }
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
    EXPECT_OK(spume_advance_to(whole, 0.3, &error));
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

static void wcsph_reads_back_once_a_frame(void **state) {
    (void)state;
    spume_sim *sim =
        case_create((Case){"dam_break", "spacing=0.06", SPUME_BACKEND_GPU, .gl = NULL});
    uint64_t before = state_of(sim).read_backs;
    EXPECT_OK(spume_advance_to(sim, 0.3, &error));
    assert_int_equal(state_of(sim).read_backs - before, 9);
    spume_destroy(sim);
}

static void after_a_checkpoint(void **state) {
    (void)state;
    const char *const settings[] = {"solver.adaptive_radius=true", "solver.density=continuity",
                                    "solver.method=dfsph;tank.walls=no-slip"};
    for (spume_backend backend = SPUME_BACKEND_GPU; backend <= SPUME_BACKEND_REFERENCE; backend++)
        for (size_t k = 0; k < COUNT_OF(settings); k++) {
            Case about = {BUSY_2D, settings[k], backend, .gl = NULL};
            spume_sim *unbroken = case_create(about);
            spume_sim *resumed = case_create(about);
            EXPECT_OK(spume_advance_to(unbroken, 2.0 / 30, &error));
            EXPECT_OK(spume_save(unbroken, "repeatable.spume", &error));
            EXPECT_OK(spume_restore(resumed, "repeatable.spume", &error));
            EXPECT_OK(spume_advance_to(unbroken, 0.1, &error));
            EXPECT_OK(spume_advance_to(resumed, 0.1, &error));
            assert_same_bytes(unbroken, resumed);
            spume_destroy(unbroken);
            spume_destroy(resumed);
        }
    assert_int_equal(remove("repeatable.spume"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_any_number_of_threads), cmocka_unit_test(whatever_the_gpu_batch),
        cmocka_unit_test(however_a_gpu_run_is_cut_into_calls),
        cmocka_unit_test(wcsph_reads_back_once_a_frame), cmocka_unit_test(after_a_checkpoint)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
