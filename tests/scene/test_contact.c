/* Many bodies in contact: stacks, ratios of mass, the broad phase, and memory. */
#include "scenes.h"

#include "base/noise.h"
#include "bodies/crowd.h"

#define ROOM "spacing: 0.02\ntank: {min: [-1, -1, 0], max: [1, 1, 3]}\nsolids:\n"
#define FLAT "dimensions: 2\nspacing: 0.02\ntank: {min: [-1, 0], max: [1, 3]}\nsolids:\n"
#define FOAM "- {box: {min: [-0.1, -0.1, 0], max: [0.1, 0.1, 0.1]}, density: 30}\n"
#define STEEL "- {box: {min: [-0.1, -0.1, 0.1], max: [0.1, 0.1, 0.3]}, density: 7800"
/* As long as an incompressible solver's. */
#define STEP 4e-3

/* The linker sends the library's allocations through these. */
static size_t allocations, allocated_bytes, failing_allocation = SIZE_MAX;

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses)
#define COUNTED(name, parameters, arguments, size)                                                 \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        allocated_bytes += size;                                                                   \
        return allocations++ == failing_allocation ? NULL : __real_##name arguments;               \
    }
COUNTED(malloc, (size_t bytes), (bytes), bytes)
COUNTED(calloc, (size_t count, size_t bytes), (count, bytes), (count * bytes))
COUNTED(realloc, (void *block, size_t bytes), (block, bytes), bytes)
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

typedef struct Yard {
    Scene *scene;
    Bodies *bodies;
} Yard;

static Yard yard_of(const char *text) {
    Yard yard = {.scene = resolve_text(NULL, "%s", text)};
    assert_int_equal(bodies_create(yard.scene, 0, &yard.bodies, NULL), SPUME_OK);
    return yard;
}

static void yard_free(Yard *yard) {
    bodies_destroy(yard->bodies);
    scene_destroy(yard->scene);
}

static void run(const Yard *yard, double seconds) {
    for (long i = lround(seconds / STEP); i > 0; i--) {
        bodies_kick(yard->bodies, yard->scene->gravity, NULL, STEP);
        bodies_plan(yard->bodies, 0, STEP);
        bodies_move(yard->bodies, 0, STEP);
    }
}

static Vec travel_of(const Yard *yard, size_t body) {
    return vec_sub(bodies_state(yard->bodies, body)->pose.position,
                   yard->scene->solids[body - 1].shape.pose.position);
}

static void assert_stands(const char *text, double seconds) {
    Yard yard = yard_of(text);
    run(&yard, seconds);
    for (size_t body = 1; body <= yard.scene->solid_count; body++)
        if (!(vec_length(travel_of(&yard, body)) < 2e-4))
            fail_msg("body %zu moved by %g m in\n%s", body, vec_length(travel_of(&yard, body)),
                     text);
    yard_free(&yard);
}

static void a_heavy_body_rests_on_a_light_one(void **state) {
    (void)state;
    assert_stands(FLAT "- {box: {min: [0.3, 0], max: [0.5, 0.1]}, density: 30}\n"
                       "- {box: {min: [0.3, 0.1], max: [0.5, 0.3]}, density: 7800}",
                  5);
    assert_stands(ROOM FOAM STEEL ", position: [0.06, -0.04, 0]}", 2);
    assert_stands(ROOM FOAM STEEL "}\ngravity: [3, 0, -9]", 2);
    assert_stands(ROOM "- {box: {min: [-0.1, -0.1, 0], max: [0.1, 0.1, 0.1]}, density: 0.01}\n"
                       "- {sphere: {center: [0.03, 0, 0.3], radius: 0.2}, density: 20000}",
                  2);
}

static void add_block(Text *text, int dimensions, Vec low, Vec size, double density) {
    Vec high = vec_add(low, size);
    if (dimensions == 3)
        text_append(text, "- {box: {min: [%.9g, %.9g, %.9g], max: [%.9g, %.9g, %.9g]}", low.x,
                    low.y, low.z, high.x, high.y, high.z);
    else
        text_append(text, "- {box: {min: [%.9g, %.9g], max: [%.9g, %.9g]}", low.x, low.z, high.x,
                    high.z);
    text_append(text, density > 0 ? ", density: %g}\n" : "}\n", density);
}

