/* Liquid that passes through the tank: joined ends, inlets, outlets, and taps that follow tables.
 */
#include "api/sim.h"
#include "harness/measure.h"
#include "harness/variant.h"

#define WIDTH (variant.dimensions == 3 ? 0.1 : 1)
#define CHANNEL                                                                                    \
    "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [0.8, <0.1,> 0.3]}\n"                            \
    "fluid: [{box: {min: [0, <0,> 0], max: [0.8, <0.1,> 0.16]}, velocity: [0.4, <0,> 0]}]\n"       \
    "inlets: [{face: min_x, velocity: 0.4, level: 0.16}]\n"                                        \
    "outlets: [{face: max_x, level: 0.16}]\n"

static double volume_of(const spume_sim *sim, uint64_t particles) {
    return (double)particles * pow(settings_of(sim).spacing, variant.dimensions);
}

static void a_channel_keeps_its_level_and_counts_its_volume(void **state) {
    spume_sim *sim =
        variant_create(state, CHANNEL "probes: [level: [0.45<, 0.05>], "
                                      "flow: {min: [0.45, <0,> 0], max: [0.45, <0.1,> 0.3]}, "
                                      "volume: {min: [0.2, <0,> 0], max: [0.6, <0.1,> 0.3]}, "
                                      "velocity: [0.45, <0.05,> 0.08]]");
    uint64_t start = state_of(sim).particles;
    double means[MOST_COLUMNS];
    mean_probes(sim, 1, 3, means);
    EXPECT_NEAR(means[1], 0.16, 0.01);
    EXPECT_PERCENT(means[2], 0.4 * 0.16 * WIDTH, 3);
    EXPECT_PERCENT(means[3], 0.4 * 0.16 * WIDTH, 4);
    EXPECT_PERCENT(means[4], 0.4, strstr(method_of(state), "fast") ? 15 : 4);
    spume_state end = state_of(sim);
    assert_int_equal(end.particles, start + end.emitted - end.drained);
    /* Layers are counted as they begin. */
    EXPECT_NEAR(volume_of(sim, end.emitted), 3 * 0.4 * 0.16 * WIDTH, 1.01 * 0.02 * 0.16 * WIDTH);
    assert_string_equal(variant.warnings, "");
    spume_destroy(sim);
}

static void an_inlet_never_runs_out_of_ids(void **state) {
    spume_sim *sim = variant_create(state, CHANNEL);
    sim->engine->state.progress.next_id = UINT32_MAX - 100;
    spume_state end = advance_to(sim, 1);
    assert_true(end.emitted > 100);
    assert_true(sim->engine->state.progress.next_id < 2 * end.particles);
    uint32_t *ids = (uint32_t *)field_of(sim, SPUME_FIELD_ID);
    for (size_t i = 1; i < end.particles; i++)
        assert_true(ids[i - 1] < ids[i]);
    free(ids);
    spume_destroy(sim);
}

static void a_free_outlet_empties_the_tank(void **state) {
    spume_sim *sim =
        variant_create(state, "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [0.3, <0.1,> 0.3]}\n"
                              "fluid: [box: {min: [0, <0,> 0], max: [0.3, <0.1,> 0.2]}]\n"
                              "outlets: [face: min_x]");
    double start = (double)state_of(sim).particles;
    EXPECT_BETWEEN((double)advance_to(sim, 1).particles / start, 0, 0.2);
    spume_destroy(sim);
}

/* A column that collapses across the joint does as one in the middle does. */
static void joined_ends_leave_no_seam(void **state) {
    double energies[2], heights[2];
    for (int k = 0; k < 2; k++) {
        spume_sim *sim = variant_create(
            state,
            "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [0.8, <0.1,> 0.4], periodic: [x<, y>]}\n"
            "fluid: [{box: {min: [%g, <0,> 0.02], max: [%g, <0.1,> 0.2]}, velocity: [1, <0.3,> "
            "0]}]",
            0.2 + 0.38 * k, 0.4 + 0.38 * k);
        uint64_t count = state_of(sim).particles;
        assert_int_equal(advance_to(sim, 0.15).particles, count);
        EXPECT_NEAR(velocity_of(sim, X), 1, 0.002);
        EXPECT_BETWEEN(reach_of(sim, X), 0, 0.811);
        energies[k] = kinetic_energy_of(sim);
        heights[k] = centre_of(sim, Z);
        spume_destroy(sim);
    }
    EXPECT_PERCENT(energies[1], energies[0], 0.5);
    EXPECT_PERCENT(heights[1], heights[0], 0.5);
}

