/* Rigid bodies with no liquid, against mechanics' closed forms. */
#include "scenes.h"

#include "bodies/bodies.h"

#define ROOM "spacing: 0.02\ntank: {min: [-1, -1, 0], max: [1, 1, 2]}\n"
#define FLAT "dimensions: 2\nspacing: 0.02\ntank: {min: [-1, 0], max: [1, 2]}\n"
#define CUBE "box: {min: [-0.1, -0.1, 0], max: [0.1, 0.1, 0.2]}"
#define STEP 5e-4

typedef struct World {
    Scene *scene;
    Bodies *bodies;
    double time;
} World;

static World world_of(const char *text) {
    World world = {.scene = resolve_text(NULL, "%s", text)};
    assert_int_equal(bodies_create(world.scene, 0, &world.bodies, NULL), SPUME_OK);
    return world;
}

static void world_free(World *world) {
    bodies_destroy(world->bodies);
    scene_destroy(world->scene);
}

/* Returns the state of the last body. */
static BodyState *run(World *world, double seconds) {
    for (long i = lround(seconds / STEP); i > 0; i--, world->time += STEP) {
        bodies_kick(world->bodies, world->scene->gravity, NULL, STEP);
        bodies_plan(world->bodies, world->time, STEP);
        bodies_move(world->bodies, world->time, STEP);
    }
    return bodies_state(world->bodies, world->scene->solid_count);
}

static void has_the_mass_and_inertia_of_its_shape(void **state) {
    (void)state;
    World world = world_of(
        ROOM "solids: [{cylinder: {from: [0, 0, 1], to: [0.6, 0, 1], radius: 0.1}, density: 500}]");
    Mobility mobility = bodies_mobility(world.bodies, 1);
    double mass = 500 * PI * 0.01 * 0.6;
    assert_near(1 / mobility.inverse_mass, mass, 1e-9);
    assert_near(1 / mobility.inverse_inertia[0].x, mass * 0.01 / 2, 1e-9);
    assert_near(1 / mobility.inverse_inertia[2].z, mass * (3 * 0.01 + 0.36) / 12, 1e-9);
    Load loads[2] = {[1] = {vec(mass, 0, 0), vec(mass * 0.01, 0, 0)}};
    bodies_kick(world.bodies, vec(0, 0, 0), loads, 1);
    assert_near(bodies_state(world.bodies, 1)->velocity.x, 1, 1e-9);
    assert_near(bodies_state(world.bodies, 1)->spin.x, 2, 1e-9);
    world_free(&world);
}

static void comes_to_rest_on_what_is_below(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double height;
    } cases[] = {
        {ROOM "solids: [{" CUBE ", position: [0, 0, 0.4], rotation: [20, 30, 0], density: 100}]",
         0.1},
        {ROOM "solids: [{" CUBE ", position: [0, 0, -0.05], density: 100}]", 0.1},
        {ROOM "solids: [{" CUBE ", density: 500}, {" CUBE ", position: [0, 0, 0.2], density: 500},"
              "{" CUBE ", position: [0, 0, 0.45], density: 2000}]",
         0.5},
        {ROOM "solids: [{" CUBE "}, {sphere: {center: [0, 0, 0.6], radius: 0.05}, density: 9}]",
         0.25},
        {ROOM "solids: [{cylinder: {from: [0, 0, 0.1], to: [0, 0, 0.3], radius: 0.1}, density: 9}]",
         0.1},
        {ROOM "solids:\n- cylinder: {from: [0.2, -1, 0.1], to: [0.2, 1, 0.1], radius: 0.05}\n"
              "- cylinder: {from: [-0.2, -1, 0.1], to: [-0.2, 1, 0.1], radius: 0.05}\n"
              "- {box: {min: [-0.4, -0.1, 0.3], max: [0.4, 0.1, 0.4]}, density: 700}",
         0.2},
        {FLAT "solids: [{box: {min: [0, 0.5], max: [0.4, 0.6]}, rotation: 25, density: 300}]",
         0.05},
        {FLAT "solids:\n- box: {min: [-1, 1], max: [1, 1.001]}\n"
              "- {sphere: {center: [0, 1.5], radius: 0.01}, density: 8000, velocity: [0, -300]}",
         1.0205},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        World world = world_of(cases[i].text);
        Vec rested = run(&world, 1.5)->pose.position;
        Vec later = run(&world, 0.5)->pose.position;
        assert_near(later.z, cases[i].height, 2e-4);
        assert_near(vec_length(vec_sub(later, rested)), 0, 5e-5);
        world_free(&world);
    }
}

