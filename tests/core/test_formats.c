/* Files that a release has written open in every later one. */
#include "base/sized.h"
#include "base/text.h"
#include "harness/case.h"
#include "harness/measure.h"

/* The expected values are from the frame and the probes that were written with the checkpoint. */
static const struct {
    const char *path, *scheme;
    uint64_t steps, particles, drained;
    double center[2], velocity[2], buoy[2];
} fixtures[] = {
    {DATA "/format_1.spume",
     "fast",
     62,
     150,
     29,
     {0.59518149, 0.13347222},
     {-0.07896705, -0.25334199},
     {0.51164806, 0.27664521}},
    {DATA "/format_2.spume",
     "accurate",
     60,
     141,
     30,
     {0.61394208, 0.13325028},
     {-0.04277641, -0.27664682},
     {0.49048099, 0.24550746}},
};

static void each_format_opens_on_every_backend(void **state) {
    (void)state;
    for (size_t k = 0; k < COUNT_OF(fixtures); k++)
        for (spume_backend backend = SPUME_BACKEND_GPU; backend <= SPUME_BACKEND_REFERENCE;
             backend++) {
            spume_sim *sim =
                case_create((Case){.source = DATA "/format_1.yaml", .backend = backend});
            EXPECT_OK(spume_restore(sim, fixtures[k].path, &error));
            assert_string_equal(settings_of(sim).scheme, fixtures[k].scheme);
            spume_state now = state_of(sim);
            assert_true(now.time == 0.3 && now.steps == fixtures[k].steps && now.emitted == 16);
            assert_true(now.particles == fixtures[k].particles &&
                        now.drained == fixtures[k].drained);
            for (int axis = X; axis <= Z; axis += 2) {
                EXPECT_NEAR(centre_of(sim, axis), fixtures[k].center[axis / 2], 7e-8);
                EXPECT_NEAR(velocity_of(sim, axis), fixtures[k].velocity[axis / 2], 7e-8);
                EXPECT_NEAR(pose_of(sim, 0).position[axis], fixtures[k].buoy[axis / 2], 7e-8);
            }
            advance_to(sim, 0.4);
            assert_true(state_of(sim).emitted > 16 && state_of(sim).max_speed < 5);
            spume_destroy(sim);
        }
}

/* Also after it has been saved again. */
static void a_run_of_the_first_release_goes_on_as_it_began(void **state) {
    (void)state;
    const char *const paths[] = {DATA "/format_1_moving.spume", "moving.spume"};
    for (size_t k = 0; k < COUNT_OF(paths); k++) {
        spume_sim *sim = case_create((Case){.source = DATA "/format_1_moving.yaml"});
        EXPECT_OK(spume_restore(sim, paths[k], &error));
        EXPECT_OK(spume_save(sim, paths[1], &error));
        take_steps(sim, 1);
        EXPECT_NEAR(pose_of(sim, SPUME_TANK).position[X], 0.575, 0.001);
        EXPECT_NEAR(pose_of(sim, 0).position[X], 0.5, 0);
        advance_to(sim, 0.8);
        EXPECT_NEAR(pose_of(sim, SPUME_TANK).position[X], 0.5, 1e-9);
        spume_destroy(sim);
    }
}

static void so_do_those_of_built_in_scenes_that_have_changed(void **state) {
    (void)state;
    const Case scenes[] = {{"sloshing", "spacing=0.1"},
                           {"shear_layer", "spacing=0.05"},
                           {"water_wheel", "spacing=0.075"}};
    for (size_t k = 0; k < COUNT_OF(scenes); k++) {
        char path[512];
        text_format(path, sizeof path, DATA "/format_1_%s.spume", scenes[k].source);
        spume_sim *sim = case_create(scenes[k]);
        EXPECT_OK(spume_restore(sim, path, &error));
        assert_true(state_of(sim).time == 0.1);
        spume_destroy(sim);
    }
}

static void a_checkpoint_is_never_taken_into_another_scheme(void **state) {
    (void)state;
    spume_sim *fast = case_create((Case){DATA "/format_1.yaml", "solver.scheme=fast"});
    spume_sim *accurate = case_create((Case){DATA "/format_1.yaml", "solver.scheme=accurate"});
    EXPECT_OK(spume_restore(fast, DATA "/format_1.spume", &error));
    spume_error refusal;
    assert_int_equal(spume_restore(accurate, DATA "/format_1.spume", &refusal), SPUME_ERROR_INPUT);
    assert_non_null(strstr(refusal.message, "under the scheme 'fast'"));
    EXPECT_OK(spume_save(accurate, "accurate.spume", &error));
    assert_int_equal(spume_restore(fast, "accurate.spume", &refusal), SPUME_ERROR_INPUT);
    assert_non_null(strstr(refusal.message, "under the scheme 'accurate'"));
    spume_destroy(fast);
    spume_destroy(accurate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_opens_on_every_backend),
        cmocka_unit_test(a_run_of_the_first_release_goes_on_as_it_began),
        cmocka_unit_test(so_do_those_of_built_in_scenes_that_have_changed),
        cmocka_unit_test(a_checkpoint_is_never_taken_into_another_scheme)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
