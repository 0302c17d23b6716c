#include "core/cases.h"

static void every_pass(void **state) {
    (void)state;
    assert_every_pass_verifies(SPUME_BACKEND_CPU, NULL);
}

static void awkward_counts(void **state) {
    (void)state;
    assert_awkward_counts_verify(SPUME_BACKEND_CPU, NULL);
}

static void portable_build(void **state) {
    (void)state;
    assert_verifies((Case){BUSY, "solver.adaptive_radius=true", .tuning = "simd=portable"});
    assert_verifies((Case){BUSY_2D, "solver.method=dfsph", .tuning = "simd=portable"});
}

static void the_state_is_left_alone(void **state) {
    (void)state;
    spume_sim *checked = case_create((Case){.source = BUSY_2D});
    spume_sim *plain = case_create((Case){.source = BUSY_2D});
    take_steps(checked, 20);
    bool ok = false;
    EXPECT_OK(spume_verify(checked, false, NULL, NULL, &ok, &error));
    assert_true(ok);
    take_steps(checked, 20);
    take_steps(plain, 40);
    assert_same_bytes(checked, plain);
    spume_destroy(checked);
    spume_destroy(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pass), cmocka_unit_test(awkward_counts),
        cmocka_unit_test(portable_build), cmocka_unit_test(the_state_is_left_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
