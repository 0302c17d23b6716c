/* A probe's rows and peaks hide nothing. */
#include "harness/files.h"
#include "harness/measure.h"
#include "harness/variant.h"

static double mass_of(const spume_sim *sim) {
    return settings_of(sim).particle_mass * (double)state_of(sim).particles;
}

/* Of the rows that wait, for a scene with one force probe. */
static double impulse_of(spume_sim *sim, int axis, double rate) {
    double row[4], sum = 0;
    while (spume_take_samples(sim, row, 1))
        sum += row[0] > 0 ? row[1 + axis] / rate : 0;
    return sum;
}

/* A slab lands within a row's time. The rows still add up to the momentum that it has lost. */
static void rows_add_up_to_an_impact(void **state) {
    spume_sim *sim =
        variant_create(state, "spacing: 0.01\ntank: {min: [0, <0,> 0], max: [0.3, <0.1,> 0.3]}\n"
                              "fluid: [box: {min: [0.05, <0,> 0.1], max: [0.25, <0.1,> 0.15]}]\n"
                              "probes: [force: tank]\noutput: {probe_rate: 10}");
    advance_to(sim, 0.2);
    double lost = mass_of(sim) * (GRAVITY * 0.2 + velocity_of(sim, Z));
    EXPECT_PERCENT(-impulse_of(sim, Z, 10), lost, 5);
    spume_peak peak;
    spume_get_peak(sim, 1 + Z, &peak, sizeof peak);
    EXPECT_NEAR(peak.min_time, sqrt(2 * 0.1 / GRAVITY), 0.01);
    assert_true(-peak.min > 5 * lost * 10);
    spume_destroy(sim);
}

static void and_to_the_push_of_a_tank_that_accelerates(void **state) {
    const char *table = VARIANT_FILE("accelerating.csv");
    write_text(table, "time,x\n0,0\n0.2,0.08\n0.4,0.32\n0.6,0.72\n0.8,1.28\n1,2\n");
    spume_sim *sim = variant_create(
        state,
        "spacing: 0.025\ntank: {min: [0, <0,> 0], max: [0.5, <0.1,> 0.6], motion: {table: %s}}\n"
        "fluid: [box: {min: [0, <0,> 0], max: [0.5, <0.1,> 0.2]}]\nprobes: [force: tank]",
        table);
    advance_to(sim, 0.8);
    EXPECT_PERCENT(-impulse_of(sim, X, 200), mass_of(sim) * velocity_of(sim, X), 2);
    spume_destroy(sim);
}

static void a_depth_is_right_on_a_solids_face(void **state) {
    spume_sim *sim = variant_create(
        state, "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [0.4, <0.1,> 0.3]}\n"
               "fluid: [box: {min: [0, <0,> 0], max: [0.2, <0.1,> 0.2]}]\n"
               "solids: [box: {min: [0.2, <-1,> 0], max: [0.22, <1,> 0.3]}]\n"
               "probes: [height: [0.2<, 0.05>], height: [0.19<, 0.05>], height: [0<, 0.05>], "
               "height: [0.22<, 0.05>]]");
    double means[MOST_COLUMNS];
    mean_probes(sim, 0.1, 0.2, means);
    for (int column = 1; column <= 3; column++)
        EXPECT_PERCENT(means[column], 0.2, strstr(method_of(state), "fast") ? 5 : 2);
    EXPECT_NEAR(means[4], 0, 0.002);
    spume_destroy(sim);
}

static void no_row_is_dropped(void **state) {
    spume_sim *sim = variant_create(
        state, "spacing: 0.05\ntank: {min: [0, <0,> 0], max: [0.2, <0.1,> 0.3]}\n"
               "fluid: [box: {min: [0, <0,> 0], max: [0.2, <0.1,> 0.1]}]\n"
               "probes: [pressure: [0.1, <0.05,> 0]]\noutput: {probe_rate: 1000000}");
    advance_to(sim, 0.3);
    double row[2];
    size_t count = 0;
    for (; spume_take_samples(sim, row, 1); count++)
        EXPECT_NEAR(row[0], 1e-6 * (double)count, 1e-9);
    assert_in_range(count, 300001, 300010);
    spume_destroy(sim);
}

/* Some of it rests on particles that are wedged in the creases. */
static void a_vessel_bears_the_whole_weight(void **state) {
    spume_sim *sim = variant_create(
        state, "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [0.6, <0.12,> 0.4]}\n"
               "solids: [polygon: {points: [[0.1, 0], [0.5, 0], [0.5, 0.3], [0.44, 0.3], "
               "[0.44, 0.06], [0.16, 0.06], [0.16, 0.3], [0.1, 0.3]]}]\n"
               "fluid: [fill: {from: [0.3, <0.06,> 0.1], level: 0.26}]\nprobes: [force: solid0]");
    double means[MOST_COLUMNS];
    mean_probes(sim, 0.3, 0.8, means);
    double mass = 1000 * (double)state_of(sim).particles * pow(0.02, variant.dimensions);
    EXPECT_PERCENT(-means[1 + Z], mass * GRAVITY, 0.5);
    spume_destroy(sim);
}

int main(int count, char **arguments) {
    variant_choose(count, arguments);
    const struct CMUnitTest tests[] = {
        WITH_ACCURATE_METHODS(a_vessel_bears_the_whole_weight),
        WITH_ACCURATE_METHODS(rows_add_up_to_an_impact),
        WITH_ACCURATE_METHODS(and_to_the_push_of_a_tank_that_accelerates),
        WITH_METHOD(a_depth_is_right_on_a_solids_face, "wcsph"),
        WITH_METHOD(a_depth_is_right_on_a_solids_face, "dfsph, scheme: fast"),
        WITH_METHOD(no_row_is_dropped, "dfsph"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
