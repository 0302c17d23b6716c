#include "harness/case.h"

#include <stdio.h>

static spume_status apply_settings(spume_scene *scene, const char *settings, spume_error *error) {
    spume_status status = SPUME_OK;
    while (status == SPUME_OK && settings && *settings) {
        int key = (int)strcspn(settings, "="), end = (int)strcspn(settings, ";");
        assert_true(key < end);
        status = spume_scene_set(scene, FORMATTED("%.*s", key, settings),
                                 FORMATTED("%.*s", end - key - 1, settings + key + 1), error);
        settings += end + (settings[end] == ';');
    }
    return status;
}

static spume_status open_scene(Case about, spume_scene **scene, spume_error *error) {
    spume_status status =
        about.source ? spume_scene_open(about.source, scene, error)
                     : spume_scene_parse(about.text ? about.text : "", "case.yaml", scene, error);
    return status == SPUME_OK ? apply_settings(*scene, about.settings, error) : status;
}

static void keep_warning(void *user, spume_note kind, const char *text) {
    char *warnings = user;
    if (warnings && kind == SPUME_NOTE_WARNING)
        snprintf(warnings + strlen(warnings), LONGEST_TEXT - strlen(warnings), "%s\n", text);
}

spume_status case_try(Case about, spume_sim **sim, spume_error *error) {
    spume_options options;
    spume_default_options(&options, sizeof options);
    options.backend = about.gl ? SPUME_BACKEND_GPU : SPUME_BACKEND_CPU;
    if (about.backend)
        options.backend = about.backend;
    options.threads = about.threads ? about.threads : 1;
    options.tuning = about.tuning;
    options.gl = about.gl;
    options.note = keep_warning;
    options.user = about.warnings;
    spume_scene *scene = NULL;
    spume_status status = open_scene(about, &scene, error);
    if (status == SPUME_OK)
        status = spume_create(scene, &options, sim, error);
    spume_scene_destroy(scene);
    return status;
}

spume_sim *case_create(Case about) {
    spume_sim *sim = NULL;
    EXPECT_OK(case_try(about, &sim, &error));
    return sim;
}

spume_scene *case_scene(Case about) {
    spume_scene *scene = NULL;
    EXPECT_OK(open_scene(about, &scene, &error));
    return scene;
}

const char *format_into(char text[LONGEST_TEXT], const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = vsnprintf(text, LONGEST_TEXT, format, values);
    va_end(values);
    assert_in_range(length, 0, LONGEST_TEXT - 1);
    return text;
}

/* Knuth's MMIX generator, of which the top 53 bits are kept. */
double random_unit(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) / 9007199254740992.0;
}
