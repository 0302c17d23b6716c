/* Keys, messages, limits, setting, saving and the fingerprint. */
#include "scenes.h"

#include "base/system_folder.h"

#define TANK "tank: {min: [0, 0, 0], max: [1.6, 0.6, 0.8]}\n"
#define BASE "spacing: 0.02\n" TANK
#define BALL "sphere: {center: [1, 0.3, 0.3], radius: 0.1}"

static const char every_key[] =
    "version: 1\ndimensions: 3\nspacing: 0.02\nduration: 2\ngravity: [0, 0, -1.62]\n"
    "tank: {min: [0, 0, 0], max: [1.6, 0.6, 0.8], walls: no-slip}\n"
    "material: {density: 900, viscosity: 1e-3, surface_tension: 0.07, color: '#ff0033',\n"
    "           opacity: 0.5}\n"
    "solver: {method: dfsph, kernel: wendland, support: 3, density: continuity,\n"
    "         adaptive_radius: true, tolerance: 0.002, artificial_viscosity: 0,\n"
    "         time_step: 1e-4, sound_speed: 30}\n"
    "fluid:\n  - box: {min: [0, 0, 0], max: [0.4, 0.6, 0.6]}\n    velocity: [0, 0, -1]\n"
    "solids:\n"
    "  - {name: buoy, " BALL ", density: 500, velocity: [1, 0, 0], color: [0, 1, 0]}\n"
    "  - cylinder: {from: [0.5, 0.1, 0.2], to: [0.9, 0.1, 0.2], radius: 0.05}\n"
    "    position: [0, 0.2, 0]\n    rotation: [0, 0, 90]\n"
    "    motion: {sway: [0.05, 0, 0], period: 1.2}\n"
    "emitters: [{position: [0.7, 0.3, 0.7], direction: [0, 3, -4], radius: 0.04, rate: 0.005}]\n"
    "drains: [box: {min: [1.5, 0, 0], max: [1.6, 0.6, 0.1]}]\n"
    "probes:\n  - {name: P1, pressure: [0, 0.3, 0.02]}\n  - {name: H1, height: [0.5, 0.3]}\n"
    "  - {name: F, force: tank}\n  - {name: B, position: buoy}\n"
    "camera: {position: [2.2, -1.6, 1.2], target: [0.8, 0.3, 0.2]}\n"
    "output: {fps: 60, particles: false, images: true, probe_rate: 50}\n";

static void reads_every_key(void **state) {
    (void)state;
    Text notes = {0};
    Scene *scene = resolve_text(&notes, "%s", every_key);
    assert_int_equal(notes.length, 0);
    assert_true(scene->slip == SLIP_NONE && scene->gravity.z == -1.62 && scene->duration == 2);
    assert_true(scene->material.color.x == 1 && scene->material.color.z == 0.2);
    assert_true(scene->solver.method == METHOD_DFSPH && scene->solver.kernel == KERNEL_WENDLAND);
    assert_true(scene->solver.density == DENSITY_CONTINUITY && scene->solver.adaptive_radius);
    assert_true(scene->solver.artificial_viscosity == 0 && scene->solver.sound_speed == 30);
    assert_true(scene->fluids[0].velocity.z == -1 && scene->solids[0].velocity.x == 1);
    assert_string_equal(scene->solids[1].name, "solid1");
    const Shape *rod = &scene->solids[1].shape;
    Bounds bounds = shape_bounds(rod, 3, rod->pose);
    assert_near(bounds.min.x, 0.65, 1e-9);
    assert_near(bounds.max.y, 0.5, 1e-9);
    assert_near(scene->emitters[0].direction.z, -0.8, 1e-12);
    assert_true(isinf(scene->emitters[0].stop) && scene->drain_count == 1);
    assert_true(scene->probes[2].solid == SPUME_TANK && scene->probes[3].solid == 0);
    assert_true(scene->camera.fov == 40 && scene->output.fps == 60 && !scene->output.particles);
    scene_destroy(scene);
}

static void reads_2d_angles_as_drawn(void **state) {
    (void)state;
    Scene *scene =
        resolve_text(NULL, "dimensions: 2\nspacing: 0.1\ntank: {min: [0, 0], max: [4, 3]}\n"
                           "solids: [{box: {min: [1, 1], max: [2, 2]}, rotation: 90}]");
    assert_true(scene->tank.shape.half.y == 0 && scene->tank.shape.half.z == 1.5);
    assert_near(quat_rotate(scene->solids[0].shape.pose.rotation, vec(1, 0, 0)).z, 1, 1e-12);
    scene_destroy(scene);
}

