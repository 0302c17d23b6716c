/* Closed triangle surfaces for the simple shapes. In 2D they are flat, and face -y. */
#include "scene/shape.h"

#include <stdlib.h>

enum { SEGMENTS = 48, SPHERE_RINGS = SEGMENTS / 2 - 1 };

static bool reserve(Triangles *surface, size_t vertices, size_t triangles) {
    surface->vertices = malloc(3 * vertices * sizeof *surface->vertices);
    surface->indices = malloc(3 * triangles * sizeof *surface->indices);
    return surface->vertices && surface->indices;
}

static uint32_t add_vertex(Triangles *surface, Vec point) {
    for (int axis = 0; axis < 3; axis++)
        surface->vertices[3 * surface->vertex_count + axis] = (float)point.at[axis];
    return (uint32_t)surface->vertex_count++;
}

static void add_triangle(Triangles *surface, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *corners = surface->indices + 3 * surface->count++;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

static void add_quad(Triangles *surface, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    add_triangle(surface, a, b, c);
    add_triangle(surface, a, c, d);
}

static bool make_box(Triangles *surface, Vec half, int dimensions) {
    static const uint32_t faces[6][4] = {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 2, 6, 4},
                                         {1, 5, 7, 3}, {0, 4, 5, 1}, {2, 3, 7, 6}};
    if (!reserve(surface, 8, 12))
        return false;
    for (int i = 0; i < 1 << dimensions; i++)
        add_vertex(surface, vec(i & 1 ? half.x : -half.x, i & 4 ? half.y : -half.y,
                                i & 2 ? half.z : -half.z));
    for (int i = 0; i < (dimensions == 3 ? 6 : 1); i++)
        add_quad(surface, faces[i][0], faces[i][1], faces[i][2], faces[i][3]);
    return true;
}

static bool make_disc(Triangles *surface, double radius) {
    if (!reserve(surface, SEGMENTS + 1, SEGMENTS))
        return false;
    for (uint32_t i = 0; i < SEGMENTS; i++) {
        double angle = 2 * PI * i / SEGMENTS;
        add_vertex(surface, vec(radius * cos(angle), 0, radius * sin(angle)));
        add_triangle(surface, SEGMENTS, i, (i + 1) % SEGMENTS);
    }
    add_vertex(surface, vec(0, 0, 0));
    return true;
}

/* Turns a profile, given from the bottom up as (radius, 0, z), about z, and closes it at -top and
 * top. */
static bool make_turned(Triangles *surface, const Vec *profile, uint32_t rings, double top) {
    if (!reserve(surface, (size_t)rings * SEGMENTS + 2, 2 * (size_t)rings * SEGMENTS))
        return false;
    for (uint32_t i = 0; i < rings * SEGMENTS; i++) {
        Vec ring = profile[i / SEGMENTS];
        double angle = 2 * PI * (i % SEGMENTS) / SEGMENTS;
        add_vertex(surface, vec(ring.x * cos(angle), ring.x * sin(angle), ring.z));
    }
    uint32_t south = add_vertex(surface, vec(0, 0, -top));
    uint32_t north = add_vertex(surface, vec(0, 0, top));
    for (uint32_t i = 0; i < SEGMENTS; i++) {
        uint32_t a = i, b = (i + 1) % SEGMENTS;
        add_triangle(surface, south, b, a);
        for (uint32_t ring = 1; ring < rings; ring++, a += SEGMENTS, b += SEGMENTS)
            add_quad(surface, a, b, b + SEGMENTS, a + SEGMENTS);
        add_triangle(surface, north, a, b);
    }
    return true;
}

static bool make_sphere(Triangles *surface, double radius) {
    Vec profile[SPHERE_RINGS];
    for (int i = 0; i < SPHERE_RINGS; i++) {
        double angle = PI * (i + 1) / (SPHERE_RINGS + 1);
        profile[i] = vec(radius * sin(angle), 0, -radius * cos(angle));
    }
    return make_turned(surface, profile, SPHERE_RINGS, radius);
}

bool shape_triangulate(Shape *shape, int dimensions) {
    Triangles *surface = &shape->surface;
    Vec half = shape->half;
    shape_free(shape);
    if (shape->kind == SHAPE_BOX)
        return make_box(surface, half, dimensions);
    if (shape->kind == SHAPE_SPHERE)
        return dimensions == 3 ? make_sphere(surface, half.x) : make_disc(surface, half.x);
    return make_turned(surface, (Vec[]){vec(half.x, 0, -half.z), vec(half.x, 0, half.z)}, 2,
                       half.z);
}
