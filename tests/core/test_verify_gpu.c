#include "base/sized.h"
#include "core/verified.h"
#include "harness/verdict.h"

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

static void awkward_scenes(void **state) {
    (void)state;
    assert_awkward_scenes_verify(SPUME_BACKEND_GPU);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pass),
                                       cmocka_unit_test(awkward_counts), cmocka_unit_test(variants),
                                       cmocka_unit_test(awkward_scenes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
