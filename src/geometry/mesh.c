#include "geometry/mesh.h"

#include <stdlib.h>

/* Room for one more item of three four-byte numbers. */
static void *with_room(Mesh *mesh, void *items, size_t count, size_t *capacity) {
    if (count < *capacity || mesh->failed)
        return items;
    *capacity = count + count / 2 + 64;
    void *grown = realloc(items, *capacity * 3 * sizeof(uint32_t));
    mesh->failed = !grown;
    return grown ? grown : items;
}

uint32_t mesh_add_vertex(Mesh *mesh, Vec point) {
    Triangles *all = &mesh->triangles;
    all->vertices = with_room(mesh, all->vertices, all->vertex_count, &mesh->vertex_capacity);
    if (mesh->failed)
        return 0;
    for (int axis = 0; axis < 3; axis++)
        all->vertices[3 * all->vertex_count + axis] = (float)point.at[axis];
    return (uint32_t)all->vertex_count++;
}

void mesh_add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    Triangles *all = &mesh->triangles;
    all->indices = with_room(mesh, all->indices, all->count, &mesh->capacity);
    if (mesh->failed)
        return;
    uint32_t *corners = all->indices + 3 * all->count++;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

void mesh_add_quad(Mesh *mesh, Vec a, Vec b, Vec c, Vec d) {
    uint32_t first = mesh_add_vertex(mesh, a);
    mesh_add_vertex(mesh, b);
    mesh_add_vertex(mesh, c);
    mesh_add_vertex(mesh, d);
    mesh_add_triangle(mesh, first, first + 1, first + 2);
    mesh_add_triangle(mesh, first, first + 2, first + 3);
}

static Vec turned(Vec point, int segment, int segments) {
    double angle = 2 * PI * (segment % segments) / segments;
    return vec(point.x * cos(angle), point.x * sin(angle), point.z);
}

void mesh_add_turned(Mesh *mesh, const Vec *outline, size_t count) {
    const int segments = 96;
    for (size_t i = 0; i < count; i++) {
        Vec a = outline[i], b = outline[(i + 1) % count];
        for (int k = 0; k < segments; k++)
            mesh_add_quad(mesh, turned(a, k, segments), turned(a, k + 1, segments),
                          turned(b, k + 1, segments), turned(b, k, segments));
    }
}

Bounds mesh_bounds(const Mesh *mesh) {
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < 3 * mesh->triangles.count; i++)
        bounds = bounds_with(bounds, mesh_corner(mesh, i));
    return bounds;
}

void mesh_free(Mesh *mesh) {
    free(mesh->triangles.vertices);
    free(mesh->triangles.indices);
    free(mesh->pieces);
    *mesh = (Mesh){0};
}
