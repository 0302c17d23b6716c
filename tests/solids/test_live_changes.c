/* spume_set() does what it says, or refuses. */
#include "harness/files.h"
#include "harness/measure.h"
#include "harness/variant.h"

#define POOL                                                                                       \
    "dimensions: 2\nspacing: 0.02\ntank: {min: [0, 0], max: [1, 0.6]}\n"                           \
    "fluid: [box: {min: [0, 0], max: [1, 0.2]}]\n"

static char warnings[LONGEST_TEXT];

static spume_sim *pool_with(const char *settings) {
    warnings[0] = '\0';
    return case_create((Case){NULL, settings, variant.backend, .text = POOL, .warnings = warnings});
}

static double x_of(const spume_sim *sim, int solid) {
    return pose_of(sim, solid).position[X];
}

static double top_speed_until(spume_sim *sim, double time) {
    double top = 0;
    while (state_of(sim).time < time)
        top = fmax(top, take_steps(sim, 3).max_speed);
    return top;
}

static void removing_a_solid_leaves_the_others(void **state) {
    (void)state;
    spume_sim *sim = pool_with(NULL);
    for (int k = 0; k < 3; k++) { /* thrown from one place */
        EXPECT_OK(spume_set(sim, "solids.+",
                            "{sphere: {center: [0.1, 0.4], radius: 0.04}, density: 500, "
                            "velocity: [1.5, 0]}",
                            &error));
        advance_to(sim, 0.07 * (k + 1));
    }
    double before[] = {x_of(sim, 1), x_of(sim, 2)};
    EXPECT_OK(spume_set(sim, "solids.0", NULL, &error));
    assert_true(x_of(sim, 0) == before[0] && x_of(sim, 1) == before[1]);
    spume_destroy(sim);
}

static void adding_a_probe_keeps_the_samples(void **state) {
    (void)state;
    spume_sim *sim = pool_with("probes.+={name: H, height: [0.5]};output.probe_rate=100");
    advance_to(sim, 0.05);
    EXPECT_OK(spume_set(sim, "probes.+", "{name: P, pressure: [0.5, 0]}", &error));
    advance_to(sim, 0.1);
    double rows[16][3];
    assert_int_equal(spume_take_samples(sim, rows[0], 16), 11);
    for (int k = 0; k < 11; k++) {
        EXPECT_PERCENT(rows[k][1], 0.2, 2);
        assert_int_equal(isnan(rows[k][2]) != 0, k <= 5);
    }
    spume_destroy(sim);
}

static void a_new_wall_takes_the_place_of_liquid(void **state) {
    const struct {
        const char *key, *value;
        double covered; /* particles */
    } changes[] = {
        {"solids.+", "{box: {min: [0.41, 0.03], max: [0.61, 0.15]}}", 77},
        {"solids.+", "{sphere: {center: [0.2, 0.1], radius: 0.07}, density: 1000}", 48},
        {"solids.0.box", "{min: [0.37, 0.03], max: [0.65, 0.15]}", 28},
        {"tank.max", "[0.9, 0.6]", 50},
    };
    for (size_t k = 0; k < sizeof changes / sizeof *changes; k++) {
        spume_sim *sim = pool_with(FORMATTED("solver={method: %s}", method_of(state)));
        if (k == 2)
            EXPECT_OK(spume_set(sim, changes[0].key, changes[0].value, &error));
        spume_state before = advance_to(sim, 0.05);
        EXPECT_OK(spume_set(sim, changes[k].key, changes[k].value, &error));
        EXPECT_PERCENT((double)(state_of(sim).drained - before.drained), changes[k].covered, 25);
        assert_non_null(strstr(warnings, "so they are removed"));
        EXPECT_BETWEEN(top_speed_until(sim, 0.25), 0, 2); /* as after a fall of the pool's depth */
        spume_destroy(sim);
    }
}

static void a_new_motion_teleports_nothing(void **state) {
    (void)state;
    const char *const changes[][2] = {{"solids.0.motion.period", "0.8"},
                                      {"solids.0.motion.sway", "[-0.05, 0]"},
                                      {"solids.0.motion", NULL}};
    const double ends[] = {0.3, 0.35, 0.3}; /* at 1.2 s */
    for (size_t k = 0; k < sizeof ends / sizeof *ends; k++) {
        spume_sim *sim =
            pool_with("spacing=0.04;solids.+={box: {min: [0.26, 0], max: [0.34, 0.4]}, "
                      "motion: {sway: [0.05, 0], period: 1.6}}");
        advance_to(sim, 0.5);
        double x = x_of(sim, 0);
        EXPECT_OK(spume_set(sim, changes[k][0], changes[k][1], &error));
        for (int frame = 0; frame <= 70; frame++) {
            advance_to(sim, 0.5 + 0.01 * frame);
            EXPECT_NEAR(x_of(sim, 0), x, 0.006);
            x = x_of(sim, 0);
        }
        EXPECT_NEAR(x, ends[k], 1e-6);
        spume_destroy(sim);
    }
}

