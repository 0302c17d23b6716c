#include "backend/backend.h"
#include "base/sized.h"
#include "core/verified.h"
#include "harness/measure.h"
#include "harness/verdict.h"

static void every_pass(void **state) {
    (void)state;
    assert_every_pass_verifies(SPUME_BACKEND_CPU, NULL);
}

static void awkward_counts(void **state) {
    (void)state;
    assert_awkward_counts_verify(SPUME_BACKEND_CPU, NULL);
}

static void awkward_scenes(void **state) {
    (void)state;
    assert_awkward_scenes_verify(SPUME_BACKEND_CPU);
}

static void what_liquid_cannot_reach_is_reported(void **state) {
    (void)state;
    Verdict verdict = verdict_of(
        (Case){.settings = "dimensions=2;spacing=0.05;tank={min: [0, 0], max: [2, 1]};"
                           "solids.+={name: bed, box: {min: [-1, -1], max: [3, 0.3]}};"
                           "solids.+={name: buried, sphere: {center: [1, 0.1], radius: 0.1}};"
                           "solids.+={name: shelf, box: {min: [1.5, 0.7], max: [2, 0.8]}};"
                           "drains.+={box: {min: [0.2, 0], max: [0.4, 0.2]}};"
                           "drains.+={box: {min: [0, 0.8], max: [0.2, 1]}};"
                           "emitters.+={position: [1, 0.8], radius: 0.05, rate: 0.1, start: 9};"
                           "emitters.+={position: [1.5, 0.1], radius: 0.05, rate: 0.1, start: 9};"
                           "fluid.+={box: {min: [0, 0.3], max: [0.5, 0.5]}}"});
    assert_true(verdict.ok);
    assert_string_equal(verdict.exercised,
                        " fluid  min_x  max_x  max_z  bed  shelf  drains.1  emitters.0 ");
    assert_string_equal(verdict.unexercised, " min_z  buried  drains.0  emitters.1 ");
}

#define DRY_TANK "dimensions=2;spacing=0.1;tank={min: [0, 0], max: [1, 1]}"

static void no_liquid_is_no_pass(void **state) {
    (void)state;
    Verdict verdict = verdict_of((Case){.settings = DRY_TANK});
    assert_string_equal(verdict.unexercised, " fluid ");
    assert_true(has_name(verdict.passes, "trajectory")); /* of the drop that took its place */

    spume_sim *sim =
        case_create((Case){.settings = DRY_TANK ";solids.+={box: {min: [-1, -1], max: [2, 2]}}"});
    bool ok = true;
    EXPECT_FAILURE(spume_verify(sim, true, NULL, NULL, &ok, &error), SPUME_ERROR_INPUT,
                   "nothing to compare");
    assert_false(ok);
    spume_destroy(sim);
}

/* Its liquid is pressed into the creases at the ends of a mesh, over 20 spacings from their centre.
 * There rounding shows in a stop's speed, and would choose between normals that jumped. */
static void rounding_at_a_mesh_is_no_mismatch(void **state) {
    (void)state;
    Verdict verdict = verdict_of((Case){"tanker", .settings = "spacing=0.1"});
    assert_true(verdict.ok);
    assert_true(has_name(verdict.passes, "kick_drift"));
    assert_true(has_name(verdict.passes, "trajectory"));
    assert_verifies((Case){"tanker", .settings = "spacing=0.12"});
    assert_verifies(
        (Case){"tanker", .settings = "spacing=0.12;solver={scheme: fast, method: dfsph}"});
}

/* A whole number of these steps takes a particle through its nozzle, so rounding alone decides in
 * which one it starts to grow and is let go. */