static void stacks_of_any_masses_stand(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 6; seed++) {
        int dimensions = seed % 2 ? 3 : 2;
        Text text = {0};
        text_append(&text, "%s", dimensions == 3 ? ROOM : FLAT);
        for (uint32_t level = 0; level < 3 + 3 * seed; level++) {
            Vec low = noise_vector(dimensions, 100 * seed + level, 0.02);
            low.z = 0.1 * level;
            add_block(&text, dimensions, low, vec(0.2, 0.2, 0.1),
                      200 * pow(100, noise(7000 + 100 * seed + level)));
        }
        assert_stands(text.data, 0.3);
        text_free(&text);
    }
}

static void a_pyramid_carries_a_heavy_top(void **state) {
    (void)state;
    Text text = {0};
    text_append(&text, FLAT);
    for (int level = 0; level < 7; level++)
        for (int i = 0; i < 7 - level; i++)
            add_block(&text, 2, vec(0.22 * (i + level / 2.0) - 0.8, 0, 0.1 * level),
                      vec(0.2, 0, 0.1), level == 6 ? 19300 : 20);
    assert_stands(text.data, 0.3);
    text_free(&text);
}

/* To hold the lower body still, as games do, would stand stacks up too, but fail these. */
static void weight_and_friction_pass_through_a_light_body(void **state) {
    (void)state;
    Yard yard = yard_of(FLAT "- {box: {min: [-0.9, 0], max: [0.4, 0.05]}, density: 5}\n"
                             "- {box: {min: [-0.6, 0.05], max: [-0.2, 0.15]}, density: 7800, "
                             "velocity: [2, 0]}");
    run(&yard, 0.6);
    assert_near(travel_of(&yard, 2).x, 4 / (2 * 0.5 * 9.81) - STEP, 0.002);
    assert_near(travel_of(&yard, 2).z, 0, 1e-4);
    yard_free(&yard);

    /* A slab on rollers goes twice as far as they do. */
    yard = yard_of(FLAT "- {sphere: {center: [-0.2, 0.05], radius: 0.05}, density: 5}\n"
                        "- {sphere: {center: [0.3, 0.05], radius: 0.05}, density: 5}\n"
                        "- {box: {min: [-0.5, 0.1], max: [0.5, 0.2]}, density: 7800, "
                        "velocity: [0.5, 0]}");
    run(&yard, 0.4);
    assert_near(travel_of(&yard, 3).x, 0.2, 0.001);
    assert_near(travel_of(&yard, 1).x, 0.1, 0.001);
    yard_free(&yard);

    yard = yard_of(FLAT "- {box: {min: [-0.1, 0], max: [0.1, 0.3]}}\n"
                        "- {box: {min: [-0.5, 0.3], max: [0.5, 0.35]}, density: 30}\n"
                        "- {box: {min: [0.1, 0.35], max: [0.3, 0.45]}, density: 7800}");
    run(&yard, 0.4);
    assert_true(travel_of(&yard, 3).z < -0.1);
    yard_free(&yard);
}

static void a_heavy_body_lands_on_a_light_one(void **state) {
    (void)state;
    Yard yard = yard_of(ROOM FOAM STEEL ", position: [0.02, 0.01, 1]}");
    run(&yard, 1);
    assert_near(vec_length(travel_of(&yard, 1)), 0, 2e-4);
    assert_near(vec_length(vec_add(travel_of(&yard, 2), vec(0, 0, 1))), 0, 2e-4);
    yard_free(&yard);
}

