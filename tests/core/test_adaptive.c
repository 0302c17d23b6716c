/* The kernel radius that follows each particle's surroundings. */
#include "base/sized.h"
#include "base/text.h"
#include "base/vector.h"
#include "harness/case.h"
#include "harness/measure.h"

static Vec mean_velocity(spume_sim *sim) {
    return vec(velocity_of(sim, X), velocity_of(sim, Y), velocity_of(sim, Z));
}

static void colliding_blobs_keep_their_momentum(void **state) {
    (void)state;
    const char *const methods[] = {"wcsph", "dfsph"};
    for (size_t k = 0; k < COUNT_OF(methods); k++) {
        char settings[512];
        text_format(
            settings, sizeof settings,
            "spacing=0.02;gravity=[0, 0, 0];solver={method: %s, adaptive_radius: true};"
            "tank={min: [-3, -3, -3], max: [3, 3, 3]};"
            "fluid.+={sphere: {center: [-0.15, 0.02, 0], radius: 0.12}, velocity: [1.5, 0, 0.2]};"
            "fluid.+={sphere: {center: [0.12, 0, 0.03], radius: 0.09}, velocity: [-1, 0, 0]}",
            methods[k]);
        spume_sim *sim = case_create((Case){.settings = settings});
        Vec before = mean_velocity(sim);
        advance_to(sim, 0.4);
        assert_true(vec_length(vec_sub(mean_velocity(sim), before)) < 1e-4);
        float *radius = field_of(sim, SPUME_FIELD_RADIUS);
        float widest = 0;
        for (size_t i = 0; i < state_of(sim).particles; i++) {
            assert_true(radius[i] >= 0.046f && radius[i] <= 0.092f);
            widest = fmaxf(widest, radius[i]);
        }
        assert_true(widest > 0.069f);
        free(radius);
        spume_destroy(sim);
    }
}

/* The share of particles with under a third of the bulk's 32 neighbours. */
static double lonely_share(const char *settings) {
    spume_sim *sim = case_create((Case){"splash", settings, .threads = 1});
    advance_to(sim, 0.4);
    size_t count = state_of(sim).particles;
    float *position = field_of(sim, SPUME_FIELD_POSITION);
    float *radius = field_of(sim, SPUME_FIELD_RADIUS);
    size_t lonely = 0;
    for (size_t i = 0; i < count; i++) {
        int neighbours = -1;
        for (size_t j = 0; j < count; j++) {
            const float *a = position + 3 * i;
            const float *b = position + 3 * j;
            Vec offset = vec(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
            double reach = radius[i] < radius[j] ? radius[i] : radius[j];
            neighbours += vec_dot(offset, offset) < reach * reach;
        }
        lonely += 3 * neighbours < 32;
    }
    free(position);
    free(radius);
    spume_destroy(sim);
    print_message("%s: %zu of %zu\n", settings, lonely, count);
    return (double)lonely / (double)count;
}

static void spray_finds_more_neighbours(void **state) {
    (void)state;
    double fixed = lonely_share("particles=8000;solver.adaptive_radius=false");
    assert_true(fixed > 0.02);
    assert_true(lonely_share("particles=8000;solver.adaptive_radius=true") < fixed / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(colliding_blobs_keep_their_momentum),
                                       cmocka_unit_test(spray_finds_more_neighbours)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
