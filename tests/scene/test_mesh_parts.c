/* Meshes of several parts that touch, overlap or nest, with faces that point either way. */
#include "mesh_checks.h"
#include "meshes.h"

#include "bodies/bodies.h"

/* A cube from its lowest corner, in spacings. With a negative side, it is inside out. */
static void add_part(Mesh *mesh, Vec corner, double side, int cuts) {
    Vec center = vec_add_scaled(corner, vec(1, 1, 1), fabs(side) / 2);
    add_cube(mesh, vec_scale(center, 0.04), 0.02 * side, cuts, false);
}

/* Writes the mesh as parts.stl, and frees it. */
static const char *saved(Mesh *mesh) {
    write_text_stl("parts.stl", mesh);
    mesh_free(mesh);
    return "parts.stl";
}

/* 27 cubes of 3 spacings, so that no particle lies on a face. The middle one comes last. */
static Mesh stack_of_cubes(bool with_middle, bool same_cuts) {
    Mesh mesh = {0};
    for (int i = 0; i < 26 + with_middle; i++) {
        int place = (i + 14) % 27, row = place / 3 % 3, layer = place / 9;
        add_part(&mesh, vec(3 * (place % 3), 3 * row, 3 * layer), 3, same_cuts ? 1 : 1 + i % 3);
    }
    return mesh;
}

static void joins_parts_that_touch(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        Mesh mesh = stack_of_cubes(i % 2, i / 2);
        assert_int_equal(particles_in(saved(&mesh)), i % 2 ? 729 : 702);
    }
}

static void joins_a_part_that_is_inside_out(void **state) {
    (void)state;
    static const struct {
        double x, y, z, side;
        size_t particles;
    } parts[] = {{4, 0, 0, -8, 768},
                 {4, 2, 2, -6, 512 + 72},
                 {3, 3, 3, -9, 512 + 729 - 125},
                 {8, 0, 0, -8, 1024},
                 {10, 0, 0, -4, 512 + 64}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Mesh mesh = {0};
        add_part(&mesh, vec(0, 0, 0), 8, 1);
        add_part(&mesh, vec(parts[i].x, parts[i].y, parts[i].z), parts[i].side, 1);
        assert_int_equal(particles_in(saved(&mesh)), parts[i].particles);
    }
}

/* The part lies within the bounds of a ball, and pokes out of it. */
static void joins_a_part_that_only_seems_a_cavity(void **state) {
    (void)state;
    size_t particles[2];
    for (int i = 0; i < 2; i++) {
        Mesh mesh = {0};
        add_cube(&mesh, vec(0, 0, 0), 0.32, 4, true);
        add_part(&mesh, vec(0, 0, 0), i ? -6 : 6, 1);
        particles[i] = particles_in(saved(&mesh));
    }
    assert_int_equal(particles[1], particles[0]);
}

static void keeps_a_cavity_whatever_lies_in_it(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        Mesh mesh = {0};
        double shell = i % 2 ? 1 : -1, island = i / 2 ? 1 : -1;
        add_part(&mesh, vec(0, 0, 0), 12 * shell, 1);
        add_part(&mesh, vec(2, 2, 2), -8 * shell, 1);
        add_part(&mesh, vec(4, 4, 4), 3 * island, 1);
        assert_int_equal(particles_in(saved(&mesh)), 1728 - 512 + 27);
    }
}

/* Gives each quad a back, cut along the same diagonal or the other. */
static void add_backs(Mesh *mesh, uint32_t turn) {
    for (uint32_t quad = 0, count = (uint32_t)mesh->triangles.count / 2; quad < count; quad++) {
        Vec corners[4];
        for (uint32_t k = 0; k < 4; k++)
            corners[k] = mesh_vertex(mesh, 4 * quad + (4 + turn - k) % 4);
        mesh_add_quad(mesh, corners[0], corners[1], corners[2], corners[3]);
    }
}

