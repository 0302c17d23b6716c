#include "core/cases.h"

#include "backend/passes.h"

#include <stdlib.h>

spume_status case_try(Case about, spume_sim **sim, spume_error *error) {
    spume_scene *scene = NULL;
    spume_status status = about.source ? spume_scene_open(about.source, &scene, error)
                                       : spume_scene_parse("", "case.yaml", &scene, error);
    for (const char *rest = about.settings; status == SPUME_OK && rest && *rest;) {
        int length = (int)strcspn(rest, ";");
        char item[512];
        text_format(item, sizeof item, "%.*s", length, rest);
        char *value = strchr(item, '=');
        *value++ = '\0';
        status = spume_scene_set(scene, item, value, error);
        rest += length + (rest[length] == ';');
    }
    spume_options options;
    spume_default_options(&options, sizeof options);
    options.backend = about.backend ? about.backend : SPUME_BACKEND_CPU;
    options.threads = about.threads ? about.threads : 1;
    options.tuning = about.tuning;
    options.gl = about.gl;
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

const char *settings_for_count(int dimensions, int count, char *buffer, size_t size) {
    const char *no_depth = dimensions == 3 ? "0, " : "";
    const char *depth = dimensions == 3 ? "1, " : "";
    int used =
        text_format(buffer, size, "dimensions=%d;spacing=1;tank={min: [0, %s0], max: [24, %s40]}",
                    dimensions, no_depth, dimensions == 3 ? "3, " : "");
    int rows = count / 16;
    if (rows)
        used +=
            text_format(buffer + used, size - (size_t)used,
                        ";fluid.+={box: {min: [0, %s0], max: [16, %s%d]}}", no_depth, depth, rows);
    if (count % 16)
        text_format(buffer + used, size - (size_t)used,
                    ";fluid.+={box: {min: [0, %s%d], max: [%d, %s%d]}}", no_depth, rows, count % 16,
                    depth, rows + 1);
    return buffer;
}

spume_state state_of(const spume_sim *sim) {
    spume_state state;
    spume_get_state(sim, &state, sizeof state);
    return state;
}

void take_steps(spume_sim *sim, uint64_t steps) {
    spume_goal goal;
    spume_default_goal(&goal, sizeof goal);
    goal.steps = steps;
    EXPECT_OK(spume_advance(sim, &goal, &error));
}

float *field_of(spume_sim *sim, spume_field field) {
    size_t count = state_of(sim).particles;
    float *values = calloc(3 * count + 1, sizeof *values);
    assert_non_null(values);
    EXPECT_OK(spume_read(sim, field, values, count, &error));
    return values;
}

Vec mean_of(spume_sim *sim, spume_field field) {
    size_t count = state_of(sim).particles;
    float *values = field_of(sim, field);
    Vec sum = {0};
    for (size_t k = 0; k < 3 * count; k++)
        sum.at[k % 3] += values[k];
    free(values);
    return vec_scale(sum, 1 / (double)count);
}

double energy_of(spume_sim *sim) {
    size_t count = state_of(sim).particles;
    float *velocity = field_of(sim, SPUME_FIELD_VELOCITY);
    double squares = 0;
    for (size_t k = 0; k < 3 * count; k++)
        squares += velocity[k] * velocity[k];
    free(velocity);
    return squares / (double)count / 2 + 9.81 * mean_of(sim, SPUME_FIELD_POSITION).z;
}

void assert_same_bytes(spume_sim *a, spume_sim *b) {
    assert_int_equal(state_of(a).particles, state_of(b).particles);
    assert_int_equal(state_of(a).steps, state_of(b).steps);
    for (spume_field field = SPUME_FIELD_ID; field <= SPUME_FIELD_RADIUS; field++) {
        float *left = field_of(a, field);
        float *right = field_of(b, field);
        assert_true(memcmp(left, right, 3 * state_of(a).particles * sizeof(float)) == 0);
        free(left);
        free(right);
    }
}

bool has_name(const char *list, const char *name) {
    char word[128];
    text_format(word, sizeof word, " %s ", name);
    return strstr(list, word) != NULL;
}

static void add_name(char *list, size_t size, const char *name) {
    if (!has_name(list, name))
        text_format(list + strlen(list), size - strlen(list), " %s ", name);
}

static void note_row(void *user, const spume_comparison *row) {
    Verdict *verdict = user;
    char name[96];
    text_format(name, sizeof name, "%s.%s", row->pass, row->field);
    add_name(verdict->passes, sizeof verdict->passes, row->pass);
    if (strcmp(name, "trajectory.position") == 0)
        verdict->trajectory_tolerance = row->tolerance;
    if (row->ok)
        return;
    add_name(verdict->failed, sizeof verdict->failed, name);
    if (row->worst_id >= 0)
        add_name(verdict->blamed, sizeof verdict->blamed, name);
    print_message("mismatch in %s: %.2g > %.2g\n", name, row->error, row->tolerance);
}

Verdict verdict_of(Case about) {
    spume_sim *sim = case_create(about);
    Verdict verdict = {0};
    EXPECT_OK(spume_verify(sim, true, note_row, &verdict, &verdict.ok, &error));
    spume_coverage entry;
    for (size_t k = 0; spume_get_coverage(sim, k, &entry, sizeof entry); k++) {
        add_name(entry.exercised ? verdict.exercised : verdict.unexercised,
                 sizeof verdict.exercised, entry.name);
        if (strcmp(entry.kind, "liquid") == 0)
            verdict.particles = entry.particles;
    }
    spume_destroy(sim);
    return verdict;
}

static Verdict passing_verdict(Case about) {
    Verdict verdict = verdict_of(about);
    if (!verdict.ok)
        fail_msg("%s with %s differs in%s", about.source ? about.source : "a scene",
                 about.settings ? about.settings : "its defaults", verdict.failed);
    return verdict;
}

void assert_verifies(Case about) {
    Verdict verdict = passing_verdict(about);
    assert_true(has_name(verdict.passes, "trajectory"));
}

void assert_every_pass_verifies(spume_backend backend, spume_gl *gl) {
    const Case cases[] = {
        {.source = BUSY},
        {.source = BUSY, .settings = "solver.method=pcisph;tank.walls=no-slip"},
        {.source = BUSY, .settings = "solver.method=dfsph;solver.adaptive_radius=true"},
        {.source = BUSY_2D, .settings = "solver.adaptive_radius=true;material.viscosity=0.5"},
        {.source = BUSY_2D,
         .settings = "solver.method=dfsph;material.viscosity=1;tank.walls=no-slip"},
        {.source = BUSY_2D,
         .settings = "solver={kernel: wendland, support: 3.3, density: summation}"},
        {.source = BUSY_2D, .settings = "material.surface_tension=20"},
        {.source = BUSY, .settings = "material.surface_tension=20"},
        {.source = BUSY_2D,
         .settings = "solver={method: dfsph, kernel: cubic, density: summation}"},
        {.source = BUSY, .settings = "solver={scheme: fast, adaptive_radius: true}"},
        {.source = BUSY, .settings = "solver={scheme: fast, method: pcisph};tank.walls=no-slip"},
        {.source = BUSY_2D,
         .settings =
             "solver={scheme: fast, method: dfsph};material.viscosity=1;tank.walls=no-slip"},
        {.source = BUSY_2D, .settings = "solver.scheme=fast;material.surface_tension=20"},
    };
    char seen[sizeof((Verdict){0}.passes) * COUNT_OF(cases)] = "";
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        Case about = cases[k];
        about.backend = backend;
        about.gl = gl;
        Verdict verdict = passing_verdict(about);
        assert_string_equal(verdict.unexercised, "");
        assert_true(verdict.trajectory_tolerance == 1e-3);
        text_format(seen + strlen(seen), sizeof seen - strlen(seen), "%s", verdict.passes);
    }
    for (PassId pass = 0; pass < PASS_COUNT; pass++)
        if (!has_name(seen, passes[pass].name))
            fail_msg("no case runs the pass %s", passes[pass].name);
}