#define RING                                                                                       \
    "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [0.6, <0.16,> 0.4], periodic: [x]}\n"            \
    "fluid: [{box: {min: [0, <0,> 0], max: [0.6, <0.16,> 0.16]}, velocity: [1, <0,> 0]}]\n"
#define RAFT "box: {min: [0.4, <0.04,> 0.1], max: [0.56, <0.12,> 0.22]}"

static void bodies_go_round_and_round(void **state) {
    const char *const keys[] = {"density: 500, velocity: [1, <0,> 0]",
                                "density: 500, velocity: [1, <0,> 0], slide: {axis: [1, <0,> 0]}",
                                "motion: {table: \"time,x\\n0,0\\n2,2\\n\"}"};
    for (size_t k = 0; k < sizeof keys / sizeof *keys; k++) {
        spume_sim *sim = variant_create(
            state, RING "solids: [{" RAFT ", %s}]\nprobes: [force: solid0]", keys[k]);
        double means[MOST_COLUMNS];
        mean_probes(sim, 1, 1.5, means);
        EXPECT_NEAR(pose_of(sim, 0).position[X], 0.48 + 1.5 - 1.8, 0.02);
        EXPECT_PERCENT(means[1 + Z],
                       1000 * GRAVITY * 0.16 * 0.06 * (variant.dimensions == 3 ? 0.08 : 1), 10);
        EXPECT_PERCENT(velocity_of(sim, X), 1, 1);
        assert_string_equal(variant.warnings, "");
        spume_destroy(sim);
    }
}

static void bodies_meet_across_the_joint(void **state) {
    spume_sim *sim =
        variant_create(state, RING "solids: [{" RAFT ", density: 500, velocity: [1, <0,> 0]},"
                                   "{box: {min: [0, <0,> 0.16], max: [0.04, <0.16,> 0.4]}}]");
    advance_to(sim, 0.1);
    EXPECT_BETWEEN(pose_of(sim, 0).position[X], 0.5, 0.55);
    spume_destroy(sim);
}

static void an_inlet_starts_gently_in_a_dry_tank(void **state) {
    spume_sim *sim =
        variant_create(state, "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [1, <0.1,> 0.4]}\n"
                              "inlets: [{face: max_x, velocity: 0.5, level: 0.1}]");
    for (int k = 1; k <= 15; k++)
        EXPECT_BETWEEN(advance_to(sim, 0.01 * k).max_speed, 0, 2);
    EXPECT_BETWEEN(state_of(sim).compression, 0, 0.01);
    spume_destroy(sim);
}

static void a_new_spacing_loses_nothing_at_an_inlet(void **state) {
    spume_sim *sim =
        variant_create(state, "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [0.6, <0.1,> 0.4]}\n"
                              "fluid: [box: {min: [0, <0,> 0], max: [0.6, <0.1,> 0.16]}]\n"
                              "inlets: [{face: min_x, velocity: 0.4, level: 0.16, stop: 0.5}]");
    advance_to(sim, 0.21);
    EXPECT_OK(spume_set(sim, "spacing", "0.016", &error));
    spume_state end = advance_to(sim, 0.6);
    EXPECT_PERCENT(volume_of(sim, end.particles), 0.8 * 0.16 * WIDTH, 1.2);
    assert_int_equal(end.drained, 0);
    spume_destroy(sim);
}

