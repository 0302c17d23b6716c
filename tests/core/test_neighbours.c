/* Every neighbour search against brute force, on clouds that no flow would make. */
#include "api/sim.h"
#include "backend/grid.h"
#include "base/sized.h"
#include "base/text.h"
#include "base/vector.h"
#include "harness/case.h"
#include "harness/measure.h"
#include "reference/grid.h"

enum { COUNT = 700 };

/* A third in a clump far denser than a list holds, a third as a liquid, and a third as distant
 * pairs. */
static Vec cloud_point(uint64_t *seed, size_t i, Vec previous) {
    double spread = i % 3 == 0 ? 1.5 : i % 3 == 1 ? 7 : 900;
    Vec point = vec(random_unit(seed) - 0.5, random_unit(seed) - 0.5, random_unit(seed) - 0.5);
    if (i % 6 == 5)
        return vec_add(previous, point);
    return vec_scale(point, spread);
}

static void make_cloud(uint64_t seed, int dimensions, bool mixed_radii, Float4 *cloud) {
    for (size_t i = 0; i < COUNT; i++) {
        Vec point = cloud_point(&seed, i, i >= 3 ? vec_of(cloud[i - 3]) : vec(0, 0, 0));
        point.y = dimensions == 3 ? point.y : 0;
        cloud[i] = float4_of(point, mixed_radii && i % 2 ? 2 + 2 * random_unit(&seed) : 2);
    }
}

static double distance_between(Float4 a, Float4 b) {
    return vec_length(vec_sub(vec_of(a), vec_of(b)));
}

static void reference_finds_exactly_the_neighbours(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Float4 cloud[COUNT];
        double columns[4][COUNT];
        make_cloud(seed, seed % 2 ? 3 : 2, seed > 2, cloud);
        for (size_t i = 0; i < COUNT; i++) {
            const float record[4] = {cloud[i].x, cloud[i].y, cloud[i].z, cloud[i].w};
            for (int k = 0; k < 4; k++)
                columns[k][i] = record[k];
        }
        NeighbourTable table = {0};
        assert_true(neighbours_find(
            &table, (double *const[]){columns[0], columns[1], columns[2], columns[3]}, COUNT,
            (const double[2]){0}));
        for (size_t i = 0; i < COUNT; i++) {
            int listed[COUNT] = {0};
            for (size_t at = table.first[i]; at < table.first[i + 1]; at++)
                listed[table.indices[at]]++;
            for (size_t j = 0; j < COUNT; j++)
                assert_int_equal(listed[j], i != j && distance_between(cloud[i], cloud[j]) <
                                                          fminf(cloud[i].w, cloud[j].w));
        }
        neighbours_free(&table);
    }
}

static void nearby_cells_have_different_keys(void **state) {
    (void)state;
    uint64_t seed = 7;
    for (int trial = 0; trial < 300; trial++) {
        Params params = {.dimensions = 2 + trial % 2};
        Vec cells = vec(exp(10 * random_unit(&seed)), exp(10 * random_unit(&seed)),
                        exp(10 * random_unit(&seed)));
        grid_choose(cells, params.dimensions, (size_t)exp(14 * random_unit(&seed)), &params);
        for (int a = 0; a < grid_row_count(&params, 2); a++)
            for (int b = 0; b < grid_row_count(&params, 2); b++) {
                uint apart = (grid_row_offset(&params, 2, a) - grid_row_offset(&params, 2, b)) &
                             params.key_mask;
                assert_true(a == b || apart >= 5);
            }
    }
}

static double brute_density(const Float4 *cloud, size_t i, const Params *params) {
    double sum = 0;
    for (size_t j = 0; j < COUNT; j++) {
        double h = fminf(cloud[i].w, cloud[j].w);
        double q = distance_between(cloud[i], cloud[j]) / h;
        sum += pow(2 / h, params->dimensions) *
               (2 * pow(fmax(1 - q, 0), 3) - 8 * pow(fmax(0.5 - q, 0), 3));
    }
    return 1000 * params->kernel_scale * sum;
}

/* In id order, whichever order they are uploaded in. */
static float *densities_of(spume_sim *sim, const Float4 *cloud, bool reversed) {
    Particles particles = {0};
    EXPECT_OK(particles_reserve(&particles, COUNT, &error));
    for (particles.count = 0; particles.count < COUNT; particles.count++) {
        uint32_t id = (uint32_t)(reversed ? COUNT - 1 - particles.count : particles.count);
        particles.position[particles.count] = cloud[id];
        particles.id[particles.count] = id;
    }
    EXPECT_OK(sim_enter(sim, &error));
    EXPECT_OK(sim_leave(sim, true, engine_load(sim->engine, &particles, &error)));
    particles_free(&particles);
    return field_of(sim, SPUME_FIELD_DENSITY);
}