static void explains_bad_scenes(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {BASE "material:\n  viscocity: 1",
         "pool.yaml:4:3: unknown key 'viscocity' in material; did you mean 'viscosity'?"},
        {BASE "viscosity: 1",
         "pool.yaml:3:1: unknown key 'viscosity'; it belongs under 'material'"},
        {BASE "spacing: 0.1", "pool.yaml:3:1: repeated key 'spacing'; it is first given on line 1"},
        {BASE "particles: 5", "pool.yaml:3:12: the scene has both 'spacing' and 'particles'"},
        {TANK, "pool.yaml:1:1: the scene needs one of the keys: spacing, particles"},
        {"", "pool.yaml:1:1: the scene needs the key 'tank'"},
        {"- a", "pool.yaml:1:1: a scene is a mapping"},
        {BASE "gravity: [0, 0", "invalid YAML"},
        {BASE "material:\n\tdensity: 1", "pool.yaml:4:1: invalid YAML: found a tab"},
        {BASE "# caf\xE9\n", "pool.yaml:3:"},
        {BASE "---\nduration: 1", "second YAML document"},
        {BASE "duration: .nan", "pool.yaml:3:11: duration must be a finite number"},
        {BASE "gravity: [0, 0, -1e999]", "gravity.2 must be a finite number"},
        {BASE "gravity: [0, -9.81]", "'dimensions: 2'"},
        {TANK "spacing: 0,02", "decimal point"},
        {TANK "spacing: 2 cm", "without the unit"},
        {TANK "spacing: 0", "spacing must be above 0"},
        {TANK "spacing: 0.7", "more than the tank's thinnest side"},
        {"spacing: 0.01\ntank: {min: [0, 0, 0], max: [1e6, 1, 1]}", "single precision"},
        {"spacing: 0.01\ntank: {min: [0, 2, 0], max: [1, 1, 1]}", "y goes from 2 to 1"},
        {BASE "version: 2\nfoam: 1", "version 2"},
        {BASE "output: {fps: 1e12}", "output.fps must be at most"},
        {BASE "solver: {method: DFSPH}", "did you mean 'dfsph'?"},
        {BASE "fluid: {" BALL "}", "fluid must be a list"},
        {BASE "fluid: [{velocity: [0, 0, 1]}]", "needs one of the keys: box, sphere"},
        {BASE "solids: [{" BALL ", density: 5, motion: {spin: [0, 0, 1]}}]",
         "cannot have a motion"},
        {BASE "solids: [{" BALL ", motion: {sway: [0, 0, 1]}}]", "needs the key 'period'"},
        {BASE "solids: [{" BALL ", density: 5, position: [9, 0, 0]}]", "starts outside the tank"},
        {BASE "solids: [{name: a, " BALL "}, {name: a, " BALL "}]", "repeated name 'a'"},
        {BASE "solids: [{name: buoy, " BALL "}]\nprobes: [force: bouy]", "did you mean 'buoy'?"},
        {BASE "probes: [{name: '=1+1', force: tank}]", "formula"},
        {BASE "probes: [{name: 'a,b', force: tank}]", "cannot hold a comma"},
        {BASE "probes: [{name: \"a\\nb\", force: tank}]", "'a?b'"},
        {BASE "probes: [pressure: [2, 0, 0]]", "0.4 m outside the tank"},
        {BASE "emitters: [{position: [1, 0, 0], radius: 1, rate: 1, direction: [0, 0, 0]}]",
         "cannot be zero"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of("%s", cases[i][0]).message, cases[i][1]);
}

static void refuses_what_is_past_a_limit(void **state) {
    (void)state;
    Text bomb = {0}, deep = {0};
    text_append(&bomb, "a0: &a0 [1, 1]\n");
    for (int i = 1; i < 14; i++)
        text_append(&bomb, "a%d: &a%d [*a%d, *a%d, *a%d, *a%d]\n", i, i, i - 1, i - 1, i - 1,
                    i - 1);
    for (int i = 0; i < 100000; i++)
        text_append(&deep, "[");
    assert_contains(refusal_of("%s", bomb.data).message, "aliases expanded");
    assert_contains(refusal_of("a: %s", deep.data).message, "16 levels");
    assert_int_equal(refusal_of(BASE "#%*s", 1 << 20, "").status, SPUME_ERROR_LIMIT);
    text_free(&bomb);
    text_free(&deep);
}

