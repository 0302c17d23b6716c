/* Taps and pistons where the liquid has no way out, and drains that give it one. */
#include "harness/files.h"
#include "harness/measure.h"
#include "harness/variant.h"

#define TANK "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [0.4, <0.12,> 0.2]}\n"
#define TAP "emitters: [{position: [0.1, <0.06,> 0.17], radius: 0.04, rate: %g}]\n"
#define RATE (variant.dimensions == 3 ? 0.007 : 0.06) /* that fills the tank in 1.4 s */
#define WHOLE_TANK (variant.dimensions == 3 ? 1200 : 200)

static void a_full_tank_holds_its_tap_back(void **state) {
    spume_sim *sim = variant_create(state, TANK TAP, RATE);
    advance_to(sim, 1.2);
    assert_string_equal(variant.warnings, "");
    EXPECT_BETWEEN((double)advance_to(sim, 1.8).particles / WHOLE_TANK, 0.99, 1);
    assert_non_null(strstr(variant.warnings, "pours less than its rate"));
    spume_destroy(sim);
}

/* The liquid beyond the wall is none of its business. It goes on once a gate lets it. */
static void so_does_a_full_compartment(void **state) {
    const char *table = VARIANT_FILE("gate.csv");
    write_text(table, "time,z\n0,0\n1,0\n1.2,0.3\n");
    spume_sim *sim = variant_create(
        state,
        TANK TAP
        "fluid: [box: {min: [0.22, <0,> 0], max: [0.4, <0.12,> 0.06]}]\n"
        "solids: [{box: {min: [0.2, <-1,> 0], max: [0.22, <1,> 0.2]}, motion: {table: %s}}]",
        RATE, table);
    EXPECT_BETWEEN((double)advance_to(sim, 1).emitted / WHOLE_TANK, 0.49, 0.5);
    EXPECT_BETWEEN((double)advance_to(sim, 1.4).emitted / WHOLE_TANK, 0.65, 0.85);
    spume_destroy(sim);
}

static void a_drain_keeps_it_running(void **state) {
    spume_sim *sim = variant_create(
        state, TANK TAP "drains: [box: {min: [0.36, <0,> 0.16], max: [0.4, <0.12,> 0.2]}]", RATE);
    double cell = pow(0.02, variant.dimensions);
    EXPECT_PERCENT((double)advance_to(sim, 2).emitted * cell, 2 * RATE, 5);
    spume_destroy(sim);
}

static void a_crushing_piston_is_named(void **state) {
    spume_sim *sim = variant_create(
        state, TANK "fluid: [box: {min: [0.1, <0,> 0], max: [0.4, <0.12,> 0.2]}]\n"
                    "solids: [{name: ram, box: {min: [-0.3, <-1,> -1], max: [0.1, <1,> 1]}, "
                    "motion: {sway: [0.1, <0,> 0], period: 6}}]");
    EXPECT_FAILURE(spume_advance_to(sim, 1, &error), SPUME_ERROR_UNSTABLE, "'ram' is crushing");
    EXPECT_BETWEEN(state_of(sim).time, 0, 0.15); /* by which it has taken a twentieth of the room */
    spume_destroy(sim);
}

static void a_paddle_in_a_full_tank_is_no_piston(void **state) {
    spume_sim *sim = variant_create(
        state, TANK "fluid: [box: {min: [0, <0,> 0], max: [0.4, <0.12,> 0.2]}]\n"
                    "solids: [{box: {min: [0.18, <0,> 0.06], max: [0.22, <0.12,> 0.14]}, "
                    "motion: {sway: [0.05, <0,> 0], period: 1}}]");
    advance_to(sim, 0.5);
    spume_destroy(sim);
}

static void a_thin_drain_misses_nothing(void **state) {
    spume_sim *sim = variant_create(
        state,
        "spacing: 0.02\ntank: {min: [0, <0,> 0], max: [0.4, <0.12,> 2]}\n"
        "fluid: [{box: {min: [0.1, <0,> 1], max: [0.3, <0.12,> 1.2]}, velocity: [0, <0,> -5]}]\n"
        "drains: [box: {min: [0, <0,> 0.5], max: [0.4, <0.12,> 0.501]}]");
    assert_int_equal(advance_to(sim, 0.15).particles, 0);
    spume_destroy(sim);
}

int main(int count, char **arguments) {
    variant_choose(count, arguments);
    const struct CMUnitTest tests[] = {
        WITH_BOTH_SCHEMES(a_full_tank_holds_its_tap_back),
        WITH_ACCURATE_METHODS(so_does_a_full_compartment),
        WITH_METHOD(a_drain_keeps_it_running, "dfsph"),
        WITH_BOTH_SCHEMES(a_crushing_piston_is_named),
        WITH_ACCURATE_METHODS(a_paddle_in_a_full_tank_is_no_piston),
        WITH_BOTH_SCHEMES(a_thin_drain_misses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