static void slides_and_rolls_with_friction(void **state) {
    (void)state;
    World world = world_of(ROOM "solids: [{" CUBE ", density: 500, velocity: [1.2, 1.6, 0]}]");
    Vec stop = run(&world, 1)->pose.position;
    assert_near(hypot(stop.x, stop.y), 4 / (2 * 0.5 * 9.81), 0.003);
    assert_near(stop.y / stop.x, 4.0 / 3, 0.01);
    world_free(&world);
    world = world_of(ROOM "solids: [{sphere: {center: [0, 0, 0.1], radius: 0.1}, density: 500,"
                          "velocity: [1, 0, 0]}]");
    assert_near(run(&world, 0.3)->velocity.x, 5.0 / 7, 1e-3);
    world_free(&world);
    world = world_of(FLAT "solids: [{sphere: {center: [0, 0.1], radius: 0.1}, density: 500,"
                          "velocity: [1, 0]}]");
    assert_near(run(&world, 0.3)->spin.y, 20.0 / 3, 1e-2);
    world_free(&world);
}

static void tumbles_with_constant_energy(void **state) {
    (void)state;
    World world =
        world_of(ROOM "gravity: [0, 0, 0]\n"
                      "solids: [{box: {min: [0, 0, 1], max: [0.1, 0.2, 1.4]}, density: 1}]");
    bodies_state(world.bodies, 1)->spin = vec(0.1, 10, 0);
    BodyState *body = run(&world, 3);
    Vec spin = quat_rotate(quat_inverse(body->pose.rotation), body->spin);
    assert_near(20 * spin.x * spin.x + 17 * spin.y * spin.y + 5 * spin.z * spin.z, 1700.2, 0.1);
    assert_true(fabs(spin.y - 10) > 1);
    world_free(&world);
}

static void stays_in_a_shaken_tank_and_resumes_exactly(void **state) {
    (void)state;
    const char *text = "spacing: 0.02\ntank: {min: [-0.3, -0.3, 0], max: [0.3, 0.3, 0.6],"
                       "motion: {sway: [0.2, 0.05, 0.1], period: 0.4}}\n"
                       "solids: [{" CUBE ", density: 100}, {" CUBE ", position: [0.05, 0, 0.3],"
                       "density: 900}]";
    World whole = world_of(text), resumed = world_of(text);
    run(&whole, 1);
    for (size_t i = 0; i < 3; i++)
        *bodies_state(resumed.bodies, i) = *bodies_state(whole.bodies, i);
    resumed.time = whole.time;
    for (int i = 0; i < 100; i++) {
        Pose pose = run(&whole, 0.01)->pose;
        assert_memory_equal(&run(&resumed, 0.01)->pose, &pose, sizeof pose);
        Vec inside = pose_undo(bodies_state(whole.bodies, 0)->pose, pose.position);
        assert_true(shape_distance(&whole.scene->tank.shape, 3, inside) < -0.099);
        assert_true(vec_length(vec_sub(bodies_state(whole.bodies, 1)->pose.position,
                                       pose.position)) > 0.199);
    }
    world_free(&whole);
    world_free(&resumed);
}

static void follows_steering_and_then_holds(void **state) {
    (void)state;
    World world = world_of(ROOM "solids: [{" CUBE ", density: 500}]");
    BodyState *body = bodies_state(world.bodies, 1);
    body->steered = true;
    body->goal = (Pose){vec(0.4, 0, 0.5), quat_from_turn(vec(0, 0, 1))};
    body->arrival = 0.2;
    run(&world, 0.1);
    assert_near(body->pose.position.x, 0.2, 1e-9);
    assert_near(body->spin.z, 5, 1e-9);
    assert_true(bodies_moving(world.bodies, world.time) && !bodies_free(world.bodies));
    run(&world, 0.2);
    assert_memory_equal(&body->pose, &body->goal, sizeof(Pose));
    assert_false(bodies_moving(world.bodies, world.time));
    world_free(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(has_the_mass_and_inertia_of_its_shape),
        cmocka_unit_test(comes_to_rest_on_what_is_below),
        cmocka_unit_test(slides_and_rolls_with_friction),
        cmocka_unit_test(tumbles_with_constant_energy),
        cmocka_unit_test(stays_in_a_shaken_tank_and_resumes_exactly),
        cmocka_unit_test(follows_steering_and_then_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
