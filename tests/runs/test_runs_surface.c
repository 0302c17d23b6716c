/* Whatever the liquid's shape, its surface is closed, has its volume and meets its walls. */
#include "harness/case.h"

#include <math.h>
#include <stdlib.h>

#define SPACING 0.02
#define EMPTY "{spacing: 0.02, solver: {scheme: fast}, tank: {min: [-1, -1, -1], max: [1, 1, 1]}}"
#define EMPTY_2D                                                                                   \
    "{dimensions: 2, spacing: 0.02, solver: {scheme: fast}, tank: {min: [-1, -1], max: [1, 1]}}"

enum { MOST_POINTS = 3000 };

static int compare_edges(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* Each edge is run through once each way, so it has two faces and they agree on the outside. */
static void expect_closed(const spume_surface *surface) {
    size_t count = 3 * surface->triangle_count;
    uint64_t *edges = malloc((2 * count + 1) * sizeof *edges), *reversed = edges + count;
    for (size_t i = 0; i < count; i++) {
        uint64_t from = surface->triangles[i], to = surface->triangles[i - i % 3 + (i + 1) % 3];
        assert_true(from != to && from < surface->vertex_count);
        edges[i] = from << 32 | to;
        reversed[i] = to << 32 | from;
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    qsort(reversed, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count; i++)
        assert_true(edges[i] == reversed[i] && (i == 0 || edges[i] != edges[i - 1]));
    free(edges);
}

static double volume_of(const spume_surface *surface) {
    double volume = 0;
    for (size_t i = 0; i < 3 * surface->triangle_count; i += 3) {
        double p[3][3];
        for (int k = 0; k < 9; k++)
            p[k / 3][k % 3] = surface->vertices[3 * surface->triangles[i + k / 3] + k % 3] -
                              surface->vertices[k % 3];
        for (int k = 0; k < 3; k++)
            volume +=
                p[0][k] *
                (p[1][(k + 1) % 3] * p[2][(k + 2) % 3] - p[1][(k + 2) % 3] * p[2][(k + 1) % 3]) / 6;
    }
    return volume;
}

static spume_surface *checked_surface(spume_sim *sim, const char *name) {
    spume_surface *surface = NULL;
    spume_state state;
    spume_get_state(sim, &state, sizeof state);
    EXPECT_OK(spume_surface_create(sim, &surface, &error));
    expect_closed(surface);
    double ratio = volume_of(surface) / ((double)state.particles * pow(surface->spacing, 3));
    expect_near(name, ratio, 1, 0.05);
    for (const float *n = surface->normals; n < surface->normals + 3 * surface->vertex_count;
         n += 3)
        EXPECT_NEAR(n[0] * n[0] + n[1] * n[1] + n[2] * n[2], 1, 1e-5);
    spume_destroy(sim);
    return surface;
}

static double around(uint64_t *seed, double half) {
    return half * (2 * random_unit(seed) - 1);
}

/* `sides` particles along each axis, `step` spacings apart, shaken and turned any way. */
static void check_lattice(const char *name, int dimensions, const int sides[3], double step,
                          double shake, uint64_t *seed) {
    static float points[3 * MOST_POINTS];
    double pitch = around(seed, 3), yaw = dimensions == 3 ? around(seed, 3) : 0;
    double shift = around(seed, SPACING);
    size_t count = (size_t)sides[0] * sides[1] * sides[2];
    for (size_t i = 0; i < count; i++) {
        double p[3];
        for (size_t axis = 0, rest = i; axis < 3; rest /= sides[axis++])
            p[axis] = SPACING * (step * ((double)(rest % sides[axis]) - sides[axis] / 2.0) +
                                 around(seed, shake));
        double x = p[0] * cos(pitch) - p[2] * sin(pitch);
        points[3 * i] = (float)(x * cos(yaw) - p[1] * sin(yaw) + shift);
        points[3 * i + 1] = (float)(x * sin(yaw) + p[1] * cos(yaw));
        points[3 * i + 2] = (float)(p[0] * sin(pitch) + p[2] * cos(pitch) + shift);
    }
    spume_sim *sim = case_create((Case){.text = dimensions == 3 ? EMPTY : EMPTY_2D});
    EXPECT_OK(spume_add_liquid(sim, points, NULL, count, NULL, &error));
    spume_surface_destroy(checked_surface(sim, name));
}

static void drops_threads_sheets_and_spray(void **unused) {
    (void)unused;
    uint64_t seed = 1;
    for (int trial = 0; trial < 3; trial++) {
        check_lattice("drop", 3, (int[]){1, 1, 1}, 1, 0.5, &seed);
        check_lattice("pair", 3, (int[]){2, 1, 1}, 1 + 0.3 * trial, 0, &seed);
        check_lattice("thread", 3, (int[]){20, 1, 1}, 1, 0.05 * trial, &seed);
        check_lattice("sheet", 3, (int[]){16, 16, 1}, 1 + 0.2 * trial, 0.05 * trial, &seed);
        check_lattice("slab", 3, (int[]){12, 12, 2 + trial}, 1, 0.05, &seed);
        check_lattice("spray", 3, (int[]){7, 7, 7}, 1.5 + trial, 1 + trial, &seed);
        check_lattice("2D drop", 2, (int[]){1, 1, 1}, 1, 0.5, &seed);
        check_lattice("2D sheet", 2, (int[]){20, 1, 1 + trial}, 1, 0.05, &seed);
        check_lattice("2D spray", 2, (int[]){12, 1, 12}, 1.7 + trial, 1 + trial, &seed);
    }
}

static void a_pool_is_level_and_fills_the_corners_of_its_tank(void **unused) {
    (void)unused;
    uint64_t seed = 2;
    for (int trial = 0; trial < 4; trial++) {
        double far = trial == 3 ? 5e6 : around(&seed, 3);
        double high[] = {far + 0.3 + around(&seed, 0.004), 0.2 + around(&seed, 0.004)};
        /* Whole layers of 15 by 10 particles. */
        double depth = (2 + 2 * trial) * 150 * pow(SPACING, 3) / ((high[0] - far) * high[1]);
        const char *box = FORMATTED("min: [%.9f, 0, 0], max: [%.9f, %.9f", far, high[0], high[1]);
        spume_sim *sim = case_create(
            (Case){.text = FORMATTED("{spacing: 0.02, solver: {scheme: fast}, tank: {%s, 1]}, "
                                     "fluid: [{box: {%s, %g]}, color: '#c01020'}]}",
                                     box, box, depth)});
        spume_surface *surface = checked_surface(sim, "pool");
        double corner_gap = INFINITY;
        for (size_t i = 0; i < surface->vertex_count; i++) {
            const double *p = surface->vertices + 3 * i;
            double to_side = fmin(fmin(p[0] - far, high[0] - p[0]), fmin(p[1], high[1] - p[1]));
            corner_gap = fmin(corner_gap, p[0] - far + p[1] + p[2]);
            if (surface->normals[3 * i + 2] > 0.5)
                EXPECT_NEAR(p[2], depth, 0.15 * SPACING);
            else
                EXPECT_NEAR(fmin(to_side, p[2]), 0, 0.01 * SPACING);
            EXPECT_NEAR(surface->colors[3 * i], 0xc0 / 255.0, 1e-5);
        }
        EXPECT_NEAR(corner_gap, 0, 0.01 * SPACING);
        spume_surface_destroy(surface);
    }
}

/* A hemisphere under z = 0.3, filled to z = 0.2. */
static const char *bowl_scene(char *text, double radius, double thickness) {
    char profile[LONGEST_TEXT] = "";
    for (int i = 0; i <= 49; i++) {
        double r = radius + (i < 25 ? 0 : thickness), angle = (i < 25 ? i : 49 - i) * acos(0) / 24;
        format_into(profile, "%s",
                    FORMATTED("%s[%.5f, %.5f],", profile, r * sin(angle), 0.3 - r * cos(angle)));
    }
    return format_into(
        text,
        "{spacing: 0.02, solver: {scheme: fast}, tank: {min: [-1, -1, 0], max: [1, 1, 1]}, "
        "solids: [{lathe: {profile: [%s]}}, {box: {min: [-0.4, -0.4, 0.2], max: [0.4, 0.4, "
        "0.6]}}], "
        "fluid: [{sphere: {center: [0, 0, 0.3], radius: %g}}]}",
        profile, radius);
}

/* The thinner is thickened for the particles, which then stand off from where it is drawn. */
static void liquid_lies_against_a_curved_vessel(void **unused) {
    (void)unused;
    uint64_t seed = 3;
    for (int trial = 0; trial < 2; trial++) {
        double radius = 0.24 + around(&seed, 0.01), worst = 0;
        char text[LONGEST_TEXT];
        spume_sim *sim =
            case_create((Case){.text = bowl_scene(text, radius, trial ? 0.008 : 0.03)});
        EXPECT_OK(spume_set(sim, "solids.1", NULL, &error));
        EXPECT_OK(spume_advance_to(sim, 0.2, &error));
        spume_surface *surface = checked_surface(sim, "bowl");
        size_t deep = 0;
        for (const double *p = surface->vertices; p < surface->vertices + 3 * surface->vertex_count;
             p += 3)
            if (p[2] < 0.2 - 2 * SPACING) {
                worst = fmax(worst, fabs(hypot(hypot(p[0], p[1]), p[2] - 0.3) - radius));
                deep++;
            }
        assert_true(deep > 500);
        EXPECT_BETWEEN(worst / SPACING, 0, 0.05);
        spume_surface_destroy(surface);
    }
}

static void a_splash_among_solids_on_any_number_of_threads(void **unused) {
    (void)unused;
    for (int trial = 0; trial < 2; trial++) {
        spume_surface *surfaces[2];
        for (int k = 0; k < 2; k++) {
            spume_sim *sim = case_create((Case){trial ? BUSY_2D : BUSY, "solver.scheme=fast"});
            EXPECT_OK(spume_advance_to(sim, 0.25, &error));
            if (k > 0) {
                EXPECT_OK(spume_save(sim, "splash.spume", &error));
                spume_destroy(sim);
                sim =
                    case_create((Case){trial ? BUSY_2D : BUSY, "solver.scheme=fast", .threads = 3});
                EXPECT_OK(spume_restore(sim, "splash.spume", &error));
            }
            surfaces[k] = checked_surface(sim, "splash");
        }
        assert_int_equal(surfaces[0]->vertex_count, surfaces[1]->vertex_count);
        assert_memory_equal(surfaces[0]->vertices, surfaces[1]->vertices,
                            3 * surfaces[0]->vertex_count * sizeof(double));
        spume_surface_destroy(surfaces[0]);
        spume_surface_destroy(surfaces[1]);
    }
}

/* A grid over this tank would have 10^15 cells. */
static void drops_far_apart_and_none_at_all(void **unused) {
    (void)unused;
    spume_sim *sim = case_create((Case){.text = EMPTY, .settings = "tank.max=[999, 999, 999]"});
    spume_surface *surface = NULL;
    EXPECT_OK(spume_surface_create(sim, &surface, &error));
    assert_int_equal(surface->triangle_count, 0);
    spume_surface_destroy(surface);
    const float points[] = {0, 0, 0, 900, 950, 990}, velocities[] = {1, 2, 3, -1, -2, -3};
    EXPECT_OK(spume_add_liquid(sim, points, velocities, 2, NULL, &error));
    surface = checked_surface(sim, "far apart");
    for (size_t i = 0; i < 3 * surface->vertex_count; i++)
        EXPECT_NEAR(surface->velocities[i], velocities[i % 3 + 3 * (surface->vertices[i] > 1)],
                    1e-5);
    spume_surface_destroy(surface);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drops_threads_sheets_and_spray),
        cmocka_unit_test(a_pool_is_level_and_fills_the_corners_of_its_tank),
        cmocka_unit_test(liquid_lies_against_a_curved_vessel),
        cmocka_unit_test(a_splash_among_solids_on_any_number_of_threads),
        cmocka_unit_test(drops_far_apart_and_none_at_all)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
