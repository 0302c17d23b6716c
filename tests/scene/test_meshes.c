/* Mesh files as solids and fluid, against the shapes that they depict. */
#include "meshes.h"
#include "scenes.h"

#include "base/file.h"
#include "bodies/bodies.h"
#include "seed/sampling.h"

#define SPACING 0.04
#define TANK "spacing: 0.04\ntank: {min: [0, -0.32, 0], max: [0.64, 0.32, 0.8]}\n"
#define FULL TANK "fluid: [box: {min: [0, -1, 0], max: [1, 1, 0.64]}]\n"
#define FLAT "dimensions: 2\nspacing: 0.04\ntank: {min: [0, 0], max: [0.64, 0.8]}\n"
#define CENTER vec(0.33, 0.01, 0.29)
#define HALF 0.15
#define BOX "box: {min: [0.18, -0.14, 0.14], max: [0.48, 0.16, 0.44]}"

static Mesh cube_of(int cuts) {
    Mesh mesh = {0};
    add_cube(&mesh, CENTER, HALF, cuts, false);
    return mesh;
}

/* These three free what they are given. */
static void save(Mesh *mesh) {
    write_text_stl("mesh.stl", mesh);
    mesh_free(mesh);
}

static Sample counts_of(Scene *scene) {
    Sample sample;
    assert_int_equal(sample_fluid(scene, INFINITY, true, &sample, NULL), SPUME_OK);
    scene_destroy(scene);
    return sample;
}

static void assert_told(Text *notes, const char *part) {
    assert_contains(notes->data, part);
    text_free(notes);
}

static double distance_to(const Scene *scene, Vec point) {
    const Shape *shape = &scene->solids[0].shape;
    return shape_distance(shape, scene->dimensions, pose_undo(shape->pose, point));
}

static void assert_is_the_box(const char *keys, const char *note) {
    Text notes = {0};
    Scene *scene = resolve_text(&notes, FULL "solids: [mesh: {%s}]", keys);
    Scene *box = resolve_text(NULL, FULL "solids: [" BOX "]");
    for (int i = 0; i < 2000; i++) {
        Vec point = vec_add_scaled(CENTER, vec(sin(i), sin(1.7 * i), sin(2.3 * i)), 0.25);
        assert_near(distance_to(scene, point), distance_to(box, point), 0.25 * SPACING);
    }
    assert_null(strstr(notes.data, "thickened"));
    assert_told(&notes, note ? note : "bounds [0.18, -0.14, 0.14] to [0.48, 0.16, 0.44] m");
    scene->solver.scheme = box->solver.scheme = SCHEME_FAST; /* whose sites keep off the edges */
    assert_int_equal(counts_of(scene).left_out, counts_of(box).left_out);
}

