/* Liquid that comes, goes or changes its spacing. */
#include "base/vector.h"
#include "harness/measure.h"
#include "harness/variant.h"

#define TANK "spacing: 0.02\ntank: {min: [0, <-0.12,> 0], max: [0.4, <0.12,> 0.6]}\n"
#define CELL pow(0.02, variant.dimensions)

static Vec widen(const Triple v) {
    return vec(v[X], v[Y], v[Z]);
}

/* From a particle after the first `old` to any other. */
static double closest_to_new(spume_sim *sim, size_t old) {
    size_t count = state_of(sim).particles;
    Triple *positions = positions_of(sim);
    double closest = INFINITY;
    for (size_t i = old; i < count; i++)
        for (size_t j = 0; j < i; j++)
            closest = fmin(closest, vec_length(vec_sub(widen(positions[i]), widen(positions[j]))));
    free(positions);
    return closest;
}

/* Into an empty tank from above, and into a pool from below its surface. */
static void taps_pour_their_rate(void **state) {
    const double rate = variant.dimensions == 3 ? 0.006 : 0.05;
    for (int submerged = 0; submerged < 2; submerged++) {
        spume_sim *sim = variant_create(
            state,
            TANK "%semitters: [{position: [0.13, <0,> %g], direction: [1, <0,> -2],"
                 "radius: 0.037, rate: %g, start: 0.1, stop: 1.1}]",
            submerged ? "fluid: [box: {min: [0, <-1,> 0], max: [1, <1,> 0.2]}]\n" : "",
            submerged ? 0.12 : 0.4, rate);
        spume_state now = advance_to(sim, 0.09);
        size_t start = now.particles;
        double closest = INFINITY, fastest = 0;
        while (now.time < 1.2) {
            size_t old = now.particles;
            spume_goal step = {.size = sizeof step, .time = INFINITY, .steps = 1};
            assert_int_equal(spume_advance(sim, &step, NULL), SPUME_OK);
            spume_get_state(sim, &now, sizeof now);
            assert_int_equal(now.particles, start + now.emitted);
            fastest = fmax(fastest, now.max_speed);
            if (now.particles > old)
                closest = fmin(closest, closest_to_new(sim, old) / 0.02);
        }
        double poured = (double)now.emitted * CELL / rate;
        print_message("%.3f of rate times time, no nearer than %.2f spacings\n", poured, closest);
        EXPECT_NEAR(poured, 1, 0.03);
        double jet = rate / (variant.dimensions == 3 ? PI * 0.037 * 0.037 : 2 * 0.037);
        if (strcmp(settings_of(sim).scheme, "fast") == 0) /* whose particles appear whole */
            assert_true(closest > 0.4);
        else if (submerged)
            EXPECT_NEAR(fastest / jet, 1.5, 0.5);
        spume_destroy(sim);
    }
}

/* Far more often than it pours a layer. Then it is taken away, with a layer half born. */
static void a_tap_keeps_its_rate_while_a_host_turns_it(void **state) {
    const double rate = variant.dimensions == 3 ? 0.001 : 0.016;
    spume_sim *sim =
        variant_create(state,
                       TANK "fluid: [box: {min: [0, <-1,> 0], max: [1, <1,> 0.2]}]\n"
                            "emitters: [{position: [0.2, <0,> 0.12], radius: 0.04, rate: %g}]",
                       rate);
    for (int frame = 1; frame <= 100; frame++) {
        advance_to(sim, 0.01 * frame);
        double turned = rate * (frame % 2 ? 1.01 : 0.99);
        assert_int_equal(spume_set_numbers(sim, "emitters.0.rate", &turned, 1, NULL), SPUME_OK);
    }
    EXPECT_NEAR((double)advance_to(sim, 1).emitted * CELL / rate, 1.05, 0.1);
    assert_int_equal(spume_set(sim, "emitters", NULL, NULL), SPUME_OK);
    for (int frame = 1; frame <= 20; frame++)
        EXPECT_NEAR(advance_to(sim, 1 + 0.01 * frame).max_speed, 0, 0.5);
    spume_destroy(sim);
}