static void check_backend(spume_backend backend, const char *tuning) {
    const char *const scenes[] = {
        "solver.scheme=fast;spacing=1;tank={min: [-500, -500, -500], max: [500, 500, 500]}",
        ("solver.scheme=fast;spacing=1;tank={min: [-500, -500, -500], max: [500, 500, 500]};"
         "solver.adaptive_radius=true"),
        "solver.scheme=fast;spacing=1;dimensions=2;tank={min: [-500, -500], max: [500, 500]}"};
    for (size_t k = 0; k < COUNT_OF(scenes); k++) {
        spume_sim *sim = case_create((Case){NULL, scenes[k], backend, .tuning = tuning});
        const Params *params = &sim->engine->model.settings.params;
        Float4 cloud[COUNT];
        make_cloud(11 + k, params->dimensions, k == 1, cloud);
        float *forward = densities_of(sim, cloud, false);
        float *backward = densities_of(sim, cloud, true);
        assert_memory_equal(forward, backward, COUNT * sizeof(float));
        for (size_t i = 0; i < COUNT; i++)
            assert_true(fabs(forward[i] / brute_density(cloud, i, params) - 1) < 1e-5);
        free(forward);
        free(backward);
        spume_destroy(sim);
    }
}

static void cpu_sums_every_neighbour_once(void **state) {
    (void)state;
    check_backend(SPUME_BACKEND_CPU, NULL);
    check_backend(SPUME_BACKEND_CPU, "simd=avx2");
    check_backend(SPUME_BACKEND_CPU, "simd=portable");
}

static void gpu_sums_every_neighbour_once(void **state) {
    (void)state;
    check_backend(SPUME_BACKEND_GPU, NULL);
    check_backend(SPUME_BACKEND_GPU, "neighbours=tile");
}

static void refresh(spume_sim *sim) {
    EXPECT_OK(sim_enter(sim, &error));
    EXPECT_OK(sim_leave(sim, true, engine_refresh(sim->engine, &error)));
}

enum { SAMPLES = 400 };

/* The kernel sums at places all over the lower half of the tank. */
static void sample_fill(spume_sim *sim, float fill[SAMPLES]) {
    Engine *engine = sim->engine;
    const Shape *tank = &engine->model.scene->tank.shape;
    uint64_t seed = 5;
    engine->insertion.points.count = 0;
    for (int k = 0; k < SAMPLES; k++)
        points_add(&engine->insertion.points, &engine->state,
                   vec_add(tank->pose.position, vec((2 * random_unit(&seed) - 1) * tank->half.x,
                                                    (2 * random_unit(&seed) - 1) * tank->half.y,
                                                    -random_unit(&seed) * tank->half.z)));
    EXPECT_OK(sim_enter(sim, &error));
    EXPECT_OK(
        sim_leave(sim, false, points_sample(&engine->insertion.points, &engine->state, &error)));
    for (int k = 0; k < SAMPLES; k++)
        fill[k] = engine->insertion.points.room[k].x;
}

/* A list or a grid that is kept too long misses the particles that have come close since. */
static void assert_refresh_changes_nothing(spume_sim *sim) {
    float *densities[2];
    float fills[2][SAMPLES];
    for (int fresh = 0; fresh < 2; fresh++) {
        if (fresh)
            refresh(sim);
        densities[fresh] = field_of(sim, SPUME_FIELD_DENSITY);
        sample_fill(sim, fills[fresh]);
    }
    for (size_t i = 0; i < state_of(sim).particles; i++)
        assert_true(fabsf(densities[0][i] - densities[1][i]) < 0.002f);
    for (int k = 0; k < SAMPLES; k++)
        assert_true(fabsf(fills[0][k] - fills[1][k]) < 2e-6f);
    free(densities[0]);
    free(densities[1]);
}

static void check_kept_lists(spume_backend backend, const char *tuning) {
    spume_sim *sim = case_create((Case){"dam_break", "spacing=0.05;output.fps=1;solver.scheme=fast",
                                        backend, .tuning = tuning});
    uint64_t searches_in_steps = 0;
    for (int round = 0; round < 40; round++) {
        uint64_t before = state_of(sim).searches;
        take_steps(sim, 13);
        searches_in_steps += state_of(sim).searches - before;
        assert_refresh_changes_nothing(sim);
    }
    assert_in_range(searches_in_steps, 1, state_of(sim).steps / 2);
    spume_destroy(sim);
}

static void kept_lists_miss_nothing(void **state) {
    (void)state;
    check_kept_lists(SPUME_BACKEND_CPU, "skin=0.2");
    check_kept_lists(SPUME_BACKEND_GPU, "skin=0.2");
}

