#include "core/cases.h"
#include "gl/program.h"

static void every_pass(void **state) {
    (void)state;
    assert_every_pass_verifies(SPUME_BACKEND_GPU, NULL);
}

static void awkward_counts(void **state) {
    (void)state;
    assert_awkward_counts_verify(SPUME_BACKEND_GPU, NULL);
}

static void variants(void **state) {
    (void)state;
    const char *const tunings[] = {"neighbours=grid,group=256", "neighbours=tile",
                                   "reads=storage,group=64"};
    for (size_t k = 0; k < COUNT_OF(tunings); k++)
        assert_verifies((Case){"dam_break", "spacing=0.06;solver.adaptive_radius=true",
                               SPUME_BACKEND_GPU, .tuning = tunings[k]});
}

static void broken_shaders_are_caught(void **state) {
    (void)state;
    const struct {
        const char *file, *from, *to, *settings, *pass;
    } faults[] = {
        {"physics/forces.h", "push += motion.w + other.w", "push -= motion.w + other.w", "",
         " forces "},
        {"physics/forces.h", "relative, viscosity *", "relative, -viscosity *",
         ";material.viscosity=0.01", " forces "},
        {"sim/cells.glsl", "end = first + uint(side)",
         "end = first + uint(side) - (run_row == 1 ? 1u : 0u)", "", " density "},
        {"physics/pressure.h", "scale3(READ4(wall).xyz, -guess)", "scale3(READ4(wall).xyz, guess)",
         ";solver.method=dfsph", " predict "},
        {"sim/totals.glsl", "a.zw + b.zw", "a.zw", "", " end_step "},
    };
    for (size_t k = 0; k < COUNT_OF(faults); k++) {
        spume_gl *gl = NULL;
        EXPECT_OK(spume_gl_open(SPUME_BEST_DEVICE, &gl, &error));
        program_patch(gl, faults[k].file, faults[k].from, faults[k].to);
        char settings[128];
        text_format(settings, sizeof settings, "spacing=0.06%s", faults[k].settings);
        Verdict verdict = verdict_of((Case){"dam_break", settings, SPUME_BACKEND_GPU, .gl = gl});
        assert_false(verdict.ok);
        assert_non_null(strstr(verdict.failed, faults[k].pass));
        assert_true(verdict.worst_id >= 0 || strstr(faults[k].file, "totals"));
        spume_gl_destroy(gl);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pass),
                                       cmocka_unit_test(awkward_counts), cmocka_unit_test(variants),
                                       cmocka_unit_test(broken_shaders_are_caught)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