static void a_tap_and_a_drain_level_off(void **state) {
    spume_sim *sim =
        variant_create(state,
                       TANK "fluid: [box: {min: [0, <-1,> 0], max: [0.2, <1,> 0.04]}]\n"
                            "emitters: [{position: [0.08, <0,> 0.3], radius: 0.04, rate: %g}]\n"
                            "drains: [box: {min: [0.36, <-1,> 0.08], max: [0.4, <1,> 0.3]}]\n"
                            "absorbers: [box: {min: [0.12, <-1,> 0], max: [0.4, <1,> 0.4]}]",
                       variant.dimensions == 3 ? 0.005 : 0.04);
    size_t start = advance_to(sim, 0).particles;
    double counts[2] = {0, 0};
    spume_state settled = advance_to(sim, 6), now; /* by which it has filled */
    /* The pool sloshes over the drain's edge, so each count is a mean over many waves. */
    for (int frame = 0; frame < 300; frame++) {
        now = advance_to(sim, 6.1 + 0.1 * frame);
        assert_int_equal(now.particles, start + now.emitted - now.drained);
        counts[frame / 150] += (double)now.particles / 150;
    }
    print_message("%.0f particles, then %.0f, in %.3f times the memory\n", counts[0], counts[1],
                  (double)now.memory_bytes / (double)settled.memory_bytes);
    assert_true(now.drained > 2 * now.particles);
    EXPECT_NEAR(counts[1] / counts[0], 1, 0.05);
    assert_true(now.memory_bytes <= settled.memory_bytes + settled.memory_bytes / 20);
    spume_destroy(sim);
}

typedef struct Sums {
    double volume, momentum, energy;
} Sums;

/* It also checks that no particle is in the pier. */
static Sums sums_of(spume_sim *sim, double spacing) {
    size_t count = state_of(sim).particles;
    Triple *positions = positions_of(sim);
    Triple *velocities = velocities_of(sim);
    double cell = pow(spacing, variant.dimensions);
    Sums sums = {cell * (double)count, 0, 0};
    for (size_t i = 0; i < count; i++) {
        Vec p = widen(positions[i]), v = widen(velocities[i]);
        sums.momentum += cell * v.x;
        sums.energy += cell * (vec_dot(v, v) / 2 + 9.81 * p.z);
        assert_false(fabs(p.x - 0.6) < 0.045 && fabs(p.y) < 0.045 && p.z < 0.09);
    }
    free(positions);
    free(velocities);
    return sums;
}

static void a_dam_break_survives_a_change_of_spacing(void **state) {
    for (int i = 0; i < 2; i++) {
        double spacing = i ? 0.04 : 0.01;
        spume_sim *sim = variant_create(
            state, "spacing: 0.02\ntank: {min: [0, <-0.12,> 0], max: [1.6, <0.12,> 0.8]}\n"
                   "fluid: [box: {min: [0, <-1,> 0], max: [0.4, <1,> 0.6]}]\n"
                   "solids: [box: {min: [0.555, <-0.045,> 0], max: [0.645, <0.045,> 0.09]}]");
        advance_to(sim, 0.25);
        Sums before = sums_of(sim, 0.02);
        assert_int_equal(spume_set_numbers(sim, "spacing", &spacing, 1, NULL), SPUME_OK);
        Sums after = sums_of(sim, spacing);
        advance_to(sim, 0.3);
        Sums later = sums_of(sim, spacing);
        print_message("to %g m: volume %.4f, momentum %.4f, energy %.4f and then %.4f\n", spacing,
                      after.volume / before.volume, after.momentum / before.momentum,
                      after.energy / before.energy, later.energy / before.energy);
        EXPECT_NEAR(after.volume / before.volume, 1, 0.02);
        EXPECT_NEAR(after.momentum / before.momentum, 1, 0.02);
        assert_true(fmax(after.energy, later.energy) < 1.02 * before.energy);
        spume_destroy(sim);
    }
}

int main(int count, char **arguments) {
    variant_choose(count, arguments);
    const struct CMUnitTest tests[] = {
        WITH_BOTH_SCHEMES(taps_pour_their_rate),
        WITH_ACCURATE_METHODS(a_tap_keeps_its_rate_while_a_host_turns_it),
        WITH_BOTH_SCHEMES(a_tap_and_a_drain_level_off),
        WITH_BOTH_SCHEMES(a_dam_break_survives_a_change_of_spacing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
