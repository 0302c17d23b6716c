/* Bodies on hinges and slides. */
#include "base/vector.h"
#include "harness/measure.h"
#include "harness/variant.h"

/* A drop in a corner keeps the steps short. */
#define DRY                                                                                        \
    "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [1, <0.2,> 1]}\n"                                \
    "fluid: [box: {min: [0, <0,> 0], max: [0.02, <0.02,> 0.02]}]\n"
#define BLOCK(keys)                                                                                \
    "solids: [{box: {min: [0.4, <0.05,> 0.46], max: [0.6, <0.15,> 0.54]}, " keys "}]\n"
#define AXLE(x) "point: [" x ", <0.1,> 0.5], <axis: [0, -1, 0],> "

/* Counter-clockwise as drawn, in radians. */
static double angle_of(spume_sim *sim) {
    spume_pose pose = pose_of(sim, 0);
    return -2 * atan2(pose.rotation[Y], pose.rotation[3]);
}

static double above_rest(spume_sim *sim) {
    return pose_of(sim, 0).position[Z] - (0.5 - 2 * GRAVITY / 400);
}

static void a_spring_rings_at_its_period(void **state) {
    spume_sim *sim =
        variant_create(state, DRY BLOCK("mass: 2, slide: {axis: [0, <0,> 1], stiffness: 400}"));
    double period = 2 * PI * sqrt(2.0 / 400);
    EXPECT_PERCENT(period_of(sim, above_rest, period), period, 2);
    EXPECT_NEAR(pose_of(sim, 0).position[X], 0.5, 1e-9);
    spume_destroy(sim);
}

static void a_drive_works_against_a_damper_up_to_a_limit(void **state) {
    spume_sim *sim = variant_create(
        state,
        DRY BLOCK(
            "mass: 1, slide: {axis: [1, <0,> 0], damping: 100, force: 20, limits: [0, 0.15]}"));
    advance_to(sim, 0.5);
    EXPECT_PERCENT(pose_of(sim, 0).position[X] - 0.5, 0.2 * (0.5 - 0.01), 2);
    advance_to(sim, 1.2);
    EXPECT_NEAR(pose_of(sim, 0).position[X], 0.65, 1e-3);
    spume_destroy(sim);
}

static void a_torque_turns_the_inertia_that_is_given(void **state) {
    spume_sim *sim = variant_create(
        state,
        DRY BLOCK("mass: 3, inertia: %s, hinge: {" AXLE("0.5") "torque: 4}") "probes: [rotation: "
                                                                             "solid0]",
        variant.dimensions == 3 ? "[0.2, 0.25, 0.3]" : "0.25");
    advance_to(sim, 1);
    double rows[256 * 4];
    size_t columns = variant.dimensions == 3 ? 4 : 2;
    const double *last = rows + (spume_take_samples(sim, rows, 256) - 1) * columns;
    /* It counts on past a whole turn. */
    EXPECT_PERCENT(variant.dimensions == 3 ? -last[2] : last[1], 4 / 0.25 / 2 * 180 / PI, 2);
    spume_destroy(sim);
}

static void a_body_hangs_from_its_own_centre_of_mass(void **state) {
    spume_sim *sim = variant_create(
        state,
        DRY BLOCK("mass: 1, center_of_mass: [0.55, <0.1,> 0.45], hinge: {" AXLE("0.5") "damping: "
                                                                                       "0.12}"));
    advance_to(sim, 2);
    EXPECT_NEAR(angle_of(sim), -PI / 4, 0.01);
    spume_destroy(sim);
}

static void a_hinge_stops_at_its_limit(void **state) {
    spume_sim *sim =
        variant_create(state, DRY BLOCK("density: 800, hinge: {" AXLE("0.4") "limits: [-30, 10]}"));
    advance_to(sim, 0.6);
    EXPECT_NEAR(angle_of(sim), -PI / 6, 0.005);
    EXPECT_NEAR(pose_of(sim, 0).position[X], 0.4 + 0.1 * cos(PI / 6), 0.001);
    spume_destroy(sim);
}