static void warns_of_what_has_no_effect(void **state) {
    (void)state;
    Text notes = {0};
    Scene *scene = resolve_text(&notes, BASE "fluid: [{" BALL ", position: [5, 0, 0]}]\n"
                                             "solids:\n- {" BALL ", position: [5, 0, 0]}\n"
                                             "- box: {min: [0, 0, 0.3], max: [1, 1, 0.305]}\n"
                                             "- {" BALL ", position: [0, 0, -0.25], density: 9}");
    assert_contains(notes.data, "pool.yaml:3:9: fluid.0 holds no particles: it lies outside");
    assert_contains(notes.data, "'solid0' misses the tank");
    assert_contains(notes.data, "'solid2' starts partly outside the tank");
    assert_contains(notes.data, "thickened to one spacing");
    assert_near(scene->solids[1].shape.half.z, 0.01, 1e-12);
    scene_destroy(scene);
    text_free(&notes);

    scene_destroy(resolve_text(&notes,
                               "dimensions: 2\nspacing: 0.1\ntank: {min: [0, 0], max: [2, 1]}\n"
                               "solids: [{sphere: {center: [1, 0], radius: 0.3}}, "
                               "{sphere: {center: [5, 0], radius: 0.3}}]\n"
                               "drains: [{box: {min: [0, 0], max: [0.2, 0.2]}}]"));
    assert_contains(notes.data, "'solid1' misses the tank");
    assert_true(!strstr(notes.data, "'solid0'") && !strstr(notes.data, "drains.0"));
    text_free(&notes);
}

#define FLAT "dimensions: 2\nspacing: 0.02\ntank: {min: [0, 0], max: [1, 0.6]}\n"
#define BLOCK "solids:\n- {name: a, box: {min: [0.3, 0], max: [0.7, 0.2]}"
#define CUP                                                                                        \
    "solids:\n- {name: a, position: [0.8, 0.3, 0], lathe: {profile: "                              \
    "[[0, 0], [0.14, 0], [0.14, 0.2], [0.1, 0.2], [0.1, 0.04], [0, 0.04]]}"
#define BODY "\n- {name: b, density: 500, "