static void reads_every_format_as_the_same_cube(void **state) {
    (void)state;
    Mesh cube = cube_of(1);
    write_text_stl("text.stl", &cube);
    write_binary_stl("MM.STL", &cube, 1000);
    write_ply("text.ply", &cube, false);
    write_ply("binary.ply", &cube, true);
    write_gltf("cube.gltf", &cube);
    mesh_add_vertex(&cube, vec(50, 50, 50));
    write_quad_obj("quads.obj", &cube);
    static const char *const keys[] = {"file: text.stl",  "file: MM.STL, scale: 0.001",
                                       "file: text.ply",  "file: binary.ply",
                                       "file: quads.obj", "file: cube.gltf"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_is_the_box(keys[i], NULL);
    mesh_free(&cube);
}

static void repairs_flips_holes_and_litter(void **state) {
    (void)state;
    for (size_t every = 1; every <= 2; every++) {
        Mesh cube = cube_of(1);
        for (size_t t = 0; t < 12; t += every)
            flip_triangle(&cube, t);
        uint32_t far = mesh_add_vertex(&cube, vec(9, 9, 9));
        mesh_add_triangle(&cube, 0, far, far);
        mesh_add_triangle(&cube, 0, 1, 2);
        save(&cube);
        assert_is_the_box("file: mesh.stl", NULL);
    }
    Mesh cube = cube_of(3);
    cube.triangles.count -= 2;
    memcpy(cube.triangles.indices + 24, cube.triangles.indices, sizeof(uint32_t[3]));
    save(&cube);
    assert_is_the_box("file: mesh.stl", "2 holes, now filled");
}

static void joins_overlapping_parts_and_keeps_cavities(void **state) {
    (void)state;
    Mesh mesh = cube_of(1);
    add_cube(&mesh, vec_add(CENTER, vec(0.1, 0.1, 0.1)), HALF, 1, false);
    save(&mesh);
    Scene *scene = resolve_text(NULL, TANK "solids: [mesh: {file: mesh.stl}]");
    assert_true(distance_to(scene, vec_add(CENTER, vec(0.05, 0.05, 0.05))) < -0.08);
    scene_destroy(scene);
    mesh = cube_of(1);
    add_cube(&mesh, CENTER, -0.1, 1, false);
    save(&mesh);
    scene = resolve_text(NULL, TANK "solids: [mesh: {file: mesh.stl}]");
    assert_near(distance_to(scene, CENTER), 0.1, 0.01);
    assert_true(distance_to(scene, vec_add(CENTER, vec(0.125, 0, 0))) < 0);
    scene_destroy(scene);
}

/* Every ray from the middle that does not go up passes through nearly a spacing of solid. */
static void assert_holds_water(const char *note) {
    Text notes = {0};
    Scene *scene = resolve_text(&notes, TANK "solids: [mesh: {file: mesh.stl}]");
    assert_true(distance_to(scene, CENTER) > 0.1);
    for (int i = 0; i < 500; i++) {
        Vec way = vec_unit(vec(sin(i), sin(1.7 * i), -fabs(sin(2.3 * i)) - 1e-3));
        double inside = 0;
        for (int step = 0; step < 320; step++)
            inside += distance_to(scene, vec_add_scaled(CENTER, way, 0.001 * step)) < 0 ? 0.001 : 0;
        assert_near(inside, 1.4 * SPACING, 0.65 * SPACING);
    }
    assert_told(&notes, note);
    scene_destroy(scene);
}

static void thickens_sheets_and_thin_walls(void **state) {
    (void)state;
    for (int round = 0; round < 2; round++) {
        Mesh cup = {0};
        add_cube(&cup, CENTER, HALF, 8, round);
        cup.triangles.count -= 2 * 8 * 8;
        save(&cup);
        assert_holds_water("is an open sheet, so it is thickened to 0.04 m");
        add_cube(&cup, CENTER, HALF, 8, round);
        add_cube(&cup, CENTER, -(HALF - SPACING / 4), 8, round);
        save(&cup);
        assert_holds_water("which are thickened to 0.04 m");
    }
}

static void fills_a_mesh_with_fluid(void **state) {
    (void)state;
    Mesh ball = {0};
    add_cube(&ball, CENTER, 0.25, 12, true);
    save(&ball);
    double cells = 4 * PI / 3 * pow(0.25 / SPACING, 3);
    assert_near((double)counts_of(resolve_text(NULL, TANK "fluid: [mesh: {file: mesh.stl}]")).count,
                cells, 0.03 * cells);
}

static void turns_a_profile_into_a_cup(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        Scene *scene = resolve_text(NULL,
                                    "%ssolids: [lathe: {profile: [[0, 0], [0.3, 0], [0.3, 0.4],"
                                    "[0.2, 0.4], [0.2, 0.1], [0, 0.1]]}]",
                                    flat ? FLAT : TANK);
        assert_near(distance_to(scene, vec(0.16, 0, 0.3)), 0.04, 1e-3);
        assert_near(distance_to(scene, vec(-0.22, 0, 0.3)), -0.02, 1e-3);
        assert_near(distance_to(scene, vec(0, 0, 0.08)), -0.02, 1e-3);
        scene_destroy(scene);
    }
}

static void takes_the_section_in_2d(void **state) {
    (void)state;
    Mesh mesh = {0};
    add_cube(&mesh, vec(0.3, 0.12, 0.3), 0.2, 24, true);
    save(&mesh);
    Scene *scene = resolve_text(NULL, FLAT "solids: [mesh: {file: mesh.stl}]");
    assert_near(distance_to(scene, vec(0.3, 0, 0.5)), 0.04, 0.001);
    assert_near(distance_to(scene, vec(0.2, 0, 0.3)), -0.06, 0.001);
    Mesh drawn = {.triangles = scene->solids[0].shape.surface};
    double area = 0;
    for (size_t t = 0; t < drawn.triangles.count; t++)
        area -= mesh_area_vector(&drawn, t).y;
    assert_near(area, PI * 0.16 * 0.16, 0.001);
    scene_destroy(scene);
    add_cube(&mesh, vec(0.3, 1, 0.3), 0.2, 1, false);
    save(&mesh);
    assert_contains(refusal_of(FLAT "solids: [mesh: {file: mesh.stl}]").message,
                    "its y goes from 0.8 to 1.2 m");
}

