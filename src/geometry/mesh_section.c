/* Meshes in 2D. The section is drawn out into a long prism, which the 3D code can then bake. */
#include "geometry/mesh.h"

#include <stdlib.h>

/* In sizes of the mesh: long enough for the open ends not to matter to a winding number. */
#define PRISM_LENGTH 100

/* A vertex right in the plane counts as behind it, seen from `side`. */
static void cut(const Mesh *mesh, double side, Mesh *section) {
    Vec along = vec(0, PRISM_LENGTH * vec_length(bounds_size(mesh_bounds(mesh))), 0);
    for (size_t t = 0; t < mesh->triangles.count; t++) {
        Vec ends[2] = {vec(0, 0, 0), vec(0, 0, 0)};
        for (size_t k = 0; k < 3; k++) {
            Vec a = mesh_corner(mesh, 3 * t + k), b = mesh_corner(mesh, 3 * t + (k + 1) % 3);
            if ((side * a.y > 0) != (side * b.y > 0))
                ends[b.y > a.y] = vec_add_scaled(a, vec_sub(b, a), a.y / (a.y - b.y));
        }
        if (ends[0].x == ends[1].x && ends[0].z == ends[1].z)
            continue;
        uint32_t *pieces = section->pieces + section->triangles.count;
        pieces[0] = pieces[1] = mesh->pieces[t];
        mesh_add_quad(section, vec_sub(ends[0], along), vec_sub(ends[1], along),
                      vec_add(ends[1], along), vec_add(ends[0], along));
    }
}

bool mesh_section(Mesh *mesh) {
    Mesh section = {.pieces = malloc(2 * mesh->triangles.count * sizeof(uint32_t)),
                    .piece_count = mesh->piece_count};
    if (!section.pieces)
        return false;
    cut(mesh, 1, &section);
    if (section.triangles.count == 0)
        cut(mesh, -1, &section);
    mesh_free(mesh);
    *mesh = section;
    return !mesh->failed;
}

/* Marching squares, for a cell whose corners are given counter-clockwise. */
static void add_partial_cell(Mesh *mesh, const Vec *corners, const double *values) {
    uint32_t outline[8];
    int count = 0;
    for (int k = 0; k < 4; k++) {
        int next = (k + 1) % 4;
        if (values[k] <= 0)
            outline[count++] = mesh_add_vertex(mesh, corners[k]);
        if ((values[k] <= 0) != (values[next] <= 0))
            outline[count++] =
                mesh_add_vertex(mesh, vec_add_scaled(corners[k], vec_sub(corners[next], corners[k]),
                                                     values[k] / (values[k] - values[next])));
    }
    for (int k = 2; k < count; k++)
        mesh_add_triangle(mesh, outline[0], outline[k - 1], outline[k]);
}

static Vec flat_node(const DistanceGrid *grid, int i, int k) {
    return vec(grid->origin.x + i * grid->cell, 0, grid->origin.z + k * grid->cell);
}

/* A run of whole cells becomes one rectangle. */
void mesh_from_flat_grid(const DistanceGrid *grid, Mesh *mesh) {
    size_t layer = (size_t)grid->size[0] * grid->size[1];
    for (int k = 0; k + 1 < grid->size[2]; k++) {
        const float *low = grid->values + k * layer, *high = low + layer;
        for (int i = 0, end = 0; i + 1 < grid->size[0]; i = end) {
            end = i;
            while (end < grid->size[0] && low[end] <= 0 && high[end] <= 0)
                end++;
            end = end - 1 > i ? end - 1 : i + 1;
            Vec corners[4] = {flat_node(grid, i, k), flat_node(grid, end, k),
                              flat_node(grid, end, k + 1), flat_node(grid, i, k + 1)};
            add_partial_cell(mesh, corners, (double[]){low[i], low[end], high[end], high[i]});
        }
    }
}
