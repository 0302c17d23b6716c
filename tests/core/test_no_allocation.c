/* The linker sends the library's allocations through the functions here. */
#include "base/sized.h"
#include "harness/measure.h"
#include "harness/variant.h"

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
        advance_to(sim, 0.6);
        assert_int_equal(allocations, 0);
        spume_destroy(sim);
    }
}

/* It takes the rows, as those that are left would need more room. */
static void run_as_a_host(spume_sim *sim, int frames, size_t *rows) {
    for (int frame = 0; frame < frames; frame++) {
        advance_to(sim, state_of(sim).time + 1.0 / 30);
        for (double row[MOST_COLUMNS]; spume_take_samples(sim, row, 1);)
            ++*rows;
    }
}

static void nor_do_a_tap_probes_and_a_body(void **state) {
    spume_sim *sim = variant_create(
        state, "spacing: 0.02\n"
               "tank: {min: [0, 0], max: [0.6, 0.6]}\n"
               "fluid: [box: {min: [0, 0], max: [0.6, 0.2]}]\n"
               "solids: [{name: buoy, sphere: {center: [0.3, 0.2], radius: 0.06}, density: 500}]\n"
               "emitters: [{position: [0.1, 0.4], radius: 0.04, rate: 0.04}]\n"
               "drains: [box: {min: [0.54, 0.16], max: [0.6, 0.4]}]\n"
               "probes: [pressure: [0.3, 0], height: [0.45], force: buoy, position: buoy]");
    size_t rows = 0;
    run_as_a_host(sim, 15, &rows);
    spume_state warm = state_of(sim);
    spume_pose buoy = pose_of(sim, 0);
    allocations = 0;
    rows = 0;
    run_as_a_host(sim, 20, &rows);
    assert_int_equal(allocations, 0);
    assert_true(rows > 20);
    assert_true(state_of(sim).emitted > warm.emitted && state_of(sim).drained > warm.drained);
    assert_true(pose_of(sim, 0).position[Z] != buoy.position[Z]);
    spume_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warm_step_allocates_nothing),
        WITH_ACCURATE_METHODS(nor_do_a_tap_probes_and_a_body),
        WITH_METHOD(nor_do_a_tap_probes_and_a_body, "wcsph, scheme: fast")};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