/* The liquid that it must move weighs hundreds of times as much as it does. */
static void a_light_flap_rights_itself_calmly(void **state) {
    spume_sim *sim = variant_create(
        state,
        "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [0.7, <0.16,> 0.5]}\n"
        "fluid: [box: {min: [0, <0,> 0], max: [0.7, <0.16,> 0.36]}]\n"
        "solids: [{box: {min: [0.32, <0.04,> 0.06], max: [0.38, <0.12,> 0.26]}, "
        "rotation: %s, density: 10, hinge: {point: [0.376, <0.08,> 0.063], "
        "<axis: [0, -1, 0],> damping: %g}}]",
        variant.dimensions == 3 ? "[0, -15, 0]" : "15", variant.dimensions == 3 ? 0.1 : 2);
    bool is_fast = strstr(method_of(state), "fast"); /* it starts roughly, and then is a paste */
    double least = INFINITY;
    for (int frame = 1; frame <= 20; frame++) {
        EXPECT_BETWEEN(advance_to(sim, frame * 0.05).max_speed, 0, is_fast ? 2 : 1);
        EXPECT_BETWEEN(angle_of(sim), -0.27, 0.28);
        least = fmin(least, angle_of(sim));
    }
    EXPECT_BETWEEN(least, -0.27, is_fast ? 0.13 : 0.08);
    spume_destroy(sim);
}

static void a_light_flap_rests_against_its_limit(void **state) {
    spume_sim *sim = variant_create(
        state, "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [0.6, <0.16,> 0.6]}\n"
               "fluid: [box: {min: [0, <0,> 0], max: [0.6, <0.16,> 0.36]}]\n"
               "solids: [{box: {min: [0.2, <0.04,> 0.08], max: [0.4, <0.12,> 0.16]}, density: 5, "
               "hinge: {point: [0.2, <0.08,> 0.12], <axis: [0, -1, 0],> limits: [-10, 30]}}]");
    for (int frame = 12; frame <= 20; frame++) {
        advance_to(sim, frame * 0.05);
        EXPECT_NEAR(angle_of(sim), PI / 6, 0.02);
    }
    spume_destroy(sim);
}

static void the_host_moves_a_body_only_along_its_joint(void **state) {
    spume_sim *sim = variant_create(state, DRY BLOCK("density: 800, hinge: {" AXLE("0.4") "}"));
    spume_pose pose = pose_of(sim, 0);
    pose.position[X] = 0.7;
    pose.position[Z] = 0.8;
    EXPECT_OK(spume_move_solid(sim, 0, &pose, 0.1, &error));
    advance_to(sim, 0.1);
    EXPECT_NEAR(angle_of(sim), PI / 4, 0.01);
    pose = pose_of(sim, 0);
    EXPECT_NEAR(hypot(pose.position[X] - 0.4, pose.position[Z] - 0.5), 0.1, 1e-4);
    spume_destroy(sim);
}

int main(int count, char **arguments) {
    variant_choose(count, arguments);
    const struct CMUnitTest tests[] = {
        WITH_ACCURATE_METHODS(a_spring_rings_at_its_period),
        WITH_ACCURATE_METHODS(a_drive_works_against_a_damper_up_to_a_limit),
        WITH_BOTH_SCHEMES(a_torque_turns_the_inertia_that_is_given),
        WITH_ACCURATE_METHODS(a_body_hangs_from_its_own_centre_of_mass),
        WITH_ACCURATE_METHODS(a_hinge_stops_at_its_limit),
        WITH_BOTH_SCHEMES(a_light_flap_rights_itself_calmly),
        WITH_ACCURATE_METHODS(a_light_flap_rests_against_its_limit),
        WITH_ACCURATE_METHODS(the_host_moves_a_body_only_along_its_joint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
