/* Violent flows keep their energy, their volume and their momentum, at any size. */
#include "harness/measure.h"
#include "harness/variant.h"

#define COLUMN 0.05715

static void expect_inside_the_tank(spume_sim *sim) {
    spume_settings settings = settings_of(sim);
    assert_int_equal(state_of(sim).particles, settings.particles);
    Triple *position = positions_of(sim);
    for (size_t i = 0; i < settings.particles; i++)
        for (int axis = X; axis <= Z; axis++)
            EXPECT_BETWEEN(position[i][axis], settings.tank_min[axis], settings.tank_max[axis]);
    free(position);
}

/* Returns the share of the energy that is left. */
static double run_soundly(spume_sim *sim, double duration) {
    double start = energy_of(sim);
    for (int sample = 1; sample <= 20; sample++) {
        advance_to(sim, duration * sample / 20);
        EXPECT_BETWEEN(energy_of(sim) / start, 0, 1.01);
        expect_inside_the_tank(sim);
    }
    EXPECT_BETWEEN(state_of(sim).peak_compression, 0, 0.01);
    return energy_of(sim) / start;
}

/* Martin and Moyce (1952) measured a front of 4.11 a at t sqrt(2 g / a) = 3.33. Their gate took
 * time to open, so a simulation should lead. */
static void expect_collapse(spume_sim *sim) {
    EXPECT_BETWEEN(run_soundly(sim, 3.33 / sqrt(2 * GRAVITY / COLUMN)), 0.85, 1);
    EXPECT_BETWEEN(reach_of(sim, X) / (4.11 * COLUMN), 1, 1.16);
    spume_destroy(sim);
}

static void a_column_collapses(void **state) {
    expect_collapse(
        case_create((Case){"martin_moyce", FORMATTED("solver.method=%s", method_of(state))}));
}

static void a_column_collapses_as_radii_adapt(void **state) {
    expect_collapse(
        case_create((Case){"martin_moyce", FORMATTED("solver.method=%s;solver.adaptive_radius=true",
                                                     method_of(state))}));
}

static spume_sim *open_scaled(double scale, const char *setting) {
    return case_create(
        (Case){"martin_moyce",
               FORMATTED("spacing=%g;tank.max=[%g, %g];fluid.0.box.max=[%g, %g];output.fps=1;%s",
                         scale / 12, 4 * scale, 3 * scale, scale, 2 * scale, setting)});
}

static void expect_sound_at_any_size(const char *setting) {
    const double scales[] = {0.01, 0.5, 20};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        spume_sim *sim = open_scaled(scales[i], setting);
        EXPECT_BETWEEN(run_soundly(sim, 10 * sqrt(scales[i] / GRAVITY)), 0.25, 1);
        spume_destroy(sim);
    }
}

static void any_size_is_stable(void **state) {
    expect_sound_at_any_size(FORMATTED("solver.method=%s", method_of(state)));
}

static void any_size_is_stable_with_surface_tension(void **state) {
    (void)state;
    expect_sound_at_any_size("material.surface_tension=0.0728");
}

static void expect_constant_momentum(const char *method, const char *adaptive) {
    spume_sim *sim = case_create((Case){
        "dam_break",
        FORMATTED("solver.method=%s;solver.adaptive_radius=%s;gravity=[0, 0, 0];"
                  "tank={min: [-2, -2, -2], max: [2, 2, 2]};"
                  "fluid=[{sphere: {center: [-0.11, 0, 0], radius: 0.1}, velocity: [1, 0.2, 0]},"
                  " {sphere: {center: [0.09, 0, 0.04], radius: 0.07}, velocity: [-1, 0, 0]}]",
                  method, adaptive)});
    double start[3] = {velocity_of(sim, X), velocity_of(sim, Y), velocity_of(sim, Z)};
    double energy = kinetic_energy_of(sim);
    advance_to(sim, 0.3);
    EXPECT_BETWEEN(kinetic_energy_of(sim) / energy, 0, 0.99); /* they have met */
    for (int axis = X; axis <= Z; axis++)
        EXPECT_BETWEEN(velocity_of(sim, axis) - start[axis], -1e-4, 1e-4);
    spume_destroy(sim);
}

static void colliding_blobs_keep_their_momentum(void **state) {
    expect_constant_momentum(method_of(state), "false");
}

static void colliding_blobs_keep_it_as_radii_adapt(void **state) {
    expect_constant_momentum(method_of(state), "true");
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
