/* Stepping on the worker thread. ThreadSanitizer runs these too. */
#include "harness/case.h"
#include "harness/measure.h"

static void the_finished_state_stays_readable(void **unused) {
    (void)unused;
    spume_sim *sim = case_create((Case){POND, "solver.method=wcsph"});
    for (int round = 1; round <= 3; round++) {
        spume_state before = state_of(sim);
        spume_solid resting;
        EXPECT_OK(spume_get_solid(sim, 0, &resting, sizeof resting, &error));
        spume_goal goal = goal_at(0.02 * round);
        EXPECT_OK(spume_begin(sim, &goal, &error));
        for (bool done = false; !done;) {
            spume_settings settings;
            spume_solid solid;
            spume_get_settings(sim, &settings, sizeof settings);
            EXPECT_OK(spume_get_solid(sim, 0, &solid, sizeof solid, &error));
            assert_true(settings.spacing == 0.04);
            assert_memory_equal(&solid.pose, &resting.pose, sizeof solid.pose);
            assert_int_equal(state_of(sim).steps, before.steps);
            assert_int_equal(spume_get_column_count(sim), 2);
            EXPECT_OK(spume_poll(sim, &done, &error));
        }
        assert_true(state_of(sim).steps > before.steps);
    }
    spume_destroy(sim);
}

static void changes_must_wait(void **unused) {
    (void)unused;
    spume_sim *sim = case_create((Case){POND, "solver.method=dfsph"});
    spume_goal goal = goal_at(0.02);
    EXPECT_OK(spume_begin(sim, &goal, &error));
    assert_int_equal(spume_begin(sim, &goal, NULL), SPUME_ERROR_BUSY);
    assert_int_equal(spume_advance_to(sim, 1, NULL), SPUME_ERROR_BUSY);
    assert_int_equal(spume_set(sim, "gravity", "[0, 0, 0]", NULL), SPUME_ERROR_BUSY);
    EXPECT_OK(spume_wait(sim, &error));
    EXPECT_OK(spume_set(sim, "gravity", "[0, 0, 0]", &error));
    spume_destroy(sim);
}

static void two_run_at_once_and_one_is_destroyed_at_work(void **unused) {
    (void)unused;
    spume_sim *sims[3];
    spume_goal goal = goal_at(0.05);
    for (int i = 0; i < 3; i++) {
        sims[i] = case_create((Case){POND, "solver.method=dfsph"});
        EXPECT_OK(spume_begin(sims[i], &goal, &error));
    }
    spume_destroy(sims[2]);
    EXPECT_OK(spume_wait(sims[0], &error));
    EXPECT_OK(spume_wait(sims[1], &error));
    assert_int_equal(hash_of(sims[0]), hash_of(sims[1]));
    spume_destroy(sims[0]);
    spume_destroy(sims[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_finished_state_stays_readable),
        cmocka_unit_test(changes_must_wait),
        cmocka_unit_test(two_run_at_once_and_one_is_destroyed_at_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
