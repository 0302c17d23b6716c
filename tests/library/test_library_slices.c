/* The result depends neither on how a run is sliced into calls nor on other simulations. */
#include "harness/case.h"
#include "harness/measure.h"

static const double END = 1.0 / 30; /* a frame time */

static void by_steps(spume_sim *sim) {
    spume_goal goal = goal_at(END);
    for (goal.steps = 1; state_of(sim).time < END; goal.steps++)
        EXPECT_OK(spume_advance(sim, &goal, &error));
}

static void by_budgets(spume_sim *sim) {
    double budget = 1e-9;
    while (state_of(sim).time < END) {
        spume_state before = state_of(sim);
        double advanced = 0;
        EXPECT_OK(spume_advance_within(sim, END - before.time, budget, &advanced, &error));
        assert_true(advanced > 0 && advanced == state_of(sim).time - before.time);
        if (before.steps == 0)
            assert_int_equal(state_of(sim).steps, 1);
        budget *= 8;
    }
}

static void by_polling(spume_sim *sim) {
    spume_goal goal = goal_at(END);
    goal.steps = 5;
    while (state_of(sim).time < END) {
        EXPECT_OK(spume_begin(sim, &goal, &error));
        for (bool done = false; !done;)
            EXPECT_OK(spume_poll(sim, &done, &error));
    }
}

/* In turns with another, which shares its GL context and is destroyed half way. */
static void beside_another(spume_sim *sim) {
    spume_gl *gl = spume_get_gl(sim);
    spume_sim *other = case_create((Case){POND, "solver.method=pcisph", .gl = gl});
    EXPECT_OK(spume_set(other, "gravity", "[3, 0, 0]", &error));
    spume_goal goal = goal_at(END);
    goal.steps = 1;
    for (int turn = 0; turn < 3; turn++) {
        EXPECT_OK(spume_begin(sim, &goal, &error));
        EXPECT_OK(spume_advance(other, &goal, &error));
        EXPECT_OK(spume_wait(sim, &error));
    }
    assert_int_not_equal(hash_of(other), hash_of(sim));
    spume_destroy(other);
    advance_to(sim, END);
}

static void every_way_gives_the_same_bytes(void **state) {
    Case about = *(const Case *)*state;
    spume_sim *whole = case_create(about);
    about.gl = spume_get_gl(whole);
    advance_to(whole, END);
    void (*const ways[])(spume_sim *) = {by_steps, by_budgets, by_polling, beside_another, NULL};
    for (int way = 0; ways[way]; way++) {
        spume_sim *sliced = case_create(about);
        ways[way](sliced);
        if (hash_of(sliced) != hash_of(whole))
            fail_msg("%s differs in way %d", about.settings, way);
        spume_destroy(sliced);
    }
    spume_destroy(whole);
}

static void budgets_agree_between_frame_times_too(void **unused) {
    (void)unused;
    spume_sim *rich = case_create((Case){POND, "solver.method=wcsph"});
    spume_sim *poor = case_create((Case){POND, "solver.method=wcsph"});
    const double frames[] = {1e-5, 0.007, 0.007, 0.013, 0.011}; /* the first is less than a step */
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
        double advanced = 0;
        EXPECT_OK(spume_advance_within(rich, frames[i], 1e3, &advanced, &error));
        assert_true(fabs(advanced - frames[i]) < 1e-12);
        double left = frames[i];
        while (left > 1e-12) {
            EXPECT_OK(spume_advance_within(poor, left, 1e-9, &advanced, &error));
            left -= advanced;
        }
        assert_int_equal(hash_of(poor), hash_of(rich));
    }
    spume_destroy(rich);
    spume_destroy(poor);
}

int main(void) {
    Case cases[] = {{POND, "solver.method=wcsph", SPUME_BACKEND_CPU},
                    {POND, "solver.method=dfsph", SPUME_BACKEND_CPU},
                    {POND, "solver.method=wcsph", SPUME_BACKEND_GPU},
                    {POND, "solver.method=dfsph", SPUME_BACKEND_GPU}};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(budgets_agree_between_frame_times_too),
        cmocka_unit_test_prestate(every_way_gives_the_same_bytes, &cases[0]),
        cmocka_unit_test_prestate(every_way_gives_the_same_bytes, &cases[1]),
        cmocka_unit_test_prestate(every_way_gives_the_same_bytes, &cases[2]),
        cmocka_unit_test_prestate(every_way_gives_the_same_bytes, &cases[3]),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
