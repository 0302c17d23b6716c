/* Changing a running simulation: its spacing, its solver, its level of detail. */
#include "base/sized.h"
#include "base/text.h"
#include "base/vector.h"
#include "harness/case.h"
#include "harness/measure.h"

static double mass_of(const spume_sim *sim) {
    return settings_of(sim).particle_mass * (double)state_of(sim).particles;
}

static Vec momentum_of(spume_sim *sim) {
    return vec_scale(vec(velocity_of(sim, X), velocity_of(sim, Y), velocity_of(sim, Z)),
                     mass_of(sim));
}

static void assert_outside_the_ball(spume_sim *sim, Vec center, double radius) {
    float *position = field_of(sim, SPUME_FIELD_POSITION);
    for (size_t i = 0; i < state_of(sim).particles; i++) {
        const float *p = position + 3 * i;
        assert_true(vec_length(vec_sub(vec(p[0], p[1], p[2]), center)) > radius && p[0] > 0 &&
                    p[2] > 0);
    }
    free(position);
}

static void check_resampling(const char *method, double spacing) {
    char text[256];
    text_format(
        text, sizeof text,
        "spacing=0.04;solver.method=%s;solids.+={sphere: {center: [0.6, 0.3, 0.05], radius: 0.12}}",
        method);
    spume_sim *sim = case_create((Case){"dam_break", text, .threads = 1});
    advance_to(sim, 0.2);
    double mass = mass_of(sim);
    double energy = mass * energy_of(sim);
    Vec momentum = momentum_of(sim);
    EXPECT_OK(spume_set_numbers(sim, "spacing", &spacing, 1, &error));
    assert_true(fabs(mass_of(sim) / mass - 1) < 0.02);
    Vec change = vec_sub(momentum_of(sim), momentum);
    assert_true(vec_length(change) < 0.02 * vec_length(momentum));
    assert_outside_the_ball(sim, vec(0.6, 0.3, 0.05), 0.12);
    /* Overdensity would show as energy a few steps on. */
    for (int round = 0; round < 3; round++) {
        assert_true(mass_of(sim) * energy_of(sim) < 1.02 * energy);
        take_steps(sim, 5);
    }
    spume_destroy(sim);
}

static void resampling_keeps_volume_momentum_and_energy(void **state) {
    (void)state;
    check_resampling("wcsph", 0.02);
    check_resampling("wcsph", 0.08);
    check_resampling("dfsph", 0.02);
    check_resampling("dfsph", 0.08);
}

static void the_solver_changes_under_moving_liquid(void **state) {
    (void)state;
    const char *const changes[][2] = {
        {"solver.method", "dfsph"},
        {"material.viscosity", "2"},
        {"solver.method", "wcsph"},
        {"solver.kernel", "wendland"},
        {"gravity", "[0, -1]"},
        {"solids.+", "{sphere: {center: [0.2, 0.7], radius: 0.05}, density: 300}"}};
    for (spume_backend backend = SPUME_BACKEND_GPU; backend <= SPUME_BACKEND_REFERENCE; backend++) {
        spume_sim *sim = case_create((Case){BUSY_2D, "spacing=0.04", backend, .gl = NULL});
        for (size_t k = 0; k < COUNT_OF(changes); k++) {
            take_steps(sim, 8);
            spume_state before = state_of(sim);
            spume_solid buoy[2];
            EXPECT_OK(spume_get_solid(sim, 0, &buoy[0], sizeof buoy[0], &error));
            EXPECT_OK(spume_set(sim, changes[k][0], changes[k][1], &error));
            EXPECT_OK(spume_get_solid(sim, 0, &buoy[1], sizeof buoy[1], &error));
            assert_memory_equal(&buoy[0].pose, &buoy[1].pose, sizeof buoy[0].pose);
            assert_true(state_of(sim).time == before.time &&
                        state_of(sim).particles == before.particles);
        }
        take_steps(sim, 8);
        assert_string_equal(settings_of(sim).kernel, "wendland");
        assert_true(settings_of(sim).implicit_viscosity && state_of(sim).max_speed < 4);
        spume_destroy(sim);
    }
}