/* Around the sizes of a vector, a work group and a block. */
void assert_awkward_counts_verify(spume_backend backend, spume_gl *gl) {
    const int counts[] = {0, 1, 63, 65, 257};
    for (int dimensions = 2; dimensions <= 3; dimensions++)
        for (size_t k = 0; k < COUNT_OF(counts); k++) {
            char settings[512];
            Case about = {.settings =
                              settings_for_count(dimensions, counts[k], settings, sizeof settings),
                          .backend = backend,
                          .gl = gl};
            spume_sim *sim = case_create(about);
            assert_int_equal(state_of(sim).particles, counts[k]);
            spume_destroy(sim);
            assert_verifies(about);
        }
}

void assert_awkward_scenes_verify(spume_backend backend) {
    Verdict tap = passing_verdict(
        (Case){NULL,
               "dimensions=2;spacing=0.02;tank={min: [0, 0], max: [0.4, 0.4]};"
               "emitters.+={position: [0.2, 0.3], radius: 0.04, rate: 0.05, start: 3600}",
               backend, .threads = 1});
    assert_true(tap.particles >= 20);
    assert_string_equal(tap.unexercised, "");

    assert_verifies((Case){NULL,
                           "dimensions=2;spacing=0.02;tank={min: [0, 0], max: [100, 0.5]};"
                           "fluid.+={box: {min: [0, 0], max: [100, 0.06]}}",
                           backend, .threads = 1});
}

double random_unit(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) / 9007199254740992.0;
}