/* Nothing can meet these contacts, and a wedge would have to leave at 50 times their speed. */
static void a_crushed_body_is_not_shot_out(void **state) {
    (void)state;
    Yard yard = yard_of(FLAT "- {box: {min: [-0.5, 0.11], max: [0.5, 0.3]}, rotation: 1}\n"
                             "- {box: {min: [-0.1, 0], max: [0.1, 0.05]}, density: 30}\n"
                             "- {sphere: {center: [0, 0.08], radius: 0.03}, density: 7800}");
    BodyState *press = bodies_state(yard.bodies, 1);
    press->steered = true;
    press->goal.position.z -= 0.02;
    press->arrival = 0.1;
    for (int step = 0; step < 50; step++) {
        bodies_kick(yard.bodies, yard.scene->gravity, NULL, STEP);
        bodies_plan(yard.bodies, step * STEP, STEP);
        bodies_move(yard.bodies, step * STEP, STEP);
        assert_true(bodies_top_speed(yard.bodies) < 2);
    }
    yard_free(&yard);
}

/* As in a step of an incompressible solver, whose pressure comes after the first plan. */
static void friction_holds_against_a_second_kick(void **state) {
    (void)state;
    Yard yard = yard_of(ROOM FOAM STEEL "}");
    const Load loads[3] = {[1].force = vec(100, 0, 0)};
    for (int step = 0; step < 50; step++) {
        bodies_kick(yard.bodies, yard.scene->gravity, NULL, STEP);
        bodies_plan(yard.bodies, 0, STEP);
        bodies_kick(yard.bodies, vec(0, 0, 0), loads, STEP);
        bodies_plan(yard.bodies, 0, STEP);
        bodies_move(yard.bodies, 0, STEP);
    }
    assert_near(vec_length(travel_of(&yard, 1)), 0, 1e-4);
    yard_free(&yard);
}

static void a_tall_stack_stands(void **state) {
    (void)state;
    Text text = {0};
    text_append(&text, ROOM);
    for (int level = 0; level < 40; level++)
        add_block(&text, 3, vec(0, 0, 0.07 * level), vec(0.3, 0.3, 0.07), 500);
    assert_stands(text.data, 0.3);
    text_free(&text);
}