static void a_refused_change_changes_nothing(void **state) {
    (void)state;
    spume_sim *asked = case_create((Case){.source = BUSY_2D});
    spume_sim *plain = case_create((Case){.source = BUSY_2D});
    take_steps(asked, 10);
    assert_int_equal(spume_set(asked, "solver.time_step", "1", NULL), SPUME_ERROR_INPUT);
    assert_int_equal(spume_set(asked, "material.viscocity", "1", NULL), SPUME_ERROR_INPUT);
    assert_int_equal(spume_restore(asked, BUSY_2D, NULL), SPUME_ERROR_INPUT);
    take_steps(asked, 10);
    take_steps(plain, 20);
    assert_same_bytes(asked, plain);
    spume_destroy(asked);
    spume_destroy(plain);
}

static void edits_reach_solids_and_probes(void **state) {
    (void)state;
    spume_sim *sim = case_create((Case){BUSY, "output.probe_rate=1", .threads = 1});
    advance_to(sim, 0.1);
    EXPECT_FAILURE(spume_set(sim, "solver.sound_speed", "0.1", &error), SPUME_ERROR_INPUT,
                   "too low");
    EXPECT_OK(spume_set(sim, "solids.3.rotation", "[0, 0, 0]", &error));
    spume_solid ramp;
    EXPECT_OK(spume_get_solid(sim, 3, &ramp, sizeof ramp, &error));
    assert_true(fabs(ramp.pose.rotation[3] - 1) < 1e-12);

    EXPECT_OK(spume_set(sim, "output.probe_rate", "100", &error));
    advance_to(sim, 0.125);
    double rows[8][5];
    assert_int_equal(spume_take_samples(sim, rows[0], COUNT_OF(rows)), 3);
    assert_true(rows[0][0] == 0 && rows[1][0] == 0.11 && rows[2][0] == 0.12);
    spume_destroy(sim);
}

static void another_context_draws_while_the_gpu_steps(void **state) {
    (void)state;
    spume_gl *gl = NULL;
    EXPECT_OK(spume_gl_open(SPUME_BEST_DEVICE, &gl, &error));
    spume_sim *sim = case_create((Case){"dam_break", "spacing=0.1", SPUME_BACKEND_GPU, .gl = NULL});
    for (int round = 0; round < 2; round++) {
        spume_buffers buffers;
        EXPECT_OK(spume_begin(sim, &(spume_goal){.size = sizeof(spume_goal), .time = 1, .steps = 3},
                              &error));
        EXPECT_OK(spume_get_buffers(sim, gl, &buffers, sizeof buffers, &error));
        assert_true(buffers.count == 144 && buffers.position != 0);
        EXPECT_OK(spume_wait(sim, &error));
    }
    spume_destroy(sim);
    spume_gl_destroy(gl);
}

static void detail_follows_distance_with_hysteresis(void **state) {
    (void)state;
    spume_sim *sim = case_create((Case){"dam_break", "spacing=0.05", .threads = 1});
    spume_detail detail;
    spume_default_detail(&detail, sizeof detail);
    detail.finest = 0.05;
    detail.coarsest = 0.1;
    detail.near_distance = 2;
    const double distances[] = {1, 2.4, 3, 3.5, 2.6, 40, 0.1};
    const double spacings[] = {0.05, 0.05, 0.075, 0.075, 0.075, 0.1, 0.05};
    for (size_t k = 0; k < COUNT_OF(distances); k++) {
        double spacing = 0;
        detail.distance = distances[k];
        EXPECT_OK(spume_set_detail(sim, &detail, &spacing, &error));
        assert_true(fabs(spacing - spacings[k]) < 1e-12 && settings_of(sim).spacing == spacing);
        take_steps(sim, 25);
    }
    detail.budget = 1e-9; /* which no machine keeps */
    EXPECT_OK(spume_set_detail(sim, &detail, NULL, &error));
    assert_true(settings_of(sim).spacing == detail.coarsest);
    assert_true(fabs(mass_of(sim) / 144 - 1) < 0.02);
    spume_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resampling_keeps_volume_momentum_and_energy),
        cmocka_unit_test(the_solver_changes_under_moving_liquid),
        cmocka_unit_test(a_refused_change_changes_nothing),
        cmocka_unit_test(edits_reach_solids_and_probes),
        cmocka_unit_test(another_context_draws_while_the_gpu_steps),
        cmocka_unit_test(detail_follows_distance_with_hysteresis)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