static void both_backends_search_as_often(void **state) {
    (void)state;
    uint64_t searches[2];
    for (int k = 0; k < 2; k++) {
        spume_sim *sim = case_create((Case){"benchmark", "spacing=0.04",
                                            k ? SPUME_BACKEND_GPU : SPUME_BACKEND_CPU, .gl = NULL});
        uint64_t before = state_of(sim).searches;
        EXPECT_OK(spume_profile(sim, true, &error));
        advance_to(sim, 0.1);
        searches[k] = state_of(sim).searches - before;
        assert_in_range(searches[k], 4, 4 * state_of(sim).steps / 10);
        spume_timing timing;
        assert_true(spume_get_timing(sim, 1, &timing, sizeof timing));
        assert_string_equal(timing.pass, "search");
        assert_int_equal(timing.calls, searches[k]);
        spume_destroy(sim);
    }
    assert_in_range(searches[1], searches[0] - 1, searches[0] + 1);
}

/* From rest, nothing else would call for a sort so soon. */
static void drained_particles_go_within_the_step(void **state) {
    (void)state;
    for (spume_backend backend = SPUME_BACKEND_GPU; backend <= SPUME_BACKEND_CPU; backend++) {
        spume_sim *sim = case_create((Case){"dam_break", "spacing=0.05", backend, .gl = NULL});
        take_steps(sim, 1);
        uint64_t searches = state_of(sim).searches;
        take_steps(sim, 1);
        assert_int_equal(state_of(sim).searches, searches);
        EXPECT_OK(
            spume_set(sim, "drains", "[{box: {min: [0, 0, 0], max: [0.1, 0.1, 0.1]}}]", &error));
        uint64_t drained = state_of(sim).drained;
        take_steps(sim, 1);
        assert_int_equal(state_of(sim).drained - drained, 8);
        spume_destroy(sim);
    }
}

/* Moves every particle by `skins` of the widest skin along a diagonal, and a share of them the
 * other way. */
static void shove(spume_sim *sim, float skins, double share_backward) {
    Engine *engine = sim->engine;
    const Control *control = &engine->state.control;
    float length =
        skins * (float)engine->state.device->tuning.skin * engine->model.settings.params.radius;
    uint64_t seed = 3;
    EXPECT_OK(sim_enter(sim, &error));
    for (size_t i = 0; i < control->count; i++) {
        float speed = (random_unit(&seed) < share_backward ? -length : length) / control->dt;
        Float4 velocity = {.x = speed * sqrtf(0.5f), .z = speed * sqrtf(0.5f)};
        engine->state.backend->ops->write(engine->state.backend, FIELD_velocity, i, 1, &velocity);
    }
    EXPECT_OK(sim_leave(sim, false, state_run(&engine->state, PASS_drift, &error)));
}

/* Asks for a sort and sums the densities. Returns whether there was a search. */
static bool searches_for_densities(spume_sim *sim) {
    Backend *backend = sim->engine->state.backend;
    uint64_t before = backend->usage.searches;
    EXPECT_OK(sim_enter(sim, &error));
    backend->ops->sort(backend, GATE_OPEN, false);
    if (backend->options & OPTION_ACCURATE)
        backend->ops->run(backend, PASS_locate, GATE_OPEN, 0);
    PassId pass = backend->options & OPTION_ACCURATE ? PASS_stress : PASS_density;
    EXPECT_OK(sim_leave(sim, false, state_run(&sim->engine->state, pass, &error)));
    return backend->usage.searches > before;
}

static spume_sim *create_with_wide_skin(spume_backend backend, const char *neighbours) {
    char tuning[64];
    text_format(tuning, sizeof tuning, "skin=0.5,neighbours=%s", neighbours);
    return case_create(
        (Case){"dam_break", "spacing=0.05;solver.scheme=fast", backend, .tuning = tuning});
}

/* No flow comes as near to the bound as this. */
static void lists_hold_to_the_edge_of_the_skin(void **state) {
    (void)state;
    const char *const variants[] = {"list", "grid", "tile", "list"};
    for (size_t k = 0; k < COUNT_OF(variants); k++)
        for (int opposed = 0; opposed < 2; opposed++) {
            spume_sim *sim =
                create_with_wide_skin(k < 3 ? SPUME_BACKEND_GPU : SPUME_BACKEND_CPU, variants[k]);
            shove(sim, opposed ? 0.49f : 0.98f, opposed ? 0.5 : 0);
            assert_false(searches_for_densities(sim));
            assert_refresh_changes_nothing(sim);
            spume_destroy(sim);
        }
}

/* It is out of reach of the floor, and barely in reach of the wall that it is shoved at. */
static spume_sim *create_block_by_wall(void) {
    return case_create((Case){"dam_break",
                              "spacing=0.05;solver.density=summation;"
                              "fluid=[{box: {min: [1.25, 0.2, 0.2], max: [1.53, 0.4, 0.4]}}]",
                              SPUME_BACKEND_CPU, .tuning = "skin=0.5"});
}

