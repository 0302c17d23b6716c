/* Small versions, in 2D, of the cases in which a liquid must not be a paste. With the argument
 * `gpu`, they run on that backend. */
#include "base/vector.h"
#include "harness/measure.h"
#include "harness/variant.h"

#define TANK(length, height) "tank: {min: [0, 0], max: [" #length ", " #height "]}\n"
#define POOL(depth) "fluid: [box: {min: [0, 0], max: [9, " #depth "]}]\n"
#define WATCH_BODY "probes: [position: solid0, force: solid0]\n"

enum { BODY_Z = 3, FORCE_X, FORCE_Z = 6 };

static double top_speed_until(spume_sim *sim, double end) {
    double top = 0;
    for (int frame = 1; frame <= 30 * end; frame++)
        top = fmax(top, advance_to(sim, frame / 30.0).max_speed);
    return top;
}

static void a_standing_wave_keeps_its_period_and_height(void **state) {
    spume_sim *sim = variant_create(
        state, "spacing: 0.03\n" TANK(0.72, 0.5) "fluid:\n"
                                                 "- box: {min: [0, 0], max: [0.24, 0.39]}\n"
                                                 "- box: {min: [0.24, 0], max: [0.48, 0.36]}\n"
                                                 "- box: {min: [0.48, 0], max: [0.72, 0.33]}");
    double period = 2 * PI / sqrt(9.81 * PI / 0.72 * tanh(PI / 2));
    Vec swings[2] = {0};
    for (int sample = 0; sample < 48; sample++) {
        double phase = 2 * PI * sample / 16;
        advance_to(sim, period * sample / 16);
        if (sample / 16 != 1)
            swings[sample / 32] = vec_add_scaled(
                swings[sample / 32], vec(cos(phase), sin(phase), 0), centre_of(sim, X) - 0.36);
    }
    double lag = atan2(vec_cross(swings[0], swings[1]).z, vec_dot(swings[0], swings[1]));
    EXPECT_NEAR(lag / (4 * PI), 0, 0.01);
    EXPECT_NEAR(sqrt(vec_length(swings[1]) / vec_length(swings[0])), 0.98, 0.02);
    spume_destroy(sim);
}

static void waves_travel_down_a_flume(void **state) {
    spume_sim *sim =
        variant_create(state, "spacing: 0.025\ntank: {min: [-0.1, 0], max: [3.5, 0.45]}\n" POOL(
                                  0.25) "solids: [{box: {min: [-0.2, -0.1], max: [0, 0.6]},"
                                        " motion: {sway: [0.025, 0], period: 1}}]\n"
                                        "probes: [height: [0.65], height: [1.95]]");
    advance_to(sim, 5);
    Vec waves[2] = {0};
    for (double row[3]; spume_take_samples(sim, row, 1);)
        for (int k = 0; k < 2 && row[0] > 4.001; k++)
            waves[k] = vec_add_scaled(waves[k], vec(cos(2 * PI * row[0]), sin(2 * PI * row[0]), 0),
                                      row[1 + k] / 50);
    EXPECT_NEAR(vec_length(waves[0]) / 0.058, 1, 0.12); /* Biesel's height */
    EXPECT_NEAR(vec_length(waves[1]) / vec_length(waves[0]), 1, 0.12);
    spume_destroy(sim);
}

static void a_disc_a_tenth_denser_than_water_sinks(void **state) {
    spume_sim *sim =
        variant_create(state, "spacing: 0.02\n" TANK(0.4, 0.5) POOL(0.4) WATCH_BODY
                       "solids: [{sphere: {center: [0.2, 0.24], radius: 0.08}, density: 1100}]");
    double means[MOST_COLUMNS];
    mean_probes(sim, 2.3, 2.5, means);
    EXPECT_NEAR(means[BODY_Z], 0.08, 0.02);
    spume_destroy(sim);
}

