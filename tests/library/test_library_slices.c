/* The result depends neither on how a run is sliced into calls nor on other simulations. */
#include "library/liquid.h"

#include <math.h>

static const double END = 1.0 / 30; /* a frame time */

typedef struct Case {
    spume_backend backend;
    const char *method;
} Case;

static void by_steps(spume_sim *sim) {
    spume_goal goal = goal_at(END);
    for (goal.steps = 1; liquid_state(sim).time < END; goal.steps++)
        EXPECT_OK(spume_advance(sim, &goal, &error));
}

static void by_budgets(spume_sim *sim) {
    double budget = 1e-9;
    while (liquid_state(sim).time < END) {
        spume_state before = liquid_state(sim);
        double advanced = 0;
        EXPECT_OK(spume_advance_within(sim, END - before.time, budget, &advanced, &error));
        assert_true(advanced > 0 && advanced == liquid_state(sim).time - before.time);
        if (before.steps == 0)
            assert_int_equal(liquid_state(sim).steps, 1);
        budget *= 8;
    }
}

static void by_polling(spume_sim *sim) {
    spume_goal goal = goal_at(END);
    goal.steps = 5;
    while (liquid_state(sim).time < END) {
        EXPECT_OK(spume_begin(sim, &goal, &error));
        for (bool done = false; !done;)
            EXPECT_OK(spume_poll(sim, &done, &error));
    }
}

/* In turns with another, which shares its GL context and is destroyed half way. */
static void beside_another(spume_sim *sim) {
    spume_gl *gl = spume_get_gl(sim);
    spume_sim *other = liquid_create(gl ? SPUME_BACKEND_GPU : SPUME_BACKEND_CPU, gl, "pcisph");
    EXPECT_OK(spume_set(other, "gravity", "[3, 0, 0]", &error));
    spume_goal goal = goal_at(END);
    goal.steps = 1;
    for (int turn = 0; turn < 3; turn++) {
        EXPECT_OK(spume_begin(sim, &goal, &error));
        EXPECT_OK(spume_advance(other, &goal, &error));
        EXPECT_OK(spume_wait(sim, &error));
    }
    assert_int_not_equal(liquid_hash(other), liquid_hash(sim));
    spume_destroy(other);
    EXPECT_OK(spume_advance_to(sim, END, &error));
}

static void every_way_gives_the_same_bytes(void **state) {
    const Case *chosen = *state;
    spume_sim *whole = liquid_create(chosen->backend, NULL, chosen->method);
    EXPECT_OK(spume_advance_to(whole, END, &error));
    void (*const ways[])(spume_sim *) = {by_steps, by_budgets, by_polling, beside_another, NULL};
    for (int way = 0; ways[way]; way++) {
        spume_sim *sliced = liquid_create(chosen->backend, spume_get_gl(whole), chosen->method);
        ways[way](sliced);
        if (liquid_hash(sliced) != liquid_hash(whole))
            fail_msg("%s differs in way %d", chosen->method, way);
        spume_destroy(sliced);
    }
    spume_destroy(whole);
}

static void budgets_agree_between_frame_times_too(void **unused) {
    (void)unused;
    spume_sim *rich = liquid_create(SPUME_BACKEND_CPU, NULL, "wcsph");
    spume_sim *poor = liquid_create(SPUME_BACKEND_CPU, NULL, "wcsph");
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
        assert_int_equal(liquid_hash(poor), liquid_hash(rich));
    }
    spume_destroy(rich);
    spume_destroy(poor);
}

int main(void) {
    Case cases[] = {{SPUME_BACKEND_CPU, "wcsph"},
                    {SPUME_BACKEND_CPU, "dfsph"},
                    {SPUME_BACKEND_GPU, "wcsph"},
                    {SPUME_BACKEND_GPU, "dfsph"}};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(budgets_agree_between_frame_times_too),
        cmocka_unit_test_prestate(every_way_gives_the_same_bytes, &cases[0]),
        cmocka_unit_test_prestate(every_way_gives_the_same_bytes, &cases[1]),
        cmocka_unit_test_prestate(every_way_gives_the_same_bytes, &cases[2]),
        cmocka_unit_test_prestate(every_way_gives_the_same_bytes, &cases[3]),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
