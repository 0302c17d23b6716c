/* Surface tension has the value that the scene gives it, and neither tears nor propels a drop. */
#include "physics/flow.h"

static double rayleigh_period(const Flow *flow) {
    double stiffness = (flow->settings.dimensions == 2 ? 6 : 8) * flow->settings.surface_tension;
    return 2 * HALF_TURN *
           sqrt(flow->settings.density * pow(flow_drop_radius(flow), 3) / stiffness);
}

static double elongation(const Flow *flow) {
    double sum = 0;
    for (size_t i = 0; i < flow->count; i++)
        sum += pow(flow->position[i][X], 2) - pow(flow->position[i][Z], 2);
    return sum;
}

/* How far the outermost particle's edge is beyond a round drop at `centre`, in spacings. */
static double overhang(const Flow *flow, const double centre[3], double radius) {
    double farthest = 0;
    for (size_t i = 0; i < flow->count; i++) {
        const float *p = flow->position[i];
        farthest =
            fmax(farthest, hypot(hypot(p[X] - centre[X], p[Y] - centre[Y]), p[Z] - centre[Z]));
    }
    return (farthest - radius) / flow->settings.spacing + 0.5;
}

/* Over one more period. */
static void expect_laplace_pressure(Flow *flow, double radius, double percent) {
    double probes[MOST_COLUMNS];
    double now = flow->state.time;
    flow_mean_probes(flow, now, now + rayleigh_period(flow), probes);
    double laplace = (flow->settings.dimensions - 1) * flow->settings.surface_tension / radius;
    EXPECT_PERCENT(probes[1], laplace, percent);
}

static void expect_ringing(Flow *flow) {
    double period = rayleigh_period(flow);
    EXPECT_PERCENT(flow_period(flow, elongation, period), period, 10);
    expect_laplace_pressure(flow, flow_drop_radius(flow), 15);
    flow_close(flow);
}

static void a_drop_rings(void **state) {
    (void)state;
    expect_ringing(FLOW("drop", "spacing", "0.000666667"));
}

static void so_does_one_of_another_size_and_tension(void **state) {
    (void)state;
    expect_ringing(FLOW("drop", "spacing", "0.0001", "output.probe_rate", "2000", "material",
                        "{density: 13500, viscosity: 1.0e-6, surface_tension: 0.49}", "fluid.0.box",
                        "{min: [-0.0015, -0.0012], max: [0.0015, 0.0012]}"));
}

static void expect_round_and_in_place(Flow *flow, double time, double percent) {
    double start[3] = {flow_centre(flow, X), flow_centre(flow, Y), flow_centre(flow, Z)};
    flow_advance(flow, time);
    expect_laplace_pressure(flow, flow_drop_radius(flow), percent);
    for (int axis = X; axis <= Z; axis++)
        EXPECT_BETWEEN((flow_centre(flow, axis) - start[axis]) / flow->settings.spacing, -0.5, 0.5);
    EXPECT_BETWEEN(overhang(flow, start, flow_drop_radius(flow)), -0.5, 1.5);
    flow_close(flow);
}

static void a_cube_of_water_becomes_a_sphere(void **state) {
    (void)state;
    Flow *flow = FLOW("cube_drop", "material.viscosity", "1.0e-6", "fluid.0.box",
                      "{min: [-0.006, -0.006, -0.006], max: [0.006, 0.006, 0.006]}");
    expect_round_and_in_place(flow, 0.15, 20);
}

static void unequal_drops_of_water_merge_in_place(void **state) {
    (void)state;
    Flow *flow = FLOW("drop", "material.viscosity", "1.0e-6", "spacing", "0.0008", "fluid",
                      ("[{sphere: {center: [-0.003, -0.001], radius: 0.008}},"
                       " {sphere: {center: [0.008, 0.003], radius: 0.005}}]"));
    expect_round_and_in_place(flow, 2, 15);
}

static void a_weightless_drop_on_a_wall_is_a_half_disc(void **state) {
    (void)state;
    Flow *flow = FLOW("sessile_drop", "gravity", "[0, 0]", "spacing", "0.0004", "fluid.0.box",
                      "{min: [-0.006, 0], max: [0.006, 0.004]}", "probes",
                      "[{name: floor, pressure: [0, 0]}]");
    double radius = sqrt(2) * flow_drop_radius(flow);
    flow_advance(flow, 0.4);
    expect_laplace_pressure(flow, radius, 15);
    EXPECT_PERCENT(flow_reach(flow, X), radius, 10);
    EXPECT_PERCENT(flow_reach(flow, Z), radius, 10);
    flow_close(flow);
}

static void incompressible_methods_refuse_it(void **method) {
    spume_scene *scene = NULL;
    spume_settings settings;
    EXPECT_OK(spume_scene_open("drop", &scene, &error));
    EXPECT_OK(spume_scene_set(scene, "solver.method", *method, &error));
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