static void a_slow_disc_has_little_drag(void **state) {
    spume_sim *sim =
        variant_create(state, "spacing: 0.025\n" TANK(0.9, 0.7) POOL(0.6) WATCH_BODY
                       "solids: [{sphere: {center: [0.3, 0.3], radius: 0.1},"
                       " motion: {spin: -0.0573, pivot: [0.3, -99.7]}}]"); /* 0.1 m/s */
    double means[MOST_COLUMNS];
    mean_probes(sim, 1, 2.5, means);
    EXPECT_NEAR(-means[FORCE_X], 5, 5);
    spume_destroy(sim);
}

static void joined_vessels_level_out(void **state) {
    spume_sim *sim = variant_create(
        state,
        "spacing: 0.02\n" TANK(0.4, 0.5) "solids: [box: {min: [0.16, 0.04], max: [0.24, 1]}]\n"
                                         "fluid: [box: {min: [0, 0], max: [0.16, 0.4]}, box: {min: "
                                         "[0.24, 0], max: [0.4, 0.2]}]\n"
                                         "probes: [height: [0.08], height: [0.32]]");
    double means[MOST_COLUMNS];
    mean_probes(sim, 3, 4.5, means);
    EXPECT_NEAR(means[1], means[2], 0.01);
    spume_destroy(sim);
}

static void a_box_has_archimedes_force_wherever_it_lies(void **state) {
    for (int quarter = 0; quarter < 4; quarter++) {
        spume_sim *sim = variant_create(
            state,
            "spacing: 0.02\n" TANK(0.3, 0.4) POOL(0.28) WATCH_BODY
            "solids: [{box: {min: [0.1, 0.08], max: [0.2, 0.18]}, position: [%g, %g]}]",
            0.005 * quarter, 0.005 * quarter);
        EXPECT_NEAR(top_speed_until(sim, 0.4), 0, 0.2);
        double means[MOST_COLUMNS];
        mean_probes(sim, 0.2, 0.6, means);
        EXPECT_NEAR(means[FORCE_Z] / 98.1, 1, 0.05);
        spume_destroy(sim);
    }
}

static void a_crate_floats_up_from_the_floor(void **state) {
    for (int in_corner = 0; in_corner < 2; in_corner++) {
        spume_sim *sim = variant_create(
            state,
            "spacing: 0.02\n" TANK(0.4, 0.5) POOL(0.3) WATCH_BODY
            "solids: [{box: {min: [0, 0], max: [0.2, 0.1]}, position: [%g, 0], density: 400}]",
            in_corner ? 0 : 0.1);
        double means[MOST_COLUMNS];
        mean_probes(sim, 3, 4, means); /* from the corner, it first tumbles in its own eddy */
        EXPECT_NEAR(means[BODY_Z], 0.28, 0.02);
        spume_destroy(sim);
    }
}

/* A light body, which friction would throw about if it had no inertia but its own. */
static void a_disc_rises_through_thick_liquid_at_faxens_speed(void **state) {
    spume_sim *sim = variant_create(
        state, "spacing: 0.015\nmaterial: {viscosity: 0.02}\n" TANK(0.36, 0.7) POOL(0.66) WATCH_BODY
        "solids: [{sphere: {center: [0.18, 0.25], radius: 0.045}, density: 100}]");
    advance_to(sim, 0.5);
    double start = pose_of(sim, 0).position[Z];
    advance_to(sim, 1.1);
    double faxen = 0.9 * 9.81 * 0.09 * 0.09 / 16 * 0.5721 / 0.02;
    EXPECT_NEAR((pose_of(sim, 0).position[Z] - start) / 0.6 / faxen, 1, 0.15);
    spume_destroy(sim);
}

static void a_tap_fills_a_column_calmly_from_below(void **state) {
    spume_sim *sim = variant_create(
        state,
        "spacing: 0.01\n" TANK(
            0.1,
            0.5) "probes: [height: [0.05]]\n"
                 "emitters: [{position: [0.05, 0], direction: [0, 1], radius: 0.04, rate: 0.016}]");
    EXPECT_NEAR(top_speed_until(sim, 1.5), 0, 1);
    double means[MOST_COLUMNS];
    mean_probes(sim, 1.5, 1.6, means);
    EXPECT_NEAR(means[1], 0.16 * 1.55, 0.01);
    spume_destroy(sim);
}

