/* Dye stays with its liquid, whatever happens to the simulation, and changes nothing else. */
#include "harness/case.h"
#include "harness/measure.h"

#include <stdio.h>
#include <string.h>

#define PLAIN                                                                                      \
    "spacing: 0.04\ntank: {min: [0, 0, 0], max: [0.6, 0.16, 0.6]}\nfluid:\n"                       \
    "- {box: {min: [0, 0, 0], max: [0.16, 0.16, 0.32]}}\n"                                         \
    "- {box: {min: [0.44, 0, 0], max: [0.6, 0.16, 0.16]}}\n"                                       \
    "emitters: [{position: [0.3, 0.08, 0.5], radius: 0.04, rate: 0.005}]"
#define FLAT                                                                                       \
    "dimensions: 2\nspacing: 0.02\ntank: {min: [0, 0], max: [0.6, 0.6]}\nfluid:\n"                 \
    "- {box: {min: [0, 0], max: [0.16, 0.32]}}\n- {box: {min: [0.44, 0], max: [0.6, 0.16]}}\n"     \
    "emitters: [{position: [0.3, 0.5], radius: 0.04, rate: 0.05}]"
#define DYES "fluid.0.color='#ff0000';emitters.0.color=[0, 0, 0]"

typedef enum Tint { RED, BLACK, UNDYED } Tint;
typedef float Color[4];

static Color *dyes_of(spume_sim *sim) {
    size_t count = state_of(sim).particles;
    Color *dyes = malloc(count * sizeof *dyes);
    EXPECT_OK(spume_read(sim, SPUME_FIELD_DYE, dyes, count, &error));
    return dyes;
}

static Tint tint_of(const Color dye) {
    static const Color known[] = {{1, 0, 0, 1}, {0, 0, 0, 1}, {0.3f, 0.72f, 0.84f, 0}};
    Tint tint = dye[3] == 0 ? UNDYED : dye[0] == 0 ? BLACK : RED;
    assert_memory_equal(dye, known[tint], sizeof(Color));
    return tint;
}

static double share_of(spume_sim *sim, Tint tint) {
    Color *dyes = dyes_of(sim);
    size_t count = state_of(sim).particles, found = 0;
    for (size_t i = 0; i < count; i++)
        found += tint_of(dyes[i]) == tint;
    free(dyes);
    return (double)found / (double)count;
}

static void follow_particles(Case about) {
    /* The gpu's shaders take long to compile, so it gets no twin. */
    spume_sim *plain = about.backend == SPUME_BACKEND_GPU ? NULL : case_create(about);
    about.settings = FORMATTED("%s;" DYES, about.settings);
    spume_sim *sim = case_create(about);
    size_t seeded = state_of(sim).particles;
    Triple *starts = positions_of(sim);
    advance_to(sim, 0.15);
    assert_true(settings_of(sim).dyed && share_of(sim, BLACK) > 0);
    if (plain) {
        advance_to(plain, 0.15);
        assert_same_bytes(sim, plain);
        assert_true(!settings_of(plain).dyed && share_of(plain, UNDYED) == 1);
    }

    Color *dyes = dyes_of(sim);
    for (size_t i = 0; i < state_of(sim).particles; i++)
        assert_int_equal(tint_of(dyes[i]), i >= seeded ? BLACK : starts[i][X] < 0.3 ? RED : UNDYED);
    free(dyes);
    free(starts);
    spume_destroy(plain);
    spume_destroy(sim);
}

static void each_particle_keeps_its_dye_on_every_backend(void **state) {
    (void)state;
    for (spume_backend backend = SPUME_BACKEND_GPU; backend <= SPUME_BACKEND_REFERENCE; backend++)
        follow_particles((Case){.text = FLAT, .settings = "spacing=0.04", .backend = backend});
    follow_particles((Case){.text = PLAIN, .settings = "solver.scheme=accurate"});
    follow_particles((Case){.text = PLAIN, .settings = "solver.scheme=fast"});
}

static void dye_outlasts_checkpoints_resampling_and_its_source(void **state) {
    (void)state;
    spume_sim *sim = case_create((Case){.text = FLAT, .settings = DYES});
    advance_to(sim, 0.4);
    double red = share_of(sim, RED), black = share_of(sim, BLACK);
    EXPECT_OK(spume_save(sim, "dye.spume", &error));
    spume_destroy(sim);

    sim = case_create((Case){.text = FLAT});
    EXPECT_OK(spume_restore(sim, "dye.spume", &error));
    remove("dye.spume");
    assert_true(share_of(sim, RED) == red && share_of(sim, BLACK) == black);
    const char *const spacings[] = {"0.013", "0.025"};
    for (int i = 0; i < 2; i++) {
        EXPECT_OK(spume_set(sim, "spacing", spacings[i], &error));
        EXPECT_BETWEEN(share_of(sim, RED), red - 0.05, red + 0.05);
        EXPECT_BETWEEN(share_of(sim, BLACK), black - 0.05, black + 0.05);
    }
    spume_destroy(sim);
}

static void a_running_tap_can_be_given_dye(void **state) {
    (void)state;
    spume_sim *sim = case_create((Case){.text = FLAT});
    advance_to(sim, 0.1);
    EXPECT_OK(spume_set(sim, "emitters.0.color", "[0, 0, 0]", &error));
    assert_true(share_of(sim, UNDYED) == 1);
    advance_to(sim, 0.3);
    assert_true(share_of(sim, BLACK) > 0.05);
    spume_destroy(sim);
}

static void note_dye(void *user, const spume_comparison *row) {
    *(bool *)user |= strcmp(row->pass, "sort") == 0 && strcmp(row->field, "dye") == 0;
}

static void verify_compares_the_sorted_dye(void **state) {
    (void)state;
    spume_sim *sim = case_create((Case){.text = FLAT, .settings = DYES ";spacing=0.04"});
    bool compared = false, ok = false;
    EXPECT_OK(spume_verify(sim, false, note_dye, &compared, &ok, &error));
    assert_true(compared && ok);
    spume_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_particle_keeps_its_dye_on_every_backend),
        cmocka_unit_test(dye_outlasts_checkpoints_resampling_and_its_source),
        cmocka_unit_test(a_running_tap_can_be_given_dye),
        cmocka_unit_test(verify_compares_the_sorted_dye),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
