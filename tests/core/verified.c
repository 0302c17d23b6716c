#include "core/verified.h"

#include "backend/passes.h"
#include "base/sized.h"
#include "base/text.h"
#include "harness/measure.h"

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
        {.source = RIVER},
        {.source = RIVER, .settings = "solver.method=dfsph"},
        {.source = RIVER, .settings = "solver={scheme: fast, density: continuity}"},
        {.source = RIVER, .settings = "solver={scheme: fast, method: pcisph}"},
        {.source = RIVER, .settings = "solver={scheme: fast, method: dfsph};material.viscosity=1"},
        {.source = RING_2D, .settings = "solver.adaptive_radius=true"},
        {.source = RING_2D, .settings = "solver.method=dfsph"},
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

/* Settings for exactly `count` particles: full rows of 16, and a shorter one on top. */
static const char *settings_for_count(int dimensions, int count, char *buffer, size_t size) {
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

    /* The bed tilts, so the distance to it comes to jump at the seam. */
    assert_verifies((Case){NULL,
                           "dimensions=2;spacing=0.017;"
                           "tank={min: [0, 0], max: [0.6, 0.6], periodic: [x]};"
                           "solids.+={box: {min: [-0.1, 0], max: [0.7, 0.1]}, motion: {spin: 60}};"
                           "fluid.+={box: {min: [0, 0.1], max: [0.6, 0.4]}}",
                           backend, .threads = 1});
}
