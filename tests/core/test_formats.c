/* Files that a release has written open in every later one. */
#include "base/sized.h"
#include "base/text.h"
#include "base/vector.h"
#include "harness/case.h"
#include "harness/measure.h"

/* The expected values are from the frame and the probes that were written with the checkpoint. */
static void a_format_1_checkpoint_opens_on_every_backend(void **state) {
    (void)state;
    for (spume_backend backend = SPUME_BACKEND_GPU; backend <= SPUME_BACKEND_REFERENCE; backend++) {
        spume_sim *sim = case_create((Case){.source = DATA "/format_1.yaml", .backend = backend});
        EXPECT_OK(spume_restore(sim, DATA "/format_1.spume", &error));
        spume_settings settings;
        spume_get_settings(sim, &settings, sizeof settings);
        assert_string_equal(settings.scheme, "fast");
        spume_state now = state_of(sim);
        assert_true(now.time == 0.3 && now.steps == 62);
        assert_true(now.particles == 150 && now.emitted == 16 && now.drained == 29);
        Vec center = vec(centre_of(sim, X), centre_of(sim, Y), centre_of(sim, Z));
        Vec velocity = vec(velocity_of(sim, X), velocity_of(sim, Y), velocity_of(sim, Z));
        assert_true(vec_length(vec_sub(center, vec(0.59518149, 0, 0.13347222))) < 1e-7);
        assert_true(vec_length(vec_sub(velocity, vec(-0.07896705, 0, -0.25334199))) < 1e-7);
        spume_solid buoy;
        EXPECT_OK(spume_get_solid(sim, 0, &buoy, sizeof buoy, &error));
        assert_true(hypot(buoy.pose.position[0] - 0.51164806, buoy.pose.position[2] - 0.27664521) <
                    1e-7);

        advance_to(sim, 0.4);
        assert_true(state_of(sim).emitted > 16 && state_of(sim).max_speed < 5);
        spume_destroy(sim);
    }
}

static void so_do_those_of_built_in_scenes_that_have_changed(void **state) {
    (void)state;
    const Case scenes[] = {{"sloshing", "spacing=0.1"}, {"shear_layer", "spacing=0.05"}};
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
        cmocka_unit_test(a_format_1_checkpoint_opens_on_every_backend),
        cmocka_unit_test(so_do_those_of_built_in_scenes_that_have_changed),
        cmocka_unit_test(a_checkpoint_is_never_taken_into_another_scheme)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
