#include "harness/expect.h"

static void an_old_driver_is_refused_with_its_version(void **state) {
    (void)state;
    spume_gl *gl;
    EXPECT_FAILURE(spume_gl_open(SPUME_BEST_DEVICE, &gl, &error), SPUME_ERROR_DEVICE,
                   "has version 4.2");
    assert_null(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_old_driver_is_refused_with_its_version)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