static void a_tap_keeps_step_with_the_reference(void **state) {
    (void)state;
    for (int steps_a_spacing = 60; steps_a_spacing <= 100; steps_a_spacing += 10) {
        const char *settings = FORMATTED(
            "dimensions=2;spacing=0.02;solver.time_step=%.17g;tank={min: [0, 0], max: [0.3, 0.3]};"
            "fluid.+={box: {min: [0, 0], max: [0.3, 0.16]}};"
            "emitters.+={position: [0.15, 0.08], direction: [1, 0], radius: 0.02, rate: 0.04}",
            0.02 / steps_a_spacing);
        Triple *ends[2];
        size_t counts[2];
        for (int side = 0; side < 2; side++) {
            spume_sim *sim = case_create(
                (Case){NULL, settings, side ? SPUME_BACKEND_REFERENCE : SPUME_BACKEND_CPU});
            counts[side] = take_steps(sim, 2 * (uint64_t)steps_a_spacing).particles;
            ends[side] = positions_of(sim);
            spume_destroy(sim);
        }
        assert_int_equal(counts[0], counts[1]);
        for (size_t i = 0; i < counts[0]; i++) {
            float apart = hypotf(ends[0][i][X] - ends[1][i][X], ends[0][i][Z] - ends[1][i][Z]);
            EXPECT_NEAR(apart / 0.02, 0, 1e-4);
        }
        free(ends[0]);
        free(ends[1]);
    }
}

#define LONE_PARTICLE                                                                              \
    "dimensions=2;spacing=0.02;gravity=[0, 0];tank={min: [-0.2, -0.2], max: [0.4, 0.4]};"          \
    "fluid.+={box: {min: [0, 0], max: [0.02, 0.02]}}"

/* It is just where a sphere starts to count as its nearest solid. */
static void a_tie_for_the_nearest_solid_is_no_mismatch(void **state) {
    (void)state;
    spume_sim *sim = case_create((Case){.settings = LONE_PARTICLE});
    float *radius = field_of(sim, SPUME_FIELD_RADIUS);
    double away = 0.1 + radius[0] + (0.6 - NEAREST_LEAD) * 0.02;
    free(radius);
    spume_destroy(sim);
    for (int k = 1; k <= 24; k++) {
        const char *settings =
            FORMATTED(LONE_PARTICLE ";solids.+={sphere: {center: [%.12f, %.12f], radius: 0.1}}",
                      0.01 + away * cos(0.06 * k), 0.01 + away * sin(0.06 * k));
        sim = case_create((Case){.settings = settings});
        bool ok = false;
        EXPECT_OK(spume_verify(sim, false, NULL, NULL, &ok, &error));
        assert_true(ok);
        spume_destroy(sim);
    }
}

/* Both have the same top, so all the liquid on it is as near to one as to the other. */
static void flush_solids_are_no_mismatch(void **state) {
    (void)state;
    assert_verifies((Case){.settings = "dimensions=2;spacing=0.02;"
                                       "tank={min: [0, 0], max: [0.6, 0.5]};"
                                       "solids.+={box: {min: [-1, -0.37], max: [1, 0.1]}};"
                                       "solids.+={box: {min: [-1, -0.13], max: [1, 0.1]}};"
                                       "fluid.+={box: {min: [0, 0.1], max: [0.6, 0.3]}}"});
}

static void narrower_builds(void **state) {
    (void)state;
    const char *const builds[] = {"simd=portable", "simd=avx2"};
    for (size_t k = 0; k < COUNT_OF(builds); k++) {
        assert_verifies((Case){BUSY, "solver.adaptive_radius=true", .tuning = builds[k]});
        assert_verifies((Case){BUSY_2D, "solver.method=dfsph", .tuning = builds[k]});
    }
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
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pass),
                                       cmocka_unit_test(awkward_counts),
                                       cmocka_unit_test(awkward_scenes),
                                       cmocka_unit_test(what_liquid_cannot_reach_is_reported),
                                       cmocka_unit_test(no_liquid_is_no_pass),
                                       cmocka_unit_test(rounding_at_a_mesh_is_no_mismatch),
                                       cmocka_unit_test(a_tap_keeps_step_with_the_reference),
                                       cmocka_unit_test(a_tie_for_the_nearest_solid_is_no_mismatch),
                                       cmocka_unit_test(flush_solids_are_no_mismatch),
                                       cmocka_unit_test(narrower_builds),
                                       cmocka_unit_test(the_state_is_left_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
