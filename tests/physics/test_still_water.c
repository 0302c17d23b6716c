/* Water at rest, what probes read in it, and small waves on it. With the argument `rare`, the
 * solver's rarer options take the place of the usual ones. */
#include "base/vector.h"
#include "harness/measure.h"
#include "harness/variant.h"

#define DEPTH 0.3
#define WEIGHT (1000 * GRAVITY)

#define POOL                                                                                       \
    "spacing: 0.02\n"                                                                              \
    "tank: {min: [0, 0], max: [1, 0.7], walls: %s}\n"                                              \
    "material: {surface_tension: %g}\n"                                                            \
    "fluid: [box: {min: [0, 0], max: [1, 0.3]}]\n"                                                 \
    "solids: [{name: disc, sphere: {center: [0.6, 0.14], radius: 0.08}}]\n"                        \
    "probes: [pressure: [0.3, 0], pressure: [0, 0.15], pressure: [0, 0], pressure: [0.52, 0.14],"  \
    " pressure: [0, 0.35], height: [0.3], force: disc]"

enum { FLOOR = 1, WALL, CORNER, ON_DISC, DRY, HEIGHT, FORCE };

static double pressure_gradient(spume_sim *sim) {
    double centre = centre_of(sim, Z);
    Triple *position = positions_of(sim);
    float *pressure = field_of(sim, SPUME_FIELD_PRESSURE);
    double product = 0;
    double square = 0;
    for (size_t i = 0; i < state_of(sim).particles; i++) {
        product += pressure[i] * (position[i][Z] - centre);
        square += pow(position[i][Z] - centre, 2);
    }
    free(position);
    free(pressure);
    return product / square;
}

static double first_layer_height(spume_sim *sim) {
    Triple *position = positions_of(sim);
    double sum = 0;
    int count = 0;
    for (size_t i = 0; i < state_of(sim).particles; i++)
        if (position[i][Z] < settings_of(sim).spacing) {
            sum += position[i][Z];
            count++;
        }
    free(position);
    return sum / count;
}

static void expect_stillness(spume_sim *sim) {
    double spacing = settings_of(sim).spacing;
    advance_to(sim, 2);
    EXPECT_BETWEEN(sqrt(2 * kinetic_energy_of(sim) / (GRAVITY * DEPTH)), 0, 0.02);
    EXPECT_BETWEEN((reach_of(sim, Z) - DEPTH) / spacing, -0.5, 0.5);
    EXPECT_BETWEEN(first_layer_height(sim) / spacing, 0.25, 0.75);
}

/* In per cent. */
typedef struct Limits {
    double gradient, probes, buoyancy;
} Limits;

static const Limits USUAL = {7, 5, 5};
/* The fast scheme locks, in a state that rounding decides. With the Wendland kernel, which surface
 * tension brings, its gradient is then up to 13% high, and a probe 8%. With continuity density
 * alone, a probe and its buoyancy are up to 6.5% high. */
static const Limits FAST_WENDLAND = {15, 10, 5}, FAST_CONTINUITY = {7, 7.5, 7.5};

static void expect_hydrostatics(spume_sim *sim, Limits limits) {
    expect_stillness(sim);
    EXPECT_PERCENT(pressure_gradient(sim), -WEIGHT, limits.gradient);

    double probes[MOST_COLUMNS];
    mean_probes(sim, 1.5, 2, probes);
    EXPECT_PERCENT(probes[FLOOR], WEIGHT * DEPTH, limits.probes);
    EXPECT_PERCENT(probes[CORNER], WEIGHT * DEPTH, limits.probes);
    EXPECT_PERCENT(probes[WALL], WEIGHT * 0.15, limits.probes);
    EXPECT_PERCENT(probes[ON_DISC], WEIGHT * 0.16, limits.probes);
    EXPECT_BETWEEN(probes[DRY], 0, 0);
    EXPECT_PERCENT(probes[HEIGHT], DEPTH, 2);
    EXPECT_PERCENT(probes[FORCE + Z], WEIGHT * PI * 0.08 * 0.08, limits.buoyancy);
    spume_destroy(sim);
}

static void water_stays_still(void **state) {
    expect_hydrostatics(variant_create(state, POOL, "free-slip", 0.0), USUAL);
}

static void so_it_does_between_no_slip_walls(void **state) {
    expect_hydrostatics(variant_create(state, POOL, "no-slip", 0.0), USUAL);
}

static void so_it_does_with_negligible_tension(void **state) {
    expect_hydrostatics(variant_create(state, POOL, "free-slip", 0.0728), USUAL);
}

static void so_it_does_with_a_steeper_gradient(void **state) {
    expect_hydrostatics(variant_create(state, POOL, "free-slip", 0.0), FAST_WENDLAND);
}

static void so_it_does_with_tension_and_a_steeper_gradient(void **state) {
    expect_hydrostatics(variant_create(state, POOL, "free-slip", 0.0728), FAST_WENDLAND);
}

static void so_it_does_with_more_buoyancy(void **state) {
    expect_hydrostatics(variant_create(state, POOL, "free-slip", 0.0), FAST_CONTINUITY);
}

static double offset_from_the_middle(spume_sim *sim) {
    return centre_of(sim, X) - 0.5;
}

static void the_first_mode_has_its_period(void **state) {
    spume_sim *sim =
        case_create((Case){"sloshing", FORMATTED("solver.method=%s", method_of(state))});
    double period = 2 * PI / sqrt(GRAVITY * PI * tanh(PI * 0.5));
    EXPECT_PERCENT(period_of(sim, offset_from_the_middle, period), period, 3);
    spume_destroy(sim);
}

int main(int count, char **arguments) {
    const struct CMUnitTest usual[] = {
        WITH_EACH_METHOD(water_stays_still),
        WITH_METHOD(water_stays_still, "wcsph, scheme: fast"),
        WITH_METHOD(water_stays_still, "wcsph, adaptive_radius: true"),
        WITH_METHOD(water_stays_still, "dfsph, adaptive_radius: true"),
        WITH_METHOD(so_it_does_with_negligible_tension, "wcsph"),
        WITH_METHOD(the_first_mode_has_its_period, "wcsph"),
    };
    const struct CMUnitTest rare[] = {
        WITH_METHOD(water_stays_still, "wcsph, density: summation"),
        WITH_METHOD(water_stays_still, "dfsph, density: summation"),
        WITH_METHOD(water_stays_still, "wcsph, kernel: cubic"),
        WITH_METHOD(water_stays_still, "dfsph, kernel: cubic"),
        WITH_METHOD(water_stays_still, "pcisph, scheme: fast"),
        WITH_METHOD(water_stays_still, "dfsph, scheme: fast"),
        WITH_METHOD(water_stays_still, "wcsph, scheme: fast, adaptive_radius: true"),
        WITH_METHOD(water_stays_still, "dfsph, scheme: fast, adaptive_radius: true"),
        WITH_ACCURATE_METHODS(so_it_does_between_no_slip_walls),
        WITH_METHOD(so_it_does_between_no_slip_walls, "wcsph, scheme: fast"),
        WITH_METHOD(so_it_does_with_a_steeper_gradient, "wcsph, scheme: fast, kernel: wendland"),
        WITH_METHOD(so_it_does_with_tension_and_a_steeper_gradient, "wcsph, scheme: fast"),
        WITH_METHOD(so_it_does_with_more_buoyancy, "wcsph, scheme: fast, density: continuity"),
    };
    if (count > 1 && strcmp(arguments[1], "rare") == 0)
        return cmocka_run_group_tests(rare, NULL, NULL);
    return cmocka_run_group_tests(usual, NULL, NULL);
}
