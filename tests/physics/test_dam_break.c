/* Violent flows keep their energy, their volume and their momentum, at any size. */
#include "physics/flow.h"

#include <stdio.h>

#define COLUMN 0.05715

static void expect_inside_the_tank(const Flow *flow) {
    assert_int_equal(flow->count, flow->settings.particles);
    for (size_t i = 0; i < flow->count; i++)
        for (int axis = X; axis <= Z; axis++)
            EXPECT_BETWEEN(flow->position[i][axis], flow->settings.tank_min[axis],
                           flow->settings.tank_max[axis]);
}

/* Returns the share of the energy that is left. */
static double run_soundly(Flow *flow, double duration) {
    double start = flow_energy(flow);
    for (int sample = 1; sample <= 20; sample++) {
        flow_advance(flow, duration * sample / 20);
        EXPECT_BETWEEN(flow_energy(flow) / start, 0, 1.01);
        expect_inside_the_tank(flow);
    }
    EXPECT_BETWEEN(flow->state.peak_compression, 0, 0.01);
    return flow_energy(flow) / start;
}

/* Martin and Moyce (1952) measured a front of 4.11 a at t sqrt(2 g / a) = 3.33. Their gate took
 * time to open, so a simulation should lead. */
static void expect_collapse(Flow *flow) {
    EXPECT_BETWEEN(run_soundly(flow, 3.33 / sqrt(2 * GRAVITY / COLUMN)), 0.85, 1);
    EXPECT_BETWEEN(flow_reach(flow, X) / (4.11 * COLUMN), 1, 1.16);
    flow_close(flow);
}

static void a_column_collapses(void **method) {
    expect_collapse(FLOW("martin_moyce", "solver.method", *method));
}

static void a_column_collapses_as_radii_adapt(void **method) {
    expect_collapse(
        FLOW("martin_moyce", "solver.method", *method, "solver.adaptive_radius", "true"));
}

static Flow *open_scaled(double scale, const char *key, const char *value) {
    char spacing[32], tank[64], fluid[64];
    snprintf(spacing, sizeof spacing, "%g", scale / 12);
    snprintf(tank, sizeof tank, "[%g, %g]", 4 * scale, 3 * scale);
    snprintf(fluid, sizeof fluid, "[%g, %g]", scale, 2 * scale);
    return FLOW("martin_moyce", "spacing", spacing, "tank.max", tank, "fluid.0.box.max", fluid,
                "output.fps", "1", key, value);
}

static void expect_sound_at_any_size(const char *key, const char *value) {
    const double scales[] = {0.01, 0.5, 20};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        Flow *flow = open_scaled(scales[i], key, value);
        EXPECT_BETWEEN(run_soundly(flow, 10 * sqrt(scales[i] / GRAVITY)), 0.25, 1);
        flow_close(flow);
    }
}

static void any_size_is_stable(void **method) {
    expect_sound_at_any_size("solver.method", *method);
}

static void any_size_is_stable_with_surface_tension(void **state) {
    (void)state;
    expect_sound_at_any_size("material.surface_tension", "0.0728");
}

static void expect_constant_momentum(const char *method, const char *adaptive) {
    Flow *flow =
        FLOW("dam_break", "solver.method", method, "solver.adaptive_radius", adaptive, "gravity",
             "[0, 0, 0]", "tank", "{min: [-2, -2, -2], max: [2, 2, 2]}", "fluid",
             ("[{sphere: {center: [-0.11, 0, 0], radius: 0.1}, velocity: [1, 0.2, 0]},"
              " {sphere: {center: [0.09, 0, 0.04], radius: 0.07}, velocity: [-1, 0, 0]}]"));
    double start[3] = {flow_velocity(flow, X), flow_velocity(flow, Y), flow_velocity(flow, Z)};
    double energy = flow_kinetic_energy(flow);
    flow_advance(flow, 0.3);
    EXPECT_BETWEEN(flow_kinetic_energy(flow) / energy, 0, 0.99); /* they have met */
    for (int axis = X; axis <= Z; axis++)
        EXPECT_BETWEEN(flow_velocity(flow, axis) - start[axis], -1e-4, 1e-4);
    flow_close(flow);
}

static void colliding_blobs_keep_their_momentum(void **method) {
    expect_constant_momentum(*method, "false");
}

static void colliding_blobs_keep_it_as_radii_adapt(void **method) {
    expect_constant_momentum(*method, "true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_EACH_METHOD(a_column_collapses),
        WITH_METHOD(a_column_collapses_as_radii_adapt, "wcsph"),
        WITH_METHOD(a_column_collapses_as_radii_adapt, "dfsph"),
        WITH_EACH_METHOD(any_size_is_stable),
        cmocka_unit_test(any_size_is_stable_with_surface_tension),
        WITH_EACH_METHOD(colliding_blobs_keep_their_momentum),
        WITH_METHOD(colliding_blobs_keep_it_as_radii_adapt, "wcsph"),
        WITH_METHOD(colliding_blobs_keep_it_as_radii_adapt, "dfsph"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