static void a_glide_goes_on_after_a_checkpoint(void **state) {
    (void)state;
    const char *path = VARIANT_FILE("glide.spume");
    const char *paddle = "spacing=0.04;solids.+={box: {min: [0.26, 0], max: [0.34, 0.4]}, "
                         "motion: {sway: [0.05, 0], period: 0.8}}";
    spume_sim *sim = pool_with(FORMATTED("%s;solids.0.motion.period=1.6", paddle));
    advance_to(sim, 0.5);
    EXPECT_OK(spume_set(sim, "solids.0.motion.period", "0.8", &error));
    advance_to(sim, 0.6);
    EXPECT_OK(spume_save(sim, path, &error));
    spume_sim *resumed = pool_with(paddle);
    EXPECT_OK(spume_restore(resumed, path, &error));
    advance_to(sim, 0.7);
    advance_to(resumed, 0.7);
    assert_true(x_of(sim, 0) == x_of(resumed, 0));
    assert_same_bytes(sim, resumed);
    spume_destroy(sim);
    spume_destroy(resumed);
}

static void a_new_velocity_throws_a_body_that_was_held(void **state) {
    (void)state;
    spume_sim *sim =
        pool_with("solids.+={sphere: {center: [0.1, 0.5], radius: 0.04}, density: 500}");
    spume_pose held = pose_of(sim, 0);
    EXPECT_OK(spume_move_solid(sim, 0, &held, 0, &error));
    advance_to(sim, 0.1);
    EXPECT_OK(spume_set(sim, "solids.0.velocity", "[2, 0]", &error));
    advance_to(sim, 0.2);
    EXPECT_NEAR(x_of(sim, 0), 0.3, 1e-6);
    spume_destroy(sim);
}

static void the_fluid_at_the_start_is_refused(void **state) {
    (void)state;
    spume_sim *sim = pool_with(NULL);
    EXPECT_FAILURE(spume_set(sim, "fluid.+", "{sphere: {center: [0.5, 0.4], radius: 0.1}}", &error),
                   SPUME_ERROR_INPUT, "spume_add_liquid");
    EXPECT_FAILURE(spume_set(sim, "fluid", NULL, &error), SPUME_ERROR_INPUT, "spume_add_liquid");
    spume_destroy(sim);
}

static void each_warning_comes_once(void **state) {
    (void)state;
    spume_sim *sim = pool_with("solids.+={box: {min: [0.2, 0.3], max: [0.201, 0.4]}}");
    assert_non_null(strstr(warnings, "solids.0 is 0.001 m thin"));
    warnings[0] = '\0';
    EXPECT_OK(spume_set(sim, "solids.+", "{box: {min: [0.6, 0.3], max: [0.602, 0.4]}}", &error));
    assert_non_null(strstr(warnings, "solids.1 is 0.002 m thin"));
    assert_null(strstr(warnings, "solids.0"));
    warnings[0] = '\0';
    EXPECT_OK(spume_set(sim, "gravity", "[0, -5]", &error));
    assert_string_equal(warnings, "");
    spume_destroy(sim);
}

static void a_file_is_read_again_only_when_it_is_set(void **state) {
    (void)state;
    const char *table = VARIANT_FILE("once.csv"), *mesh = VARIANT_FILE("once.obj");
    write_text(table, "time,x\n0,0\n1,0.1\n");
    write_text(
        mesh,
        "v 0 -.1 0\nv .2 -.1 0\nv .1 -.1 .2\nv .1 .3 .1\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n");
    spume_sim *sim = pool_with(FORMATTED(
        "spacing=0.04;solids.+={mesh: {file: %s}, position: [0.3, 0.3], motion: {table: %s}}", mesh,
        table));
    double start = x_of(sim, 0);
    assert_true(remove(table) == 0 && remove(mesh) == 0);
    EXPECT_OK(spume_set(sim, "solids.0.color", "[1, 0, 0]", &error));
    advance_to(sim, 0.1);
    EXPECT_NEAR(x_of(sim, 0), start + 0.01, 1e-6);

    write_text(table, "time,x\n0,0\n1,-0.1\n");
    EXPECT_OK(spume_set(sim, "solids.0.motion.table", table, &error));
    advance_to(sim, 0.5);
    EXPECT_NEAR(x_of(sim, 0), start - 0.05, 1e-6);
    write_text(mesh, "v 0 0 0\n");
    EXPECT_FAILURE(spume_set(sim, "spacing", "0.03", &error), SPUME_ERROR_INPUT, "has changed");
    spume_destroy(sim);
}

int main(int count, char **arguments) {
    variant_choose(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(removing_a_solid_leaves_the_others),
        cmocka_unit_test(adding_a_probe_keeps_the_samples),
        WITH_BOTH_SCHEMES(a_new_wall_takes_the_place_of_liquid),
        cmocka_unit_test(a_new_motion_teleports_nothing),
        cmocka_unit_test(a_glide_goes_on_after_a_checkpoint),
        cmocka_unit_test(a_new_velocity_throws_a_body_that_was_held),
        cmocka_unit_test(the_fluid_at_the_start_is_refused),
        cmocka_unit_test(each_warning_comes_once),
        cmocka_unit_test(a_file_is_read_again_only_when_it_is_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
