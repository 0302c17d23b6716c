/* Viscosity has the value that the scene gives it, in the liquid and at walls. */
#include "physics/flow.h"

#define SLAB_SPEED 0.05

static void a_shear_layer_follows_erf(void **method) {
    Flow *flow = FLOW("shear_layer", "solver.method", *method, "spacing", "0.00625");
    flow_advance(flow, 0.5);
    EXPECT_BETWEEN(flow_erf_error(flow, SLAB_SPEED), 0, 0.02);
    flow_close(flow);
}

static void a_no_slip_floor_follows_erf(void **method) {
    Flow *flow = FLOW("no_slip_floor", "solver.method", *method, "spacing", "0.00625");
    flow_advance(flow, 0.5);
    EXPECT_BETWEEN(flow_erf_error(flow, SLAB_SPEED), 0, 0.05);
    flow_close(flow);
}

static void a_free_slip_floor_holds_nothing_back(void **state) {
    (void)state;
    Flow *flow = FLOW("no_slip_floor", "tank.walls", "free-slip", "spacing", "0.01");
    flow_advance(flow, 0.5);
    EXPECT_PERCENT(flow_velocity(flow, X), SLAB_SPEED, 0.01);
    flow_close(flow);
}

static void a_thick_liquid_takes_long_steps(void **method) {
    Flow *flow = FLOW("shear_layer", "solver.method", *method, "material.viscosity", "1", "spacing",
                      "0.02", "output.fps", "300", "tank.min", "[-1, -0.4]", "tank.max", "[1, 0.4]",
                      "fluid.0.box", "{min: [-0.9, 0], max: [0.9, 0.4]}", "fluid.1.box",
                      "{min: [-0.9, -0.4], max: [0.9, 0]}");
    flow_advance(flow, 0.01);
    assert_true(flow->settings.implicit_viscosity);
    double explicit_limit = pow(flow->settings.support * flow->settings.spacing, 2) / 8;
    EXPECT_BETWEEN(flow->state.time / (double)flow->state.steps, 10 * explicit_limit, INFINITY);
    EXPECT_BETWEEN(flow_erf_error(flow, SLAB_SPEED), 0, 0.05);
    flow_close(flow);
}

/* Sparse particles have no pressure, so viscosity acts alone. */
static void viscosity_alone_only_takes_energy(void **state) {
    (void)state;
    Flow *flow = FLOW("shear_layer", "fluid", "[]", "solver.sound_speed", "1");
    enum { PAIRS = 200 };
    float positions[2 * PAIRS][3] = {{0}};
    float velocities[2 * PAIRS][3] = {{0}};
    float spacing = (float)flow->settings.spacing;
    for (int i = 0; i < 2 * PAIRS; i++) {
        int pair = i / 2, column = pair % 20, row = pair / 20;
        positions[i][X] = spacing * (2.6f * (float)column + 0.95f * (float)(i % 2));
        positions[i][Z] = spacing * (1.5f * (float)row + 0.2f * sinf((float)pair));
        velocities[i][X] = 0.01f * sinf((float)(i * i));
        velocities[i][Z] = 0.01f * cosf((float)(3 * i * i));
    }
    size_t added = 0;
    EXPECT_OK(spume_add_liquid(flow->sim, *positions, *velocities, 2 * PAIRS, &added, &error));
    assert_true(added > PAIRS);
    flow_advance(flow, 0);
    double start = flow_kinetic_energy(flow);
    for (int sample = 1; sample <= 50; sample++) {
        double before = flow_kinetic_energy(flow);
        flow_advance(flow, 0.002 * sample);
        EXPECT_BETWEEN(flow_kinetic_energy(flow), 0, before);
    }
    EXPECT_BETWEEN(flow_kinetic_energy(flow), 0, start / 2);
    flow_close(flow);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_EACH_METHOD(a_shear_layer_follows_erf),
        WITH_EACH_METHOD(a_no_slip_floor_follows_erf),
        cmocka_unit_test(a_free_slip_floor_holds_nothing_back),
        WITH_EACH_METHOD(a_thick_liquid_takes_long_steps),
        cmocka_unit_test(viscosity_alone_only_takes_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
