/* A thousand solids, each with its own walls and load. */
#include "base/text.h"
#include "harness/measure.h"
#include "harness/variant.h"
#include "harness/verdict.h"

enum { MOST_SOLIDS = 1000 };

/* Blocks stand on the floor of a long pool, and each carries the water above it. */
static void each_has_its_own_load(void **state) {
    Text text = {0};
    text_append(&text, "dimensions: 2\nspacing: 0.02\nsolver: {method: %s}\n", method_of(state));
    text_append(&text, "tank: {min: [0, 0], max: [240, 0.3]}\n"
                       "fluid: [box: {min: [0, 0], max: [240, 0.2]}]\nsolids:\n");
    for (int k = 0; k < MOST_SOLIDS; k++)
        text_append(&text, "- {box: {min: [0, 0], max: [0.12, %g]}, position: [%g, 0]}\n",
                    0.04 * (1 + k % 3), 0.06 + 0.24 * k);
    spume_sim *sim = case_create((Case){.text = text.data, .backend = variant.backend});
    text_free(&text);
    take_steps(sim, 2);
    for (int k = 0; k < MOST_SOLIDS; k += 37) {
        double force[3];
        EXPECT_OK(spume_read_force(sim, k, force, NULL, &error));
        EXPECT_PERCENT(-force[Z], 1000 * GRAVITY * 0.12 * (0.2 - 0.04 * (1 + k % 3)), 8);
    }
    spume_destroy(sim);
}

/* The reference looks at every solid for every particle, so it finds any that the index misses. */
static void a_random_jumble_verifies(void **state) {
    uint64_t seed = 7;
    Text text = {0};
    text_append(&text, "dimensions: 2\nspacing: 0.02\nsolver: {method: %s}\n", method_of(state));
    text_append(&text, "tank: {min: [0, 0], max: [3, 1]}\n"
                       "fluid: [box: {min: [0, 0], max: [0.8, 0.5]}]\nsolids:\n");
    for (int k = 0; k < 70; k++) {
        double x = 3 * random_unit(&seed), z = random_unit(&seed);
        double length = 0.03 + 0.3 * pow(random_unit(&seed), 4), turn = 180 * random_unit(&seed);
        text_append(&text, "- {box: {min: [%g, %g], max: [%g, %g]}, rotation: %g%s}\n", x, z,
                    x + length, z + 0.03, turn, k % 9 || x < 1 ? "" : ", motion: {spin: 200}");
    }
    assert_verifies((Case){.text = text.data, .backend = variant.backend});
    text_free(&text);
}

int main(int count, char **arguments) {
    variant_choose(count, arguments);
    const struct CMUnitTest tests[] = {
        WITH_METHOD(each_has_its_own_load, "wcsph"),
        WITH_METHOD(a_random_jumble_verifies, "wcsph"),
        WITH_METHOD(a_random_jumble_verifies, "dfsph, scheme: fast"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
