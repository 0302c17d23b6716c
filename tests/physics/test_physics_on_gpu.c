/* The gpu backend gives physical answers too. Cases are tiny, to suit a software device. */
#include "harness/measure.h"
#include "harness/variant.h"

static void probes_read_hydrostatics(void **state) {
    spume_sim *sim = case_create(
        (Case){"martin_moyce",
               FORMATTED("solver.method=%s;spacing=0.01;tank.max=[0.08, 0.15];"
                         "fluid.0.box.max=[0.08, 0.1];"
                         "probes=[{name: P, pressure: [0.04, 0]}, {name: H, height: [0.04]}]",
                         method_of(state)),
               SPUME_BACKEND_GPU});
    double probes[MOST_COLUMNS];
    mean_probes(sim, 0.1, 0.2, probes);
    EXPECT_PERCENT(probes[1], 1000 * GRAVITY * 0.1, 5);
    EXPECT_PERCENT(probes[2], 0.1, 2);
    spume_destroy(sim);
}

static void a_no_slip_floor_follows_erf(void **state) {
    (void)state;
    spume_sim *sim = case_create((Case){"no_slip_floor", "spacing=0.01", SPUME_BACKEND_GPU});
    advance_to(sim, 0.5);
    EXPECT_BETWEEN(erf_error_of(sim, 0.05), 0, 0.05);
    spume_destroy(sim);
}

static void a_drop_has_the_laplace_pressure(void **state) {
    (void)state;
    spume_sim *sim =
        case_create((Case){"drop", "spacing=0.001;fluid=[{sphere: {center: [0, 0], radius: 0.01}}]",
                           SPUME_BACKEND_GPU});
    double probes[MOST_COLUMNS];
    mean_probes(sim, 0.1, 0.25, probes);
    EXPECT_PERCENT(probes[1], 0.0728 / drop_radius_of(sim), 15);
    spume_destroy(sim);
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
