#include "harness/expect.h"

static void no_driver_is_an_error_that_says_what_to_install(void **state) {
    (void)state;
    spume_gl *gl;
    assert_int_equal(spume_gl_device_count(), 0);
    EXPECT_FAILURE(spume_gl_open(SPUME_BEST_DEVICE, &gl, &error), SPUME_ERROR_DEVICE,
                   "no OpenGL driver found; install");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_driver_is_an_error_that_says_what_to_install),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
