/* A host in a decimal-comma locale gets the same bytes. */
#include "harness/case.h"
#include "harness/measure.h"

#include <locale.h>
#include <stdio.h>

static uint64_t hash_saved_scene(const spume_scene *scene) {
    const char *path = "locale.yaml";
    EXPECT_OK(spume_scene_save(scene, path, &error));
    char text[4096];
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    size_t size = fread(text, 1, sizeof text, stream);
    fclose(stream);
    remove(path);
    return hash_bytes(0, text, size);
}

static uint64_t hash_set_numbers(void) {
    spume_scene *scene = case_scene((Case){POND});
    EXPECT_OK(spume_scene_set_numbers(scene, "gravity", (double[]){0.5, 0, -1.62}, 3, &error));
    uint64_t hash = hash_saved_scene(scene);
    spume_scene_destroy(scene);
    return hash;
}

/* Numbers pass through text in scenes, in generated shaders and in messages. */
static uint64_t hash_session(spume_backend backend) {
    spume_sim *sim = case_create((Case){POND, "solver.method=wcsph", backend});
    EXPECT_OK(spume_set(sim, "material.viscosity", "0.0025", &error));
    advance_to(sim, 0.005);
    EXPECT_FAILURE(spume_set(sim, "solver.time_step", "0.5", &error), SPUME_ERROR_INPUT, "0.5");
    uint64_t hash = hash_of(sim) ^ hash_saved_scene(spume_get_scene(sim));
    spume_destroy(sim);
    return hash ^ hash_set_numbers();
}

/* A folder that is written under one is played under the other. */
static void a_folder_passes_between_locales(void **unused) {
    (void)unused;
    const char *const locales[] = {"de_DE", "C", "de_DE"};
    for (int first = 0; first < 2; first++) {
        assert_non_null(setlocale(LC_ALL, locales[first]));
        spume_sim *sim = case_create((Case){POND, "duration=0.005;solver.scheme=fast"});
        spume_recording recording;
        spume_default_recording(&recording, sizeof recording);
        recording.use = SPUME_FOLDER_OVERWRITE;
        spume_recorder *recorder = NULL;
        EXPECT_OK(spume_recorder_create(sim, "locale_run", &recording, &recorder, &error));
        EXPECT_OK(spume_recorder_advance(recorder, 0, NULL, &error));
        EXPECT_OK(spume_recorder_finish(recorder, NULL, &error));
        spume_recorder_destroy(recorder);
        spume_destroy(sim);

        setlocale(LC_ALL, locales[first + 1]);
        spume_run *run = NULL;
        spume_settings settings;
        EXPECT_OK(spume_run_open("locale_run", NULL, &run, &error));
        EXPECT_OK(spume_run_show(run, 1, &error));
        spume_get_settings(spume_run_get_sim(run), &settings, sizeof settings);
        EXPECT_NEAR(settings.spacing, 0.04, 0);
        EXPECT_NEAR(settings.fluid_max[0], 0.4, 0.03); /* from the summary */
        spume_run_destroy(run);
    }
}

static void a_decimal_comma_changes_nothing(void **unused) {
    (void)unused;
    for (spume_backend backend = SPUME_BACKEND_GPU; backend <= SPUME_BACKEND_CPU; backend++) {
        setlocale(LC_ALL, "C");
        uint64_t plain = hash_session(backend);
        assert_non_null(setlocale(LC_ALL, "de_DE"));
        assert_int_equal(hash_session(backend), plain);
        assert_string_equal(localeconv()->decimal_point, ",");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_decimal_comma_changes_nothing),
                                       cmocka_unit_test(a_folder_passes_between_locales)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