static void refuses_a_buried_body(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {FLAT BLOCK "}" BODY "sphere: {center: [0.5, 0.08], radius: 0.05}}",
         "pool.yaml:6:3: the free body 'b' starts buried in 'a'"},
        {FLAT BLOCK ", motion: {spin: 10}}" BODY "sphere: {center: [0.5, 0.08], radius: 0.05}}",
         "'b' starts buried in 'a'"},
        {FLAT BLOCK ", density: 9}" BODY "box: {min: [0.3, 0], max: [0.7, 0.2]}}",
         "'a' starts buried in 'b'"},
        {FLAT BLOCK "}\n- {name: c, box: {min: [0.3, 0.2], max: [0.7, 0.23]}}"
                    "\n- box: {min: [0.3, 0.23], max: [0.7, 0.26]}" BODY
                    "box: {min: [0.4, 0.16], max: [0.5, 0.26]}}",
         "'b' starts buried in 'a'"},
        {FLAT BLOCK "}" BODY "box: {min: [0.1, 0], max: [0.9, 0.5]}}",
         "pool.yaml:6:3: the free body 'b' starts with 'a' buried in it"},
        {FLAT "solids:" BODY "sphere: {center: [0.2, 0.17], radius: 0.17}}\n"
              "- {name: c, box: {min: [0, 0.28], max: [0.4, 0.4]}}",
         "'b' does not fit between 'c' and 'tank'"},
        {BASE
         "solids:\n- {name: a, cylinder: {from: [1, 0.3, 0], to: [1, 0.3, 0.8], radius: 0.02}}" BODY
         "box: {min: [0.8, 0.1, 0.3], max: [1.2, 0.5, 0.4]}}",
         "'b' starts stuck in 'a'"},
        {BASE CUP "}" BODY "sphere: {center: [0.8, 0.3, 0.02], radius: 0.02}}",
         "'b' starts buried in 'a'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of("%s", cases[i][0]).message, cases[i][1]);
}

static void takes_a_body_that_can_get_free(void **state) {
    (void)state;
    static const char *const cases[] = {
        FLAT BLOCK "}" BODY "sphere: {center: [0.5, 0.22], radius: 0.05}}",
        FLAT BLOCK "}" BODY "box: {min: [0, 0], max: [0.3, 0.1]}}",
        FLAT BLOCK "}" BODY "box: {min: [0.16, 0], max: [0.36, 0.1]}}",
        FLAT BLOCK "}\n- box: {min: [0.4, 0.05], max: [0.5, 0.15]}",
        /* Both are thickened, into each other. */
        FLAT "solids:\n- box: {min: [0, 0.3], max: [1, 0.301]}" BODY
             "box: {min: [0.4, 0.301], max: [0.6, 0.302]}}",
        BASE CUP "}" BODY "sphere: {center: [0.8, 0.3, 0.13], radius: 0.09}}",
        BASE CUP ", density: 300}\n- sphere: {center: [0.8, 0.3, 0.13], radius: 0.05}",
        /* Two throws from one place. */
        BASE "solids: [&ball {" BALL ", density: 5, velocity: [1, 0, 0]}, *ball]",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        scene_destroy(resolve_text(NULL, "%s", cases[i]));
}

static spume_status change_to(const Scene *previous, const char *text) {
    spume_scene *description = NULL;
    Scene *scene = NULL;
    assert_int_equal(spume_scene_parse(text, "change", &description, NULL), SPUME_OK);
    spume_status status = scene_resolve(description, previous, NULL, &scene, NULL);
    scene_destroy(scene);
    spume_scene_destroy(description);
    return status;
}

static void a_change_may_use_the_place_that_a_body_has_left(void **state) {
    (void)state;
    const char *both = FLAT BLOCK "}" BODY "sphere: {center: [0.5, 0.08], radius: 0.05}}";
    Scene *block = resolve_text(NULL, FLAT BLOCK "}");
    Scene *body =
        resolve_text(NULL, FLAT "solids:" BODY "sphere: {center: [0.5, 0.08], radius: 0.05}}");
    assert_int_equal(change_to(body, both), SPUME_OK);
    assert_int_equal(change_to(block, both), SPUME_ERROR_INPUT);
    scene_destroy(block);
    scene_destroy(body);
}

static void names_a_probe_that_cannot_measure(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"pressure: [0.51, 0.1]}]", "pool.yaml:8:10: the probe 'P' is inside the solid 'wall'"},
        {"pressure: [0.51, 0]}]", "'P' is inside the solid 'wall'"},
        {"pressure: [0.85, 0.02]}]", "'P' starts inside the solid 'crate'"},
        {"height: [0.51]}]", "'P' is inside the solid 'wall'"},
        {"height: [0.2]}]\ngravity: [-9.81, 0]", "across gravity, which is 90 degrees"},
        {"pressure: [0.5, 0.1]}]", NULL},
        {"pressure: [0.5005, 0]}]", NULL},
        {"height: [0.5]}]", NULL},
        {"height: [0.85]}]", NULL},
        {"height: [0.2]}]\ngravity: [2, -9]", NULL},
        {"height: [0.2]}]\ngravity: [0, 0]", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text notes = {0};
        scene_destroy(resolve_text(
            &notes,
            FLAT "fluid: [box: {min: [0, 0], max: [1, 0.4]}]\nsolids:\n"
                 "- {name: wall, box: {min: [0.5, 0], max: [0.52, 0.5]}}\n"
                 "- {name: crate, box: {min: [0.8, 0], max: [0.9, 0.1]}, density: 2000}\n"
                 "probes: [{name: P, %s",
            cases[i][0]));
        if (cases[i][1])
            assert_contains(notes.data, cases[i][1]);
        else if (notes.length > 0)
            fail_msg("%s", notes.data);
        text_free(&notes);
    }
}

static void set(spume_scene *description, const char *key, const char *value) {
    spume_error error;
    if (spume_scene_set(description, key, value, &error))
        fail_msg("%s", error.message);
}

static uint32_t fingerprint_of(const spume_scene *description) {
    Scene *scene = resolve_description(description, NULL);
    uint32_t fingerprint = scene->fingerprint;
    scene_destroy(scene);
    return fingerprint;
}

static void builds_a_scene_from_calls(void **state) {
    (void)state;
    spume_scene *description = NULL;
    assert_int_equal(spume_scene_parse("", "calls", &description, NULL), SPUME_OK);
    set(description, "particles", "1000");
    set(description, "spacing", "0.05");
    set(description, "tank.min", "[0, 0, 0]");
    spume_scene_set_numbers(description, "tank.max", (double[]){2, 1, 1.0 / 3}, 3, NULL);
    set(description, "solids.+", "{name: first, " BALL "}");
    set(description, "solids.+.sphere", "{center: [1, 0.5, 0.1], radius: 0.1}");
    set(description, "solids.1.density", "700");
    set(description, "solids.0", NULL);
    uint32_t before = fingerprint_of(description);

    spume_error error;
    assert_int_equal(spume_scene_set(description, "probes.3.name", "a", &error), SPUME_ERROR_INPUT);
    assert_contains(error.message, "calls: --set probes.3.name: probes has 0 items");
    assert_int_equal(spume_scene_set(description, "gravity", "[0,", &error), SPUME_ERROR_INPUT);
    Scene *scene = resolve_description(description, NULL);
    assert_true(scene->fingerprint == before && scene->spacing == 0.05);
    assert_true(scene->tank.shape.half.z == 1.0 / 6 && scene->solids[0].density == 700);
    scene_destroy(scene);

    set(description, "solver.metod", "dfsph");
    assert_int_equal(scene_resolve(description, NULL, NULL, &scene, &error), SPUME_ERROR_INPUT);
    assert_string_equal(error.message, "calls: --set solver.metod: unknown key 'metod' in solver; "
                                       "did you mean 'method'?");
    spume_scene_destroy(description);
}

static uint32_t fingerprint_of_text(const char *text) {
    Scene *scene = resolve_text(NULL, "%s", text);
    uint32_t fingerprint = scene->fingerprint;
    scene_destroy(scene);
    return fingerprint;
}

static void fingerprints_meaning_and_not_spelling(void **state) {
    (void)state;
    uint32_t plain = fingerprint_of_text(BASE "solids: [{" BALL "}]");
    static const char *const same[] = {
        "\xEF\xBB\xBF---\r\nsolids:\r\n- " BALL "\r\nparticles: 9\r\n" TANK "---\r\n",
        "{\"spacing\": 0.1,\n\t\"tank\": {\"max\": [16e-1, 0.60, 0.8], \"min\": [-0.0, 0, 0]},"
        "solids: [{" BALL "}]}",
        BASE "solids: [{<<: {" BALL "}, color: [1, 1, 1]}]\nmaterial: {opacity: 1}\nfluid:\n"
             "duration: 9\noutput: {fps: 1}\ncamera: {fov: 30}\nversion: 1",
    };
    for (size_t i = 0; i < COUNT_OF(same); i++)
        assert_int_equal(fingerprint_of_text(same[i]), plain);
    assert_int_not_equal(fingerprint_of_text(BASE "fluid: [{" BALL "}]"), plain);
    assert_int_not_equal(fingerprint_of_text(BASE "solids: [{" BALL ", density: 1}]"), plain);
    /* Checkpoints in users' hands hold such values. */
    assert_int_equal(fingerprint_of_text(every_key), 0xf30d19a9);
}

static void saves_with_valid_paths(void **state) {
    (void)state;
    assert_true(system_make_folder("a"));
    write_text("a/roll.csv", "time,x\n0,0\n1,0.1\n");
    write_text("a/pool.yaml", every_key);
    spume_scene *first = NULL, *second = NULL;
    assert_int_equal(spume_scene_open("a/pool.yaml", &first, NULL), SPUME_OK);
    set(first, "tank.motion.table", "roll.csv");
    assert_int_equal(spume_scene_save(first, "moved.yaml", NULL), SPUME_OK);
    assert_int_equal(spume_scene_open("moved.yaml", &second, NULL), SPUME_OK);
    uint32_t before = fingerprint_of(first);
    assert_int_equal(fingerprint_of(second), before);
    write_text("a/roll.csv", "time,x\n0,0\n1,0.2\n");
    assert_int_not_equal(fingerprint_of(second), before);
    spume_scene_destroy(first);
    spume_scene_destroy(second);
}

static void opens_every_builtin_without_a_warning(void **state) {
    (void)state;
    spume_scene *description = NULL;
    for (size_t i = 0; spume_builtin_name(i); i++) {
        Text notes = {0};
        assert_int_equal(spume_scene_open(spume_builtin_name(i), &description, NULL), SPUME_OK);
        scene_destroy(resolve_description(description, &notes));
        if (notes.length)
            fail_msg("%s", notes.data);
        spume_scene_destroy(description);
    }
    spume_error error;
    assert_int_equal(spume_scene_open("dambreak", &description, &error), SPUME_ERROR_INPUT);
    assert_contains(error.message, "did you mean 'dam_break'?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_key),
        cmocka_unit_test(reads_2d_angles_as_drawn),
        cmocka_unit_test(explains_bad_scenes),
        cmocka_unit_test(refuses_what_is_past_a_limit),
        cmocka_unit_test(warns_of_what_has_no_effect),
        cmocka_unit_test(refuses_a_buried_body),
        cmocka_unit_test(takes_a_body_that_can_get_free),
        cmocka_unit_test(a_change_may_use_the_place_that_a_body_has_left),
        cmocka_unit_test(names_a_probe_that_cannot_measure),
        cmocka_unit_test(builds_a_scene_from_calls),
        cmocka_unit_test(fingerprints_meaning_and_not_spelling),
        cmocka_unit_test(saves_with_valid_paths),
        cmocka_unit_test(opens_every_builtin_without_a_warning),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
