/* A host in a decimal-comma locale gets the same bytes. */
#include "library/liquid.h"

#include <locale.h>
#include <stdio.h>

static uint64_t hash_saved_scene(const spume_sim *sim) {
    const char *path = "locale.yaml";
    EXPECT_OK(spume_scene_save(spume_get_scene(sim), path, &error));
    char text[4096];
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    size_t size = fread(text, 1, sizeof text, stream);
    fclose(stream);
    remove(path);
    return hash_bytes(0, text, size);
}

/* Numbers pass through text in scenes, in generated shaders and in messages. */
static uint64_t hash_session(spume_backend backend) {
    spume_sim *sim = liquid_create(backend, NULL, "wcsph");
    EXPECT_OK(spume_set(sim, "material.viscosity", "0.0025", &error));
    EXPECT_OK(spume_advance_to(sim, 0.005, &error));
    EXPECT_FAILURE(spume_set(sim, "solver.time_step", "0.5", &error), SPUME_ERROR_INPUT, "0.5");
    uint64_t hash = liquid_hash(sim) ^ hash_saved_scene(sim);
    spume_destroy(sim);
    return hash;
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
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_decimal_comma_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
