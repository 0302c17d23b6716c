/* Closed triangle surfaces for the simple shapes. In 2D they are flat, and face -y. */
#include "geometry/mesh.h"

enum { SEGMENTS = 48, SPHERE_RINGS = SEGMENTS / 2 - 1 };

static void add_face(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    mesh_add_triangle(mesh, a, b, c);
    mesh_add_triangle(mesh, a, c, d);
}

static void make_box(Mesh *mesh, Vec half, int dimensions) {
    static const uint32_t faces[6][4] = {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 2, 6, 4},
                                         {1, 5, 7, 3}, {0, 4, 5, 1}, {2, 3, 7, 6}};
    for (int i = 0; i < 1 << dimensions; i++)
        mesh_add_vertex(mesh, vec(i & 1 ? half.x : -half.x, i & 4 ? half.y : -half.y,
                                  i & 2 ? half.z : -half.z));
    for (int i = 0; i < (dimensions == 3 ? 6 : 1); i++)
        add_face(mesh, faces[i][0], faces[i][1], faces[i][2], faces[i][3]);
}

static void make_disc(Mesh *mesh, double radius) {
    for (uint32_t i = 0; i < SEGMENTS; i++) {
        double angle = 2 * PI * i / SEGMENTS;
        mesh_add_vertex(mesh, vec(radius * cos(angle), 0, radius * sin(angle)));
        mesh_add_triangle(mesh, SEGMENTS, i, (i + 1) % SEGMENTS);
    }
    mesh_add_vertex(mesh, vec(0, 0, 0));
}

/* Turns a profile, given from the bottom up as (radius, 0, z), about z, and closes it at -top and
 * top. */
static void make_turned(Mesh *mesh, const Vec *profile, uint32_t rings, double top) {
    for (uint32_t i = 0; i < rings * SEGMENTS; i++) {
        Vec ring = profile[i / SEGMENTS];
        double angle = 2 * PI * (i % SEGMENTS) / SEGMENTS;
        mesh_add_vertex(mesh, vec(ring.x * cos(angle), ring.x * sin(angle), ring.z));
    }
    uint32_t south = mesh_add_vertex(mesh, vec(0, 0, -top));
    uint32_t north = mesh_add_vertex(mesh, vec(0, 0, top));
    for (uint32_t i = 0; i < SEGMENTS; i++) {
        uint32_t a = i, b = (i + 1) % SEGMENTS;
        mesh_add_triangle(mesh, south, b, a);
        for (uint32_t ring = 1; ring < rings; ring++, a += SEGMENTS, b += SEGMENTS)
            add_face(mesh, a, b, b + SEGMENTS, a + SEGMENTS);
        mesh_add_triangle(mesh, north, a, b);
    }
}

static void make_sphere(Mesh *mesh, double radius) {
    Vec profile[SPHERE_RINGS];
    for (int i = 0; i < SPHERE_RINGS; i++) {
        double angle = PI * (i + 1) / (SPHERE_RINGS + 1);
        profile[i] = vec(radius * sin(angle), 0, -radius * cos(angle));
    }
    make_turned(mesh, profile, SPHERE_RINGS, radius);
}

bool shape_triangulate(Shape *shape, int dimensions) {
    Mesh mesh = {0};
    Vec half = shape->half;
    if (shape->kind == SHAPE_BOX)
        make_box(&mesh, half, dimensions);
    else if (shape->kind == SHAPE_CYLINDER)
        make_turned(&mesh, (Vec[]){vec(half.x, 0, -half.z), vec(half.x, 0, half.z)}, 2, half.z);
    else if (dimensions == 3)
        make_sphere(&mesh, half.x);
    else
        make_disc(&mesh, half.x);
    shape_free(shape);
    shape->surface = mesh.triangles;
    return !mesh.failed;
}
