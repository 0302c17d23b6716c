/* A host takes solids over and lets them go, and picks a run up from its checkpoint. */
#include "harness/measure.h"
#include "harness/variant.h"

#define POOL                                                                                       \
    "dimensions: 2\nspacing: 0.04\ntank: {min: [0, 0], max: [1, 1]}\n"                             \
    "fluid: [box: {min: [0, 0], max: [1, 0.2]}]\n"

static spume_sim *pool_with(const char *settings) {
    return case_create((Case){NULL, settings, variant.backend, .text = POOL});
}

static spume_solid solid_of(const spume_sim *sim, int index) {
    spume_solid solid;
    EXPECT_OK(spume_get_solid(sim, index, &solid, sizeof solid, &error));
    return solid;
}

static void a_released_body_flies_on(void **state) {
    (void)state;
    spume_sim *sim = pool_with("solids.+={box: {min: [0.1, 0.7], max: [0.3, 0.8]}, density: 500}");
    EXPECT_NEAR(solid_of(sim, 0).mass, 500 * 0.2 * 0.1, 1e-6);
    spume_pose goal = pose_of(sim, 0);
    goal.position[X] += 0.4;
    EXPECT_OK(spume_move_solid(sim, 0, &goal, 0.2, &error));
    advance_to(sim, 0.1);
    assert_true(!solid_of(sim, 0).free && solid_of(sim, 0).density == 500);
    EXPECT_OK(spume_release_solid(sim, 0, &error));
    EXPECT_OK(spume_release_solid(sim, 0, &error));
    assert_true(solid_of(sim, 0).free);
    advance_to(sim, 0.3);
    EXPECT_NEAR(pose_of(sim, 0).position[X], 0.2 + 2 * 0.3, 1e-6);
    EXPECT_NEAR(solid_of(sim, 0).velocity[Z], -GRAVITY * 0.2, 0.01);
    EXPECT_FAILURE(spume_release_solid(sim, 1, &error), SPUME_ERROR_INPUT, "no solid 1");
    spume_destroy(sim);
}

static void a_released_tank_glides_back_to_its_motion(void **state) {
    (void)state;
    spume_sim *sim = pool_with("tank.motion={sway: [0.01, 0], period: 0.8}");
    assert_true(settings_of(sim).sway[X] == 0.01 && settings_of(sim).sway_period == 0.8);
    spume_pose aside = pose_of(sim, SPUME_TANK);
    aside.position[X] += 0.03;
    EXPECT_OK(spume_move_solid(sim, SPUME_TANK, &aside, 0.05, &error));
    advance_to(sim, 0.08);
    EXPECT_OK(spume_release_solid(sim, SPUME_TANK, &error));
    take_steps(sim, 1);
    EXPECT_NEAR(pose_of(sim, SPUME_TANK).position[X], 0.53, 0.001);
    advance_to(sim, 0.2);
    EXPECT_NEAR(pose_of(sim, SPUME_TANK).position[X], 0.51, 1e-6);
    spume_destroy(sim);
}

static void expect_limit(spume_sim *sim, double x, double z, double limited_x, double limited_z) {
    double move[3] = {x, 0, z};
    EXPECT_OK(spume_limit_move(sim, 0, move, &error));
    EXPECT_NEAR(move[X], limited_x, 1e-4);
    EXPECT_NEAR(move[Z], limited_z, 1e-4);
}

/* The lid and a block to the left are 0.1 from the body, and a free body 0.06 to its right has 0.14
 * left to the wall. Two spacings, 0.08, are kept from each. */
static void a_move_slides_along_walls_and_crushes_nothing(void **state) {
    (void)state;
    spume_sim *sim =
        pool_with("solids.+={box: {min: [0.4, 0.7], max: [0.6, 0.9]}, density: 500};"
                  "solids.+={box: {min: [0.1, 0.4], max: [0.3, 1]}};"
                  "solids.+={box: {min: [0.66, 0.74], max: [0.86, 0.86]}, density: 500}");
    expect_limit(sim, 0, -0.1, 0, -0.1);
    expect_limit(sim, 0, 0.1, 0, 0.02);
    expect_limit(sim, -0.1, -0.05, -0.02, -0.05);
    expect_limit(sim, -0.1, 0.1, -0.02, 0.02);
    expect_limit(sim, 0.03, 0, 0.03, 0);
    expect_limit(sim, 0.1, 0, 0.04, 0);
    spume_destroy(sim);
}

/* No simulation could start with the ball where it is thrown in, as the post starts there. */
static void a_run_is_resumed_without_its_start(void **state) {
    (void)state;
    const char *path = VARIANT_FILE("resumed.spume");
    spume_sim *sim = pool_with("solids.+={box: {min: [0.1, 0.5], max: [0.3, 0.7]}}");
    spume_pose aside = pose_of(sim, 0);
    aside.position[X] += 0.5;
    EXPECT_OK(spume_move_solid(sim, 0, &aside, 0, &error));
    EXPECT_OK(spume_set(
        sim, "solids.+",
        "{sphere: {center: [0.2, 0.6], radius: 0.08}, density: 500, velocity: [0, -3]}", &error));
    advance_to(sim, 0.1);
    EXPECT_OK(spume_save(sim, path, &error));

    spume_options options;
    spume_default_options(&options, sizeof options);
    options.backend = variant.backend ? variant.backend : SPUME_BACKEND_CPU;
    options.threads = 1;
    const spume_scene *scene = spume_get_scene(sim);
    spume_sim *resumed = NULL;
    EXPECT_FAILURE(spume_create(scene, &options, &resumed, &error), SPUME_ERROR_INPUT, "buried");
    EXPECT_FAILURE(spume_resume(scene, "absent.spume", &options, &resumed, &error),
                   SPUME_ERROR_INPUT, "absent.spume");
    assert_null(resumed);
    EXPECT_OK(spume_resume(scene, path, &options, &resumed, &error));
    assert_int_equal(settings_of(resumed).particles, state_of(sim).particles);
    advance_to(sim, 0.2);
    advance_to(resumed, 0.2);
    assert_same_bytes(sim, resumed);
    spume_destroy(sim);
    spume_destroy(resumed);
}

int main(int count, char **arguments) {
    variant_choose(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_released_body_flies_on),
        cmocka_unit_test(a_released_tank_glides_back_to_its_motion),
        cmocka_unit_test(a_move_slides_along_walls_and_crushes_nothing),
        cmocka_unit_test(a_run_is_resumed_without_its_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