static void falls_and_rests_as_the_box_does(void **state) {
    (void)state;
    Mesh cube = cube_of(1);
    save(&cube);
    Scene *scene = resolve_text(NULL, TANK "solids: [{mesh: {file: mesh.stl}, density: 1000}]");
    Bodies *bodies = NULL;
    assert_int_equal(bodies_create(scene, 0, &bodies, NULL), SPUME_OK);
    Mobility mobility = bodies_mobility(bodies, 1);
    assert_near(1 / mobility.inverse_mass, 27, 0.01 * 27);
    assert_near(1 / mobility.inverse_inertia[1].y, 27 * 0.09 / 6, 0.02 * 27 * 0.09 / 6);
    assert_near(mobility.area, 0.54, 0.03 * 0.54);
    for (int step = 0; step < 1000; step++) {
        bodies_kick(bodies, scene->gravity, NULL, 1e-3);
        bodies_plan(bodies, step * 1e-3, 1e-3);
        bodies_move(bodies, step * 1e-3, 1e-3);
    }
    Vec rest = vec(CENTER.x, CENTER.y, HALF);
    assert_near(vec_length(vec_sub(bodies_state(bodies, 1)->pose.position, rest)), 0, 0.001);
    bodies_destroy(bodies);
    scene_destroy(scene);
}

static void remarks_on_size_and_place(void **state) {
    (void)state;
    Text notes = {0};
    Mesh cube = cube_of(1);
    write_binary_stl("mm.stl", &cube, 1000);
    save(&cube);
    scene_destroy(resolve_text(&notes, TANK "solids: [mesh: {file: mm.stl}]"));
    assert_contains(notes.data, "misses the tank");
    assert_told(&notes, "looks like millimetres");
    Scene *scene = resolve_text(
        NULL, TANK "solids: [{mesh: {file: mesh.stl, scale: 100}, position: [-33, 0, -43.8]}]");
    assert_near(distance_to(scene, vec(0.3, 0, 0.25)), 0.05, 1e-4);
    assert_near(distance_to(scene, vec(0.3, 0, 0.15)), -0.05, 1e-4);
    scene_destroy(scene);
}

static void count_call(void *calls, const char *task, double fraction) {
    assert_string_equal(task, "baking mesh.stl");
    *(int *)calls += fraction == 1;
}

static void bakes_again_only_for_a_new_spacing(void **state) {
    (void)state;
    Mesh cube = cube_of(1);
    save(&cube);
    int bakes = 0;
    Listener listener = {.progress = count_call, .user = &bakes};
    spume_scene *description = NULL;
    Scene *scenes[4] = {NULL};
    spume_scene_parse(TANK "solids: [mesh: {file: mesh.stl}]", NULL, &description, NULL);
    for (int i = 1; i < 4; i++) {
        spume_scene_set(description, i < 3 ? "duration" : "spacing", i < 2 ? "1" : "0.05", NULL);
        assert_int_equal(scene_resolve(description, scenes[i - 1], &listener, &scenes[i], NULL), 0);
        assert_int_equal(bakes, i < 3 ? 1 : 2);
        assert_near(distance_to(scenes[i], vec(0.33, 0, 0.5)), 0.06, 1e-5);
    }
    for (int i = 1; i < 4; i++)
        scene_destroy(scenes[i]);
    spume_scene_destroy(description);
}

static void refuses_missing_empty_and_truncated_files(void **state) {
    (void)state;
    static const char *const files[] = {"text.stl", "MM.STL", "text.ply", "binary.ply",
                                        "cube.gltf"};
    assert_contains(refusal_of(TANK "solids: [mesh: {file: none.stl}]").message,
                    "pool.yaml:3:23: none.stl: cannot open");
    write_text("points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n");
    assert_contains(refusal_of(TANK "solids: [mesh: {file: points.obj}]").message, "empty");
    write_text("nan.obj", "v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_contains(refusal_of(TANK "solids: [mesh: {file: nan.obj}]").message, "not a finite");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *bytes = NULL;
        size_t size = 0;
        assert_int_equal(file_read(files[i], 1 << 20, &bytes, &size, NULL), SPUME_OK);
        for (size_t kept = 0; kept + 8 < size; kept += 7) {
            write_bytes(files[i], bytes, kept);
            spume_error error = refusal_of(TANK "solids: [mesh: {file: %s}]", files[i]);
            assert_contains(error.message, files[i]);
            assert_contains(error.message, kept ? "truncated" : "empty");
        }
        free(bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_format_as_the_same_cube),
        cmocka_unit_test(refuses_missing_empty_and_truncated_files),
        cmocka_unit_test(repairs_flips_holes_and_litter),
        cmocka_unit_test(joins_overlapping_parts_and_keeps_cavities),
        cmocka_unit_test(thickens_sheets_and_thin_walls),
        cmocka_unit_test(fills_a_mesh_with_fluid),
        cmocka_unit_test(turns_a_profile_into_a_cup),
        cmocka_unit_test(takes_the_section_in_2d),
        cmocka_unit_test(falls_and_rests_as_the_box_does),
        cmocka_unit_test(remarks_on_size_and_place),
        cmocka_unit_test(bakes_again_only_for_a_new_spacing),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
