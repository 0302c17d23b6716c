#include "surface/remesh.h"

#include "geometry/numbering.h"

#include <stdlib.h>

/* The key's number; UINT32_MAX, with `failed` set, if memory runs out. */
static uint32_t number_of(Numbering *numbering, uint32_t a, uint32_t b, uint32_t c, bool *failed) {
    if (numbering->count == numbering->capacity)
        *failed |= !numbering_reserve(numbering, 2 * numbering->capacity + 64);
    return *failed ? UINT32_MAX : numbering_get(numbering, a, b, c);
}

typedef struct Refining {
    Mesh *mesh;
    Numbering middles; /* of the edges that have been halved */
    size_t first_middle, most;
    double longest;
} Refining;

static void bisect(Refining *refining, uint32_t a, uint32_t b, uint32_t c) {
    Mesh *mesh = refining->mesh;
    if (mesh->failed || mesh->triangles.count > refining->most)
        return;
    uint32_t corners[] = {a, b, c, a, b};
    Vec lengths;
    for (int k = 0; k < 3; k++)
        lengths.at[k] =
            vec_length(vec_sub(mesh_vertex(mesh, corners[k]), mesh_vertex(mesh, corners[k + 1])));
    int k = largest_axis(lengths);
    if (lengths.at[k] <= refining->longest) {
        mesh_add_triangle(mesh, a, b, c);
        return;
    }
    a = corners[k], b = corners[k + 1], c = corners[k + 2];
    size_t middle = refining->first_middle +
                    number_of(&refining->middles, a < b ? a : b, a < b ? b : a, 0, &mesh->failed);
    if (middle == mesh->triangles.vertex_count)
        mesh_add_vertex(mesh, vec_scale(vec_add(mesh_vertex(mesh, a), mesh_vertex(mesh, b)), 0.5));
    bisect(refining, a, (uint32_t)middle, c);
    bisect(refining, (uint32_t)middle, b, c);
}

bool remesh_finer(const Triangles *triangles, double longest, size_t most, Mesh *mesh) {
    const Mesh source = {.triangles = *triangles};
    for (size_t i = 0; i < triangles->vertex_count; i++)
        mesh_add_vertex(mesh, mesh_vertex(&source, i));
    Refining refining = {mesh, {0}, triangles->vertex_count, most, longest};
    for (const uint32_t *t = triangles->indices; t < triangles->indices + 3 * triangles->count;
         t += 3)
        bisect(&refining, t[0], t[1], t[2]);
    numbering_free(&refining.middles);
    return !mesh->failed;
}

/* A cube's vertex is the first that falls in it, so it lies on the surface. */
static uint32_t merged_vertex(Numbering *cubes, Vec point, double side, Mesh *mesh) {
    uint32_t key[3];
    for (int axis = 0; axis < 3; axis++)
        key[axis] = (uint32_t)(int64_t)floor(point.at[axis] / side);
    uint32_t number = number_of(cubes, key[0], key[1], key[2], &mesh->failed);
    if (number == mesh->triangles.vertex_count)
        mesh_add_vertex(mesh, point);
    return number;
}

bool remesh_coarser(const Triangles *triangles, double side, Mesh *mesh) {
    const Mesh source = {.triangles = *triangles};
    Numbering cubes = {0}, faces = {0};
    for (size_t i = 0; !mesh->failed && i < triangles->count; i++) {
        uint32_t t[5];
        for (int k = 0; k < 5; k++)
            t[k] = k < 3 ? merged_vertex(&cubes, mesh_corner(&source, 3 * i + k), side, mesh)
                         : t[k - 3];
        if (t[0] == t[1] || t[1] == t[2] || t[2] == t[0])
            continue;
        const uint32_t *from = t + largest_axis(vec(t[0], t[1], t[2]));
        if (number_of(&faces, from[0], from[1], from[2], &mesh->failed) == mesh->triangles.count)
            mesh_add_triangle(mesh, from[0], from[1], from[2]);
    }
    numbering_free(&cubes);
    numbering_free(&faces);
    return !mesh->failed;
}
