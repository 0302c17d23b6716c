/* The linker sends the library's allocations through the functions here. */
#include "core/cases.h"

#include <stdatomic.h>

static atomic_int allocations;

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses)
#define COUNTED(name, parameters, arguments)                                                       \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        allocations++;                                                                             \
        return __real_##name arguments;                                                            \
    }
COUNTED(malloc, (size_t bytes), (bytes))
COUNTED(calloc, (size_t count, size_t bytes), (count, bytes))
COUNTED(realloc, (void *block, size_t bytes), (block, bytes))
COUNTED(system_allocate, (size_t bytes), (bytes))
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

static void a_warm_step_allocates_nothing(void **state) {
    (void)state;
    const char *const settings[] = {"spacing=0.04", "spacing=0.04;solver.method=dfsph"};
    for (size_t k = 0; k < COUNT_OF(settings); k++) {
        allocations = 0;
        spume_sim *sim = case_create((Case){"dam_break", settings[k], .threads = 1});
        take_steps(sim, 5);
        assert_true(allocations > 0);
        allocations = 0;
        EXPECT_OK(spume_advance_to(sim, 0.6, &error));
        assert_int_equal(allocations, 0);
        spume_destroy(sim);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_warm_step_allocates_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