static void a_deep_overlap_opens_the_shortest_way(void **state) {
    (void)state;
    static const struct {
        const char *text;
        Vec travel;
    } cases[] = {
        {FLAT "- box: {min: [0.3, 0], max: [0.7, 0.2]}\n"
              "- {box: {min: [0.16, 0], max: [0.36, 0.1]}, density: 500}",
         {.x = -0.06}},
        {FLAT "- box: {min: [0.3, 0], max: [0.7, 0.2]}\n"
              "- {box: {min: [0.3, 0.14], max: [0.7, 0.34]}, density: 500}",
         {.z = 0.06}},
        {ROOM FOAM STEEL ", position: [0.03, 0.03, -0.04]}", {.z = 0.04}},
        {ROOM "- lathe: {profile: [[0, 0], [0.3, 0], [0.3, 0.14], [0, 0.14]]}\n" STEEL "}",
         {.z = 0.04}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Yard yard = yard_of(cases[i].text);
        run(&yard, 0.8);
        assert_near(vec_length(vec_sub(travel_of(&yard, 2), cases[i].travel)), 0, 0.005);
        yard_free(&yard);
    }
}

static void a_loaded_overlap_opens(void **state) {
    (void)state;
    Yard yard = yard_of(ROOM FOAM STEEL ", position: [0.03, 0.03, -0.002]}");
    run(&yard, 0.5);
    assert_near(travel_of(&yard, 2).z, 0.002, 1e-4);
    yard_free(&yard);
}

static Pose random_pose(uint32_t key) {
    return (Pose){vec_add(vec(0, 0, 0.6), noise_vector(3, key, 0.6)),
                  quat_from_turn(noise_vector(3, key + 500, 3))};
}

/* Rods, balls and plates, of which the first third are fixed. They start apart. */
static Yard jumble(void) {
    static const char *const shapes[] = {
        "cylinder: {from: [0, 0, 0], to: [0.7, 0, 0], radius: 0.02}",
        "sphere: {center: [0, 0, 0], radius: 0.03}",
        "box: {min: [0, 0, 0], max: [0.3, 0.2, 0.03]}"};
    Text text = {0};
    text_append(&text, ROOM);
    for (int i = 0; i < 45; i++)
        text_append(&text, "- {%s, position: [0, 0, %g]%s}\n", shapes[i % 3], 0.05 + 0.065 * i,
                    i < 15 ? "" : ", density: 500");
    Yard yard = yard_of(text.data);
    text_free(&text);
    return yard;
}

/* The crowd's next contacts are those of this pair. Returns their number. */
static size_t expect_pair(Crowd *crowd, size_t next, size_t a, size_t b, double margin) {
    Contact wanted[MAX_CONTACTS_PER_PAIR];
    size_t count = contact_find(&crowd->rigids[a], &crowd->rigids[b], 3, margin, wanted);
    assert_true(next + count <= crowd->contact_count);
    assert_memory_equal(crowd->contacts + next, wanted, count * sizeof(Contact));
    return count;
}

static void the_broad_phase_finds_what_all_pairs_do(void **state) {
    (void)state;
    Yard yard = jumble();
    size_t count = 1 + yard.scene->solid_count, total = 0;
    Crowd crowd;
    assert_true(crowd_create(&crowd, yard.scene));
    for (size_t body = 1; body < count; body++) {
        Rigid *rigid = &crowd.rigids[body];
        rigid->mobility = bodies_mobility(yard.bodies, body);
        assert_true(hull_build(rigid->shape, 3, yard.scene->spacing, &rigid->hull));
    }
    for (uint32_t round = 0; round < 20; round++) {
        /* A few moves stretch the tree, and many have it arranged anew. */
        for (uint32_t body = 1; body < count; body += round % 4 ? 17 : 1)
            crowd_place(&crowd, body, random_pose(1000 * round + body));
        double margin = 0.01 * (round % 5);
        assert_true(crowd_find_all(&crowd, margin));
        size_t next = 0;
        for (size_t a = 16; a < count; a++)
            for (size_t b = 0; b < a; b++)
                next += expect_pair(&crowd, next, a, b, margin);
        assert_int_equal(next, crowd.contact_count);
        total += next;
    }
    assert_true(total > 1000);
    crowd_free(&crowd);
    yard_free(&yard);
}

static void nearness_follows_a_pose_that_is_written(void **state) {
    (void)state;
    Yard yard = yard_of(ROOM "- {sphere: {center: [0, 0, 1], radius: 0.1}, density: 500}\n"
                             "- {sphere: {center: [0, 0, 2], radius: 0.1}}");
    Nearness near[MAX_NEARNESSES];
    assert_int_equal(bodies_near(yard.bodies, 1, 0.05, near), 0);
    bodies_state(yard.bodies, 2)->pose.position = vec(0.23, 0, 1);
    assert_int_equal(bodies_near(yard.bodies, 1, 0.05, near), 1);
    assert_near(near[0].gap, 0.03, 1e-12);
    run(&yard, 0.2);
    assert_int_equal(bodies_near(yard.bodies, 1, 0.05, near), 0);
    yard_free(&yard);
}

/* Of height and of travel, without that of spin. */
static double energy_of(const Yard *yard) {
    double energy = 0;
    for (size_t body = 1; body <= yard->scene->solid_count; body++) {
        double inverse_mass = bodies_mobility(yard->bodies, body).inverse_mass;
        const BodyState *now = bodies_state(yard->bodies, body);
        if (inverse_mass > 0)
            energy += (vec_dot(now->velocity, now->velocity) / 2 -
                       vec_dot(yard->scene->gravity, now->pose.position)) /
                      inverse_mass;
    }
    return energy;
}

static void a_falling_jumble_gains_no_energy_and_resumes_exactly(void **state) {
    (void)state;
    Yard whole = jumble(), resumed = jumble();
    double energy = energy_of(&whole);
    for (int step = 0; step < 90; step++) {
        run(&whole, STEP);
        assert_true(energy_of(&whole) <= energy);
    }
    for (size_t body = 0; body <= 45; body++)
        *bodies_state(resumed.bodies, body) = *bodies_state(whole.bodies, body);
    run(&whole, 5 * STEP);
    run(&resumed, 5 * STEP);
    for (size_t body = 16; body <= 45; body++)
        assert_memory_equal(&bodies_state(whole.bodies, body)->pose,
                            &bodies_state(resumed.bodies, body)->pose, sizeof(Pose));
    yard_free(&whole);
    yard_free(&resumed);
}

/* As many cubes as a scene may have, apart on the floor. */
static size_t bytes_for_a_field_of_cubes(size_t free_count) {
    Text text = {0};
    text_append(&text, "spacing: 0.01\ntank: {min: [0, 0, 0], max: [8, 8, 1]}\nsolids:\n");
    for (size_t i = 0, row = 0; i < MAX_SOLIDS; row = ++i / 40)
        add_block(&text, 3, vec(0.2 * (double)(i % 40), 0.2 * (double)row, 0), vec(0.1, 0.1, 0.1),
                  i < free_count ? 500 : 0);
    Yard yard = {.scene = resolve_text(NULL, "%s", text.data)};
    allocated_bytes = 0;
    assert_int_equal(bodies_create(yard.scene, 0, &yard.bodies, NULL), SPUME_OK);
    run(&yard, 2 * STEP);
    size_t bytes = allocated_bytes;
    allocations = 0;
    run(&yard, 5 * STEP);
    assert_int_equal(allocations, 0);
    assert_near(travel_of(&yard, free_count).z, 0, 1e-5);
    yard_free(&yard);
    text_free(&text);
    return bytes;
}

static void memory_follows_the_contacts(void **state) {
    (void)state;
    const size_t facets = 1 << 20; /* a cube's hull takes 15 KB, and a pair's contacts up to 4 KB */
    assert_true(bytes_for_a_field_of_cubes(1) < facets + 1500 * (size_t)MAX_SOLIDS);
    assert_true(bytes_for_a_field_of_cubes(MAX_SOLIDS) < facets + 30000 * (size_t)MAX_SOLIDS);
}

static void every_failed_allocation_is_reported(void **state) {
    (void)state;
    Text text = {0};
    text_append(&text, FLAT);
    for (int level = 0; level < 30; level++)
        add_block(&text, 2, vec(0, 0, 0.05 * level), vec(0.2, 0, 0.05), 10 * level * level);
    Yard yard = {.scene = resolve_text(NULL, "%s", text.data)};
    size_t failures_in_steps = 0;
    for (size_t failing = 0, made = 1; failing < made; failing++) {
        allocations = 0;
        failing_allocation = failing;
        spume_status status = bodies_create(yard.scene, 0, &yard.bodies, NULL);
        if (status == SPUME_OK) {
            run(&yard, STEP);
            status = bodies_check(yard.bodies, NULL);
            failures_in_steps += status != SPUME_OK;
        }
        failing_allocation = SIZE_MAX;
        made = allocations + (status != SPUME_OK);
        assert_int_equal(status, failing < allocations ? SPUME_ERROR_MEMORY : SPUME_OK);
        bodies_destroy(yard.bodies);
    }
    assert_true(failures_in_steps > 0);
    scene_destroy(yard.scene);
    text_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heavy_body_rests_on_a_light_one),
        cmocka_unit_test(stacks_of_any_masses_stand),
        cmocka_unit_test(a_pyramid_carries_a_heavy_top),
        cmocka_unit_test(weight_and_friction_pass_through_a_light_body),
        cmocka_unit_test(a_heavy_body_lands_on_a_light_one),
        cmocka_unit_test(a_crushed_body_is_not_shot_out),
        cmocka_unit_test(a_loaded_overlap_opens),
        cmocka_unit_test(friction_holds_against_a_second_kick),
        cmocka_unit_test(a_tall_stack_stands),
        cmocka_unit_test(a_deep_overlap_opens_the_shortest_way),
        cmocka_unit_test(the_broad_phase_finds_what_all_pairs_do),
        cmocka_unit_test(nearness_follows_a_pose_that_is_written),
        cmocka_unit_test(a_falling_jumble_gains_no_energy_and_resumes_exactly),
        cmocka_unit_test(memory_follows_the_contacts),
        cmocka_unit_test(every_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
