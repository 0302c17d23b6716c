/* The gpu backend gives physical answers too. Cases are tiny, to suit a software device. */
#include "physics/flow.h"

static void probes_read_hydrostatics(void **method) {
    Flow *flow = FLOW_ON(SPUME_BACKEND_GPU, "martin_moyce", "solver.method", *method, "spacing",
                         "0.01", "tank.max", "[0.08, 0.15]", "fluid.0.box.max", "[0.08, 0.1]",
                         "probes", "[{name: P, pressure: [0.04, 0]}, {name: H, height: [0.04]}]");
    double probes[MOST_COLUMNS];
    flow_mean_probes(flow, 0.1, 0.2, probes);
    EXPECT_PERCENT(probes[1], 1000 * GRAVITY * 0.1, 5);
    EXPECT_PERCENT(probes[2], 0.1, 2);
    flow_close(flow);
}

static void a_no_slip_floor_follows_erf(void **state) {
    (void)state;
    Flow *flow = FLOW_ON(SPUME_BACKEND_GPU, "no_slip_floor", "spacing", "0.01");
    flow_advance(flow, 0.5);
    EXPECT_BETWEEN(flow_erf_error(flow, 0.05), 0, 0.05);
    flow_close(flow);
}

static void a_drop_has_the_laplace_pressure(void **state) {
    (void)state;
    Flow *flow = FLOW_ON(SPUME_BACKEND_GPU, "drop", "spacing", "0.001", "fluid",
                         "[{sphere: {center: [0, 0], radius: 0.01}}]");
    double probes[MOST_COLUMNS];
    flow_mean_probes(flow, 0.1, 0.25, probes);
    EXPECT_PERCENT(probes[1], 0.0728 / flow_drop_radius(flow), 15);
    flow_close(flow);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_METHOD(probes_read_hydrostatics, "wcsph"),
        WITH_METHOD(probes_read_hydrostatics, "dfsph"),
        cmocka_unit_test(a_no_slip_floor_follows_erf),
        cmocka_unit_test(a_drop_has_the_laplace_pressure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