/* Stokes's layer takes 2 U sqrt(nu t / pi) of momentum. */
static void a_solid_has_its_own_slip(void **state) {
    for (int sticks = 0; sticks < 2; sticks++) {
        spume_sim *sim = variant_create(
            state,
            "spacing: 0.01\nmaterial: {viscosity: 0.002}\n"
            "tank: {min: [0, <0,> 0], max: [0.1, <0.06,> 0.2], periodic: [x<, y>], walls: %s}\n"
            "solids: [{box: {min: [-1, <-1,> -1], max: [1, <1,> 0.03]}, walls: %s}]\n"
            "fluid: [{box: {min: [0, <0,> 0.03], max: [0.1, <0.06,> 0.13]}, "
            "velocity: [0.2, <0,> 0]}]",
            sticks ? "free-slip" : "no-slip", sticks ? "no-slip" : "free-slip");
        advance_to(sim, 0.3);
        EXPECT_PERCENT(velocity_of(sim, X), 0.2 * (1 - sticks * 2 * sqrt(0.002 * 0.3 / PI) / 0.1),
                       4);
        spume_destroy(sim);
    }
}

static void a_tap_follows_its_table_and_its_motion(void **state) {
    double peak = variant.dimensions == 3 ? 0.01 : 0.16;
    spume_sim *sim = variant_create(
        state,
        "spacing: 0.02\ngravity: [0, <0,> 0]\ntank: {min: [0, <0,> 0], max: [1, <0.2,> 2]}\n"
        "emitters: [{position: [0.2, <0.1,> 1.8], radius: 0.04, "
        "rate: {table: \"time,rate\\n0,%g\\n0.2,%g\\n0.4,0\\n\"}, "
        "motion: {table: \"time,x\\n0,0\\n1,0.5\\n\"}}]",
        peak, peak / 2);
    spume_state end = advance_to(sim, 0.5);
    EXPECT_PERCENT(volume_of(sim, end.emitted), peak * 0.2, 5);
    EXPECT_NEAR(velocity_of(sim, X), 0.5, 0.02);
    EXPECT_NEAR(centre_of(sim, X), 0.45, 0.01);
    spume_destroy(sim);
}

static void a_tank_that_falls_leaves_its_liquid_weightless(void **state) {
    spume_sim *sim =
        variant_create(state, "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [1, <0.2,> 1], "
                              "acceleration: {table: \"time,ax,az [g]\\n0,0,-1\\n1,-6,-1\\n\"}}\n"
                              "fluid: [box: {min: [0.2, <0.06,> 0.4], max: [0.3, <0.14,> 0.5]}]");
    advance_to(sim, 0.4);
    EXPECT_PERCENT(velocity_of(sim, X), 6 * 0.4 * 0.4 / 2, 2);
    EXPECT_NEAR(centre_of(sim, Z), 0.45, 0.001);
    EXPECT_NEAR(pose_of(sim, SPUME_TANK).position[X], 0.5, 0);
    spume_destroy(sim);
}

int main(int count, char **arguments) {
    variant_choose(count, arguments);
    const struct CMUnitTest tests[] = {
        WITH_BOTH_SCHEMES(a_channel_keeps_its_level_and_counts_its_volume),
        WITH_METHOD(an_inlet_never_runs_out_of_ids, "dfsph"),
        WITH_ACCURATE_METHODS(a_free_outlet_empties_the_tank),
        WITH_BOTH_SCHEMES(joined_ends_leave_no_seam),
        WITH_METHOD(bodies_go_round_and_round, "dfsph"),
        WITH_METHOD(bodies_meet_across_the_joint, "wcsph"),
        WITH_ACCURATE_METHODS(an_inlet_starts_gently_in_a_dry_tank),
        WITH_METHOD(a_new_spacing_loses_nothing_at_an_inlet, "dfsph"),
        WITH_ACCURATE_METHODS(a_solid_has_its_own_slip),
        WITH_BOTH_SCHEMES(a_tap_follows_its_table_and_its_motion),
        WITH_ACCURATE_METHODS(a_tank_that_falls_leaves_its_liquid_weightless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