static void fills_a_surface_whose_faces_come_twice(void **state) {
    (void)state;
    for (uint32_t turn = 0; turn < 2; turn++) {
        Mesh mesh = {0};
        add_part(&mesh, vec(0, 0, 0), 5, 2);
        add_backs(&mesh, turn);
        assert_int_equal(particles_in(saved(&mesh)), 125);
        mesh = stack_of_cubes(true, true);
        add_backs(&mesh, turn);
        assert_int_equal(particles_in(saved(&mesh)), 729);
        add_part(&mesh, vec(0, 0, 0), 5, 1);
        mesh.triangles.count -= 2;
        mesh.triangles.vertex_count -= 4;
        add_backs(&mesh, turn);
        write_quad_obj("cup.obj", &mesh);
        mesh_free(&mesh);
        assert_int_equal(particles_in("cup.obj"), 125);
    }
}

static double distance_to(const Scene *scene, Vec spacings) {
    const Shape *shape = &scene->solids[0].shape;
    Vec local = pose_undo(shape->pose, vec_scale(spacings, 0.04));
    return shape_distance(shape, scene->dimensions, local) / 0.04;
}

static void takes_no_buried_face_for_a_surface(void **state) {
    (void)state;
    Mesh mesh = stack_of_cubes(true, false);
    Scene *scene =
        resolve_text(NULL, MESH_TANK "solids: [{mesh: {file: %s}, density: 1000}]", saved(&mesh));
    assert_near(distance_to(scene, vec(3, 4.5, 4.5)), -3, 0.1);
    assert_near(distance_to(scene, vec(3, 6, 1)), -1, 0.1);
    assert_near(distance_to(scene, vec(3, 6, -1)), 1, 1e-4);
    Bodies *bodies = NULL;
    assert_int_equal(bodies_create(scene, 0, &bodies, NULL), SPUME_OK);
    assert_near(1 / bodies_mobility(bodies, 1).inverse_mass, 46.656, 0.01 * 46.656);
    bodies_destroy(bodies);
    scene_destroy(scene);
}

static void joins_parts_in_a_section(void **state) {
    (void)state;
    Mesh mesh = {0};
    add_part(&mesh, vec(0, -3, 0), 8, 1);
    add_part(&mesh, vec(4, -2, 1), -6, 1);
    Scene *scene = resolve_text(NULL,
                                "dimensions: 2\nspacing: 0.04\ntank: {min: [-1, -1], max: [1, 1]}\n"
                                "solids: [mesh: {file: %s}]",
                                saved(&mesh));
    assert_near(distance_to(scene, vec(8, 0, 4)), -2, 0.1);
    assert_near(distance_to(scene, vec(6, 0, 6)), -2, 0.1);
    scene_destroy(scene);
}

static void joins_parts_that_the_tank_crops(void **state) {
    (void)state;
    Mesh mesh = {0};
    add_part(&mesh, vec(-400, -400, -800), 800, 1);
    add_part(&mesh, vec(-300, -300, -599), -600, 1);
    Scene *scene = resolve_text(NULL,
                                "spacing: 0.04\ntank: {min: [0, 0, -0.4], max: [0.4, 0.4, 0.4]}\n"
                                "solids: [mesh: {file: %s}]",
                                saved(&mesh));
    assert_true(distance_to(scene, vec(5, 5, -5)) < -3);
    assert_near(distance_to(scene, vec(5, 5, 3)), 2, 1e-3);
    scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joins_parts_that_touch),
        cmocka_unit_test(joins_a_part_that_is_inside_out),
        cmocka_unit_test(joins_a_part_that_only_seems_a_cavity),
        cmocka_unit_test(keeps_a_cavity_whatever_lies_in_it),
        cmocka_unit_test(fills_a_surface_whose_faces_come_twice),
        cmocka_unit_test(takes_no_buried_face_for_a_surface),
        cmocka_unit_test(joins_parts_in_a_section),
        cmocka_unit_test(joins_parts_that_the_tank_crops),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