static void kept_lists_have_the_images_that_come_into_reach(void **state) {
    (void)state;
    spume_sim *sim = create_block_by_wall();
    shove(sim, 0.98f, 0);
    assert_false(searches_for_densities(sim));
    assert_refresh_changes_nothing(sim);
    spume_destroy(sim);
}

static void search_anew(spume_sim *sim) {
    sim->engine->state.backend->ops->sort(sim->engine->state.backend, GATE_OPEN, true);
}

/* It destroys the simulation. */
static void assert_kept_lists_sum_as_fresh_ones(spume_sim *sim) {
    assert_false(searches_for_densities(sim));
    float *kept = field_of(sim, SPUME_FIELD_DENSITY);
    search_anew(sim);
    searches_for_densities(sim);
    float *fresh = field_of(sim, SPUME_FIELD_DENSITY);
    for (size_t i = 0; i < state_of(sim).particles; i++)
        assert_true(fabsf(kept[i] - fresh[i]) < 0.002f);
    free(kept);
    free(fresh);
    spume_destroy(sim);
}

static void kept_lists_have_the_images_in_a_wall_that_has_moved(void **state) {
    (void)state;
    spume_sim *sim = create_block_by_wall();
    Boundary *boundary = &sim->engine->state.scenery.boundary;
    for (int k = 0; k < boundary->plane_count; k++)
        boundary->planes[k].w -= boundary->planes[k].z > 0.5f ? 0.2f : 0;
    assert_kept_lists_sum_as_fresh_ones(sim);
}

/* The solid lies just under the liquid, after a search at which it was further down. */
static void kept_lists_have_the_images_in_a_solid_that_has_moved(void **state) {
    (void)state;
    const float rises[] = {0.01f, 0.03f, 0.2f}; /* on both sides of the skin's width */
    for (size_t k = 0; k < COUNT_OF(rises); k++) {
        spume_sim *sim =
            case_create((Case){"dam_break",
                               "spacing=0.05;solver.density=summation;"
                               "fluid=[{box: {min: [0.6, 0.2, 0.3], max: [0.9, 0.4, 0.5]}}];"
                               "solids=[{box: {min: [0.4, -1, -1], max: [1.1, 1, 0.3]}}]",
                               SPUME_BACKEND_CPU, .tuning = "skin=0.1"});
        Collider *solid = &sim->engine->state.scenery.colliders[1];
        solid->center.z -= rises[k];
        search_anew(sim);
        solid->center.z += rises[k];
        assert_kept_lists_sum_as_fresh_ones(sim);
    }
}

static void a_skin_lasts_whole_steps_and_is_no_wider_than_allowed(void **state) {
    (void)state;
    uint64_t seed = 11;
    for (int k = 0; k < 1000; k++) {
        float widest = (float)(0.5 * random_unit(&seed));
        float travel = (float)pow(10, -5 * random_unit(&seed));
        float width = skin_width(widest, travel, 1, 0.15f);
        assert_true(travel < widest ? travel < width && width <= widest : width == 0);
        assert_true(width <= fmaxf(2.2f * travel, sqrtf(0.2f * travel) + 0.004f));
    }
}

static void moves_between_two_sorts_add_up(void **state) {
    (void)state;
    for (spume_backend backend = SPUME_BACKEND_GPU; backend <= SPUME_BACKEND_CPU; backend++) {
        spume_sim *sim = create_with_wide_skin(backend, "list");
        shove(sim, 0.6f, 0);
        shove(sim, 0.6f, 0);
        assert_true(searches_for_densities(sim));
        spume_destroy(sim);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reference_finds_exactly_the_neighbours),
        cmocka_unit_test(nearby_cells_have_different_keys),
        cmocka_unit_test(cpu_sums_every_neighbour_once),
        cmocka_unit_test(gpu_sums_every_neighbour_once),
        cmocka_unit_test(kept_lists_miss_nothing),
        cmocka_unit_test(both_backends_search_as_often),
        cmocka_unit_test(lists_hold_to_the_edge_of_the_skin),
        cmocka_unit_test(kept_lists_have_the_images_that_come_into_reach),
        cmocka_unit_test(kept_lists_have_the_images_in_a_wall_that_has_moved),
        cmocka_unit_test(kept_lists_have_the_images_in_a_solid_that_has_moved),
        cmocka_unit_test(a_skin_lasts_whole_steps_and_is_no_wider_than_allowed),
        cmocka_unit_test(moves_between_two_sorts_add_up),
        cmocka_unit_test(drained_particles_go_within_the_step)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
