/* A host's ordinary calls. Under AddressSanitizer, these also show that nothing leaks. */
#include "harness/case.h"
#include "harness/measure.h"

static void a_hundred_cycles_give_the_same_result(void **unused) {
    (void)unused;
    uint64_t first = 0;
    for (int cycle = 0; cycle < 100; cycle++) {
        spume_sim *sim = case_create((Case){POND, "solver.method=wcsph"});
        advance_to(sim, 1e-3);
        first = cycle == 0 ? hash_of(sim) : first;
        assert_int_equal(hash_of(sim), first);
        spume_destroy(sim);
    }
}

static void structs_of_other_versions_work(void **unused) {
    (void)unused;
    spume_sim *sim = case_create((Case){POND, "solver.method=wcsph"});
    spume_goal older;
    memset(&older, 1, sizeof older); /* as a step limit, this would be a huge one */
    spume_default_goal(&older, offsetof(spume_goal, steps));
    assert_int_equal(older.size, offsetof(spume_goal, steps));
    assert_int_equal(older.steps, 0x0101010101010101U);
    older.steps = 1; /* past the end of the older struct, so it must go unread */
    older.time = 0.01;
    EXPECT_OK(spume_advance(sim, &older, &error));

    spume_state shorter = {.particles = 7};
    spume_get_state(sim, &shorter, offsetof(spume_state, particles));
    assert_true(shorter.steps > 1);
    assert_int_equal(shorter.particles, 7);

    spume_state longer[2] = {[1].steps = 7};
    spume_get_state(sim, longer, sizeof longer);
    assert_int_equal(longer[0].steps, shorter.steps);
    assert_int_equal(longer[1].steps, 0);
    spume_destroy(sim);
}

static void a_failure_has_a_message_and_changes_nothing(void **unused) {
    (void)unused;
    spume_sim *sim = case_create((Case){POND, "solver.method=wcsph"});
    uint64_t before = hash_of(sim);
    float one[3];
    spume_solid solid;
    EXPECT_FAILURE(spume_set(sim, "material.viscocity", "1", &error), SPUME_ERROR_INPUT,
                   "did you mean");
    EXPECT_FAILURE(spume_read(sim, SPUME_FIELD_POSITION, one, 1, &error), SPUME_ERROR_INPUT,
                   "particles");
    EXPECT_FAILURE(spume_get_solid(sim, 5, &solid, sizeof solid, &error), SPUME_ERROR_INPUT, "5");
    EXPECT_FAILURE(spume_restore(sim, "missing.spume", &error), SPUME_ERROR_INPUT, "missing.spume");
    EXPECT_FAILURE(spume_save(sim, "missing/a.spume", &error), SPUME_ERROR_WRITE, "missing/a");
    assert_int_equal(spume_advance_to(sim, NAN, NULL), SPUME_ERROR_INPUT);
    assert_int_equal(hash_of(sim), before);
    spume_destroy(sim);
    spume_destroy(NULL);
}

static void a_host_adds_and_removes_liquid(void **unused) {
    (void)unused;
    spume_sim *sim = case_create((Case){POND, "solver.method=dfsph"});
    size_t initial = state_of(sim).particles;
    /* Clear, on top of that one, in the liquid, in the buoy, and outside the tank. */
    const float positions[][3] = {{0.5f, 0.1f, 0.2f},
                                  {0.5f, 0.1f, 0.2f},
                                  {0.3f, 0.1f, 0.1f},
                                  {0.2f, 0.1f, 0.26f},
                                  {0.9f, 0.1f, 0.2f}};
    size_t changed = 0;
    EXPECT_OK(spume_add_liquid(sim, positions[0], NULL, 5, &changed, &error));
    assert_int_equal(changed, 1);
    float now[300][3];
    size_t beyond = 0;
    EXPECT_OK(spume_read(sim, SPUME_FIELD_POSITION, now, 300, &error));
    for (size_t i = 0; i < state_of(sim).particles; i++)
        beyond += now[i][0] > 0.36f;
    assert_true(beyond >= 5 * 5 + 1);
    EXPECT_OK(
        spume_remove_liquid(sim, (double[]){0.36, 0, 0}, (double[]){1, 1, 0.3}, &changed, &error));
    assert_int_equal(changed, beyond);
    advance_to(sim, 0.05);
    spume_state state = state_of(sim);
    assert_int_equal(initial + state.emitted - state.drained, state.particles);
    spume_destroy(sim);
}

static void a_host_steers_a_solid_and_feels_the_liquid(void **unused) {
    (void)unused;
    spume_sim *sim = case_create((Case){POND, "solver.method=dfsph"});
    spume_pose lower = {{0.2, 0.1, 0.14}, {0, 0, 0, 1}};
    double force[3];
    double torque[3];
    EXPECT_OK(spume_move_solid(sim, 0, &lower, 0.1, &error));
    advance_to(sim, 0.05);
    EXPECT_OK(spume_read_force(sim, 0, force, torque, &error));
    assert_true(force[2] > 0);
    advance_to(sim, 0.12);
    spume_solid solid;
    EXPECT_OK(spume_get_solid(sim, 0, &solid, sizeof solid, &error));
    assert_true(fabs(solid.pose.position[2] - 0.14) < 1e-6);
    spume_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_cycles_give_the_same_result),
        cmocka_unit_test(structs_of_other_versions_work),
        cmocka_unit_test(a_failure_has_a_message_and_changes_nothing),
        cmocka_unit_test(a_host_adds_and_removes_liquid),
        cmocka_unit_test(a_host_steers_a_solid_and_feels_the_liquid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
