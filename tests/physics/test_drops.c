/* Surface tension has the value that the scene gives it, and neither tears nor propels a drop. */
#include "base/vector.h"
#include "harness/measure.h"
#include "harness/variant.h"

static double rayleigh_period(spume_sim *sim) {
    double stiffness =
        (settings_of(sim).dimensions == 2 ? 6 : 8) * settings_of(sim).surface_tension;
    return 2 * PI * sqrt(settings_of(sim).density * pow(drop_radius_of(sim), 3) / stiffness);
}

static double elongation(spume_sim *sim) {
    Triple *position = positions_of(sim);
    double sum = 0;
    for (size_t i = 0; i < state_of(sim).particles; i++)
        sum += pow(position[i][X], 2) - pow(position[i][Z], 2);
    free(position);
    return sum;
}

/* How far the outermost particle's edge is beyond a round drop at `centre`, in spacings. */
static double overhang(spume_sim *sim, const double centre[3], double radius) {
    Triple *position = positions_of(sim);
    double farthest = 0;
    for (size_t i = 0; i < state_of(sim).particles; i++) {
        const float *p = position[i];
        farthest =
            fmax(farthest, hypot(hypot(p[X] - centre[X], p[Y] - centre[Y]), p[Z] - centre[Z]));
    }
    free(position);
    return (farthest - radius) / settings_of(sim).spacing + 0.5;
}

/* Over one more period. */
static void expect_laplace_pressure(spume_sim *sim, double radius, double percent) {
    double probes[MOST_COLUMNS];
    double now = state_of(sim).time;
    mean_probes(sim, now, now + rayleigh_period(sim), probes);
    double laplace = (settings_of(sim).dimensions - 1) * settings_of(sim).surface_tension / radius;
    EXPECT_PERCENT(probes[1], laplace, percent);
}

static void expect_ringing(spume_sim *sim) {
    double period = rayleigh_period(sim);
    EXPECT_PERCENT(period_of(sim, elongation, period), period, 10);
    expect_laplace_pressure(sim, drop_radius_of(sim), 15);
    spume_destroy(sim);
}

static void a_drop_rings(void **state) {
    (void)state;
    expect_ringing(case_create((Case){"drop", "spacing=0.000666667"}));
}

static void so_does_one_of_another_size_and_tension(void **state) {
    (void)state;
    expect_ringing(case_create(
        (Case){"drop", "spacing=0.0001;output.probe_rate=2000;"
                       "material={density: 13500, viscosity: 1.0e-6, surface_tension: 0.49};"
                       "fluid.0.box={min: [-0.0015, -0.0012], max: [0.0015, 0.0012]}"}));
}

static void expect_round_and_in_place(spume_sim *sim, double time, double percent) {
    double start[3] = {centre_of(sim, X), centre_of(sim, Y), centre_of(sim, Z)};
    advance_to(sim, time);
    expect_laplace_pressure(sim, drop_radius_of(sim), percent);
    for (int axis = X; axis <= Z; axis++)
        EXPECT_BETWEEN((centre_of(sim, axis) - start[axis]) / settings_of(sim).spacing, -0.5, 0.5);
    EXPECT_BETWEEN(overhang(sim, start, drop_radius_of(sim)), -0.5, 1.5);
    spume_destroy(sim);
}

static void a_cube_of_water_becomes_a_sphere(void **state) {
    (void)state;
    spume_sim *sim = case_create((Case){
        "cube_drop", "material.viscosity=1.0e-6;"
                     "fluid.0.box={min: [-0.006, -0.006, -0.006], max: [0.006, 0.006, 0.006]}"});
    expect_round_and_in_place(sim, 0.15, 20);
}

static void unequal_drops_of_water_merge_in_place(void **state) {
    (void)state;
    spume_sim *sim =
        case_create((Case){"drop", "material.viscosity=1.0e-6;spacing=0.0008;"
                                   "fluid=[{sphere: {center: [-0.003, -0.001], radius: 0.008}},"
                                   " {sphere: {center: [0.008, 0.003], radius: 0.005}}]"});
    expect_round_and_in_place(sim, 2, 15);
}

static void a_weightless_drop_on_a_wall_is_a_half_disc(void **state) {
    (void)state;
    spume_sim *sim =
        case_create((Case){"sessile_drop", "gravity=[0, 0];spacing=0.0004;"
                                           "fluid.0.box={min: [-0.006, 0], max: [0.006, 0.004]};"
                                           "probes=[{name: floor, pressure: [0, 0]}]"});
    double radius = sqrt(2) * drop_radius_of(sim);
    advance_to(sim, 0.4);
    expect_laplace_pressure(sim, radius, 15);
    EXPECT_PERCENT(reach_of(sim, X), radius, 10);
    EXPECT_PERCENT(reach_of(sim, Z), radius, 10);
    spume_destroy(sim);
}

static void incompressible_methods_refuse_it(void **state) {
    spume_scene *scene =
        case_scene((Case){"drop", FORMATTED("solver.method=%s", method_of(state))});
    spume_settings settings;
    EXPECT_FAILURE(spume_check(scene, NULL, &settings, sizeof settings, &error), SPUME_ERROR_INPUT,
                   "surface tension");
    spume_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drop_rings),
        cmocka_unit_test(so_does_one_of_another_size_and_tension),
        cmocka_unit_test(a_cube_of_water_becomes_a_sphere),
        cmocka_unit_test(unequal_drops_of_water_merge_in_place),
        cmocka_unit_test(a_weightless_drop_on_a_wall_is_a_half_disc),
        WITH_METHOD(incompressible_methods_refuse_it, "pcisph"),
        WITH_METHOD(incompressible_methods_refuse_it, "dfsph"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
