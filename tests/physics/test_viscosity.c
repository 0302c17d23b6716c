/* Viscosity has the value that the scene gives it, in the liquid and at walls. */
#include "harness/measure.h"
#include "harness/variant.h"

#define SLAB_SPEED 0.05

static void a_shear_layer_follows_erf(void **state) {
    spume_sim *sim = case_create(
        (Case){"shear_layer", FORMATTED("solver.method=%s;spacing=0.00625", method_of(state))});
    advance_to(sim, 0.5);
    EXPECT_BETWEEN(erf_error_of(sim, SLAB_SPEED), 0, 0.02);
    spume_destroy(sim);
}

static void a_no_slip_floor_follows_erf(void **state) {
    spume_sim *sim = case_create(
        (Case){"no_slip_floor", FORMATTED("solver.method=%s;spacing=0.00625", method_of(state))});
    advance_to(sim, 0.5);
    EXPECT_BETWEEN(erf_error_of(sim, SLAB_SPEED), 0, 0.05);
    spume_destroy(sim);
}

static void a_free_slip_floor_holds_nothing_back(void **state) {
    (void)state;
    spume_sim *sim = case_create((Case){"no_slip_floor", "tank.walls=free-slip;spacing=0.01"});
    advance_to(sim, 0.5);
    EXPECT_PERCENT(velocity_of(sim, X), SLAB_SPEED, 0.01);
    spume_destroy(sim);
}

static void a_thick_liquid_takes_long_steps(void **state) {
    spume_sim *sim = case_create(
        (Case){"shear_layer",
               FORMATTED("solver.method=%s;material.viscosity=1;spacing=0.02;output.fps=300;"
                         "tank.min=[-1, -0.4];tank.max=[1, 0.4];"
                         "fluid.0.box={min: [-0.9, 0], max: [0.9, 0.4]};"
                         "fluid.1.box={min: [-0.9, -0.4], max: [0.9, 0]}",
                         method_of(state))});
    advance_to(sim, 0.01);
    assert_true(settings_of(sim).implicit_viscosity);
    double explicit_limit = pow(settings_of(sim).support * settings_of(sim).spacing, 2) / 8;
    EXPECT_BETWEEN(state_of(sim).time / (double)state_of(sim).steps, 10 * explicit_limit, INFINITY);
    EXPECT_BETWEEN(erf_error_of(sim, SLAB_SPEED), 0, 0.05);
    spume_destroy(sim);
}

/* Sparse particles have no pressure, so viscosity acts alone. */
static void viscosity_alone_only_takes_energy(void **state) {
    (void)state;
    spume_sim *sim = case_create((Case){"shear_layer", "fluid=[];solver.sound_speed=1"});
    enum { PAIRS = 200 };
    float positions[2 * PAIRS][3] = {{0}};
    float velocities[2 * PAIRS][3] = {{0}};
    float spacing = (float)settings_of(sim).spacing;
    for (int i = 0; i < 2 * PAIRS; i++) {
        int pair = i / 2, column = pair % 20, row = pair / 20;
        positions[i][X] = spacing * (2.6f * (float)column + 0.95f * (float)(i % 2));
        positions[i][Z] = spacing * (1.5f * (float)row + 0.2f * sinf((float)pair));
        velocities[i][X] = 0.01f * sinf((float)(i * i));
        velocities[i][Z] = 0.01f * cosf((float)(3 * i * i));
    }
    size_t added = 0;
    EXPECT_OK(spume_add_liquid(sim, *positions, *velocities, 2 * PAIRS, &added, &error));
    assert_true(added > PAIRS);
    double start = kinetic_energy_of(sim);
    for (int sample = 1; sample <= 50; sample++) {
        double before = kinetic_energy_of(sim);
        advance_to(sim, 0.002 * sample);
        EXPECT_BETWEEN(kinetic_energy_of(sim), 0, before);
    }
    EXPECT_BETWEEN(kinetic_energy_of(sim), 0, start / 2);
    spume_destroy(sim);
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
