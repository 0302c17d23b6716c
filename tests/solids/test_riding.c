/* Solids, drains and taps ride with a tank that moves. */
#include "harness/files.h"
#include "harness/measure.h"
#include "harness/variant.h"

#define TANK(motion) "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [1, <0.1,> 0.6]" motion "}\n"
#define POOL "fluid: [box: {min: [0, <0,> 0], max: [1, <0.1,> 0.2]}]\n"
#define BAFFLE(keys) "{box: {min: [0.48, <0,> 0], max: [0.52, <0.1,> 0.3]}" keys "}"

static double x_of(const spume_sim *sim, int solid) {
    return pose_of(sim, solid).position[X];
}

static size_t count_left_of(spume_sim *sim, double x) {
    Triple *positions = positions_of(sim);
    size_t count = 0;
    for (size_t i = 0; i < state_of(sim).particles; i++)
        count += positions[i][X] < x;
    free(positions);
    return count;
}

static void a_baffle_rides_and_keeps_its_own_motion(void **state) {
    spume_sim *sim = variant_create(
        state, TANK(", motion: {sway: [0.05, <0,> 0], period: 2}") POOL "solids: [" BAFFLE(
                   "") ", {sphere: {center: [0.2, <0.05,> 0.5], radius: 0.04}, "
                       "motion: {sway: [0.1, <0,> 0], period: 2}},"
                       "{sphere: {center: [0.8, <0.05,> 0.5], radius: 0.04}, frame: world}]");
    size_t left = count_left_of(sim, 0.5);
    advance_to(sim, 0.5);
    EXPECT_NEAR(x_of(sim, SPUME_TANK), 0.55, 1e-6);
    EXPECT_NEAR(x_of(sim, 0), 0.55, 1e-6);
    EXPECT_NEAR(x_of(sim, 1), 0.35, 1e-6);
    EXPECT_NEAR(x_of(sim, 2), 0.8, 0);
    assert_int_equal(count_left_of(sim, 0.55), left);
    spume_destroy(sim);
}

static void so_it_does_with_a_tank_that_the_host_steers(void **state) {
    spume_sim *sim = variant_create(state, TANK("") POOL "solids: [" BAFFLE("") "]");
    spume_pose pose = pose_of(sim, SPUME_TANK);
    pose.rotation[Y] = sin(0.1);
    pose.rotation[3] = cos(0.1);
    EXPECT_OK(spume_move_solid(sim, SPUME_TANK, &pose, 0.3, &error));
    advance_to(sim, 0.35);
    EXPECT_NEAR(x_of(sim, 0), 0.5 - 0.15 * sin(0.2), 1e-9);
    pose.position[X] += 0.002;
    EXPECT_OK(spume_move_solid(sim, SPUME_TANK, &pose, 0, &error));
    EXPECT_NEAR(x_of(sim, 0), 0.502 - 0.15 * sin(0.2), 1e-9);
    spume_destroy(sim);
}

static void a_drain_rides(void **state) {
    spume_sim *sim =
        variant_create(state, "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [0.4, <0.1,> 0.4], "
                              "motion: {sway: [0, <0,> 0.2], period: 4}}\n"
                              "fluid: [box: {min: [0, <0,> 0], max: [0.4, <0.1,> 0.2]}]\n"
                              "drains: [box: {min: [0.1, <0,> 0], max: [0.3, <0.1,> 0.04]}]");
    double start = (double)state_of(sim).particles;
    EXPECT_BETWEEN((double)advance_to(sim, 0.8).particles / start, 0, 0.1);
    spume_destroy(sim);
}

/* In a tank that goes steadily at 2 m/s, the stream falls as it does in one at rest. */
static void a_tap_rides(void **state) {
    const char *table = VARIANT_FILE("steady.csv");
    write_text(table, "time,x\n0,0\n1,2\n");
    spume_sim *sim = variant_create(
        state,
        TANK(", motion: {table: %s}") "emitters: [{position: [0.3, <0.05,> 0.5], radius: 0.04, "
                                      "rate: %g}]",
        table, variant.dimensions == 3 ? 0.005 : 0.08);
    assert_true(advance_to(sim, 0.2).particles > 30);
    EXPECT_NEAR(centre_of(sim, X), 0.3 + 0.4, 0.005);
    EXPECT_NEAR(velocity_of(sim, X), 2, 0.02);
    assert_string_equal(variant.warnings, "");
    spume_destroy(sim);
}

/* Whether the scene was written for the tank as it is described, or for where the table has it. */
static void all_starts_where_the_tank_does(void **state) {
    const char *table = VARIANT_FILE("offset.csv");
    write_text(table, "time,x\n0,3\n1,3.1\n");
    for (int written_at = 0; written_at <= 3; written_at += 3) {
        spume_sim *sim = variant_create(
            state,
            TANK(", motion: {table: %s}") "fluid: [{box: {min: [0, <0,> 0], max: [1, <0.1,> 0.2]}, "
                                          "position: &at [%d, <0,> 0]}]\n"
                                          "solids: [" BAFFLE(
                                              ", position: *at") ", {sphere: {center: "
                                                                 "[0.2, <0.05,> 0.4], radius: "
                                                                 "0.04}, density: 500, position: "
                                                                 "*at}]",
            table, written_at);
        EXPECT_NEAR(x_of(sim, 0), 3.5, 1e-9);
        EXPECT_NEAR(x_of(sim, 1), 3.2, 1e-9);
        assert_int_equal(state_of(sim).particles, variant.dimensions == 3 ? 2400 : 480);
        assert_string_equal(variant.warnings, "");
        spume_destroy(sim);
    }
}

int main(int count, char **arguments) {
    variant_choose(count, arguments);
    const struct CMUnitTest tests[] = {
        WITH_ACCURATE_METHODS(a_baffle_rides_and_keeps_its_own_motion),
        WITH_METHOD(so_it_does_with_a_tank_that_the_host_steers, "wcsph"),
        WITH_ACCURATE_METHODS(a_drain_rides),
        WITH_ACCURATE_METHODS(a_tap_rides),
        WITH_METHOD(a_tap_rides, "wcsph, scheme: fast"),
        WITH_METHOD(all_starts_where_the_tank_does, "wcsph"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