static void a_slow_tap_pours_an_unbroken_stream(void **state) {
    spume_sim *sim = variant_create(
        state, "spacing: 0.01\n" TANK(
                   0.6, 0.6) "emitters: [{position: [0.3, 0.5], radius: 0.02, rate: 0.02}]");
    advance_to(sim, 0.4);
    size_t count = state_of(sim).particles;
    Triple *positions = positions_of(sim);
    for (int level = 20; level < 100; level++) {
        double nearest = INFINITY;
        for (size_t i = 0; i < count; i++)
            nearest = fmin(nearest, fabs(positions[i][Z] - 0.005 * level));
        EXPECT_NEAR(nearest, 0, 0.01);
    }
    free(positions);
    spume_destroy(sim);
}

static void honey_sticks_unless_it_is_told_to_slip(void **state) {
    for (int slips = 0; slips < 2; slips++) {
        spume_sim *sim = variant_create(state,
                                        "spacing: 0.01\ntank: {min: [0, 0], max: [1, 0.3]%s}\n"
                                        "material: {viscosity: 0.01}\n"
                                        "fluid: [box: {min: [0, 0], max: [0.15, 0.2]}]",
                                        slips ? ", walls: free-slip" : "");
        advance_to(sim, 0.5);
        EXPECT_NEAR(centre_of(sim, X), slips ? 0.42 : 0.21, slips ? 0.08 : 0.03);
        spume_destroy(sim);
    }
}

static void pressure_is_steady_at_any_frame_rate(void **state) {
    for (int fps = 5; fps <= 1125; fps *= 15) {
        spume_sim *sim = variant_create(state,
                                        "spacing: 0.02\noutput: {fps: %d}\n" TANK(0.2, 0.6)
                                            POOL(0.4) "probes: [pressure: [0.1, 0]]",
                                        fps);
        advance_to(sim, 0.4);
        for (double row[2]; spume_take_samples(sim, row, 1);)
            EXPECT_NEAR(row[1] / 3924, 1, 0.05);
        spume_destroy(sim);
    }
}

static void a_hundred_layers_are_held(void **state) {
    spume_sim *sim = variant_create(state, "spacing: 0.01\n" TANK(0.06, 1.2) POOL(1));
    EXPECT_NEAR(advance_to(sim, 0.3).peak_compression, 0, 0.003);
    spume_destroy(sim);
}

int main(int count, char **arguments) {
    variant_choose(count, arguments);
    const struct CMUnitTest tests[] = {
        WITH_ACCURATE_METHODS(a_standing_wave_keeps_its_period_and_height),
        WITH_ACCURATE_METHODS(waves_travel_down_a_flume),
        WITH_ACCURATE_METHODS(a_disc_a_tenth_denser_than_water_sinks),
        WITH_ACCURATE_METHODS(a_slow_disc_has_little_drag),
        WITH_ACCURATE_METHODS(joined_vessels_level_out),
        WITH_ACCURATE_METHODS(a_box_has_archimedes_force_wherever_it_lies),
        WITH_ACCURATE_METHODS(a_crate_floats_up_from_the_floor),
        WITH_ACCURATE_METHODS(a_disc_rises_through_thick_liquid_at_faxens_speed),
        WITH_ACCURATE_METHODS(a_tap_fills_a_column_calmly_from_below),
        WITH_ACCURATE_METHODS(a_slow_tap_pours_an_unbroken_stream),
        WITH_ACCURATE_METHODS(honey_sticks_unless_it_is_told_to_slip),
        WITH_ACCURATE_METHODS(pressure_is_steady_at_any_frame_rate),
        WITH_METHOD(a_hundred_layers_are_held, "pcisph"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
