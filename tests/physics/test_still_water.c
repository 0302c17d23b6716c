/* Water at rest, what probes read in it, and small waves on it. */
#include "physics/flow.h"

#define DEPTH 0.3
#define WEIGHT (1000 * GRAVITY)

static Flow *open_pool(const char *method, const char *key, const char *value) {
    return FLOW("sloshing", "solver", "{}", "solver.method", method, "fluid",
                "[{box: {min: [0, 0], max: [1, 0.3]}}]", "solids",
                "[{name: disc, sphere: {center: [0.6, 0.14], radius: 0.08}}]", "probes",
                ("[{name: floor, pressure: [0.3, 0]}, {name: wall, pressure: [0, 0.15]},"
                 " {name: corner, pressure: [0, 0]}, {name: side, pressure: [0.52, 0.14]},"
                 " {name: dry, pressure: [0, 0.35]}, {name: depth, height: [0.3]},"
                 " {name: disc, force: disc}]"),
                key, value);
}

enum { FLOOR = 1, WALL, CORNER, ON_DISC, DRY, HEIGHT, FORCE };

static double pressure_gradient(const Flow *flow) {
    double centre = flow_centre(flow, Z);
    double product = 0;
    double square = 0;
    for (size_t i = 0; i < flow->count; i++) {
        product += flow->pressure[i] * (flow->position[i][Z] - centre);
        square += pow(flow->position[i][Z] - centre, 2);
    }
    return product / square;
}

static double first_layer_height(const Flow *flow) {
    double sum = 0;
    int count = 0;
    for (size_t i = 0; i < flow->count; i++)
        if (flow->position[i][Z] < flow->settings.spacing) {
            sum += flow->position[i][Z];
            count++;
        }
    return sum / count;
}

static void expect_stillness(Flow *flow) {
    double spacing = flow->settings.spacing;
    flow_advance(flow, 2);
    EXPECT_BETWEEN(sqrt(2 * flow_kinetic_energy(flow) / (GRAVITY * DEPTH)), 0, 0.02);
    EXPECT_BETWEEN((flow_reach(flow, Z) - DEPTH) / spacing, -0.5, 0.5);
    EXPECT_BETWEEN(first_layer_height(flow) / spacing, 0.25, 0.75);
}

static void expect_hydrostatics(Flow *flow) {
    expect_stillness(flow);
    EXPECT_PERCENT(pressure_gradient(flow), -WEIGHT, 7);

    double probes[MOST_COLUMNS];
    flow_mean_probes(flow, 1.5, 2, probes);
    EXPECT_PERCENT(probes[FLOOR], WEIGHT * DEPTH, 5);
    EXPECT_PERCENT(probes[CORNER], WEIGHT * DEPTH, 5);
    EXPECT_PERCENT(probes[WALL], WEIGHT * 0.15, 5);
    EXPECT_PERCENT(probes[ON_DISC], WEIGHT * 0.16, 5);
    EXPECT_BETWEEN(probes[DRY], 0, 0);
    EXPECT_PERCENT(probes[HEIGHT], DEPTH, 2);
    EXPECT_PERCENT(probes[FORCE + Z], WEIGHT * HALF_TURN * 0.08 * 0.08, 5);
    flow_close(flow);
}

static void water_stays_still(void **method) {
    expect_hydrostatics(open_pool(*method, "tank.walls", "free-slip"));
}

static void water_stays_still_as_radii_adapt(void **method) {
    expect_hydrostatics(open_pool(*method, "solver.adaptive_radius", "true"));
}

static void water_stays_still_with_continuity_density(void **state) {
    (void)state;
    Flow *flow = open_pool("wcsph", "solver.density", "continuity");
    expect_stillness(flow);
    flow_close(flow);
}

static void negligible_tension_leaves_water_still(void **state) {
    (void)state;
    Flow *flow = open_pool("wcsph", "material.surface_tension", "0.0728");
    expect_stillness(flow);
    flow_close(flow);
}

static double offset_from_the_middle(const Flow *flow) {
    return flow_centre(flow, X) - 0.5;
}

static void the_first_mode_has_its_period(void **method) {
    Flow *flow = FLOW("sloshing", "solver.method", *method);
    double period = 2 * HALF_TURN / sqrt(GRAVITY * HALF_TURN * tanh(HALF_TURN * 0.5));
    EXPECT_PERCENT(flow_period(flow, offset_from_the_middle, period), period, 3);
    flow_close(flow);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_EACH_METHOD(water_stays_still),
        WITH_METHOD(water_stays_still_as_radii_adapt, "wcsph"),
        WITH_METHOD(water_stays_still_as_radii_adapt, "dfsph"),
        cmocka_unit_test(water_stays_still_with_continuity_density),
        cmocka_unit_test(negligible_tension_leaves_water_still),
        WITH_METHOD(the_first_mode_has_its_period, "wcsph"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
