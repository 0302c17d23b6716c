#include "harness/verdict.h"

static void verify_100k(spume_backend backend) {
    assert_verifies((Case){"benchmark", "", backend, .threads = 2});
    assert_verifies((Case){NULL,
                           "dimensions=2;particles=100000;tank={min: [0, 0], max: [1.6, 0.8]};"
                           "fluid.+={box: {min: [0, 0], max: [0.4, 0.6]}}",
                           backend, .threads = 2});
}

static void on_cpu(void **state) {
    (void)state;
    verify_100k(SPUME_BACKEND_CPU);
}

static void on_gpu(void **state) {
    (void)state;
    verify_100k(SPUME_BACKEND_GPU);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(on_cpu), cmocka_unit_test(on_gpu)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
