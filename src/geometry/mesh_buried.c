/* A face may be buried in part, so the true surface is taken as points: those nearest to the nodes
 * just outside. */
#include "geometry/mesh_buried.h"

#include "base/system.h"

#include <stdlib.h>
#include <string.h>

/* In cells. Every point of the surface has a node outside within a cell's diagonal, and one of the
 * points within half a face's diagonal. */
#define DIAGONAL 1.74
#define POINT_GAP 0.71

/* The two rows of a 2D grid are the same. */
static Vec node_place(const DistanceGrid *grid, int dimensions, size_t node) {
    Vec place = grid_node(grid, node);
    place.y *= dimensions == 3;
    return place;
}

/* As triangles of no size. */
static void find_surface(const DistanceGrid *grid, int dimensions, const Tree *tree, Mesh *points) {
    Nearest nearest = {0};
    for (size_t i = 0; i < grid_node_count(grid); i++) {
        if (grid->values[i] <= 0 || grid->values[i] > DIAGONAL * grid->cell)
            continue;
        nearest = tree_nearest(tree, node_place(grid, dimensions, i), nearest.triangle, INFINITY);
        uint32_t point = mesh_add_vertex(points, nearest.point);
        mesh_add_triangle(points, point, point, point);
    }
}

static bool is_buried(const Shape *field, int dimensions, Vec node, Vec on_face) {
    Vec behind = vec_add_scaled(on_face, vec_unit(vec_sub(on_face, node)), field->grid.cell / 2);
    return shape_distance(field, dimensions, behind) <= 0;
}

/* `field` is a copy of the grid, so that the result does not depend on the order of the nodes. */
static void deepen(DistanceGrid *grid, const Shape *field, int dimensions, const Tree *faces,
                   const Tree *surface, double reach) {
    double gap = POINT_GAP * grid->cell;
#pragma omp parallel for schedule(dynamic) num_threads(system_default_threads())
    for (int row = 0; row < grid->size[1] * grid->size[2]; row++) {
        Nearest face = {0}, point = {0};
        for (size_t i = (size_t)row * grid->size[0], end = i + grid->size[0]; i < end; i++) {
            if (grid->values[i] > 0 || grid->values[i] < -reach)
                continue;
            Vec node = node_place(grid, dimensions, i);
            face = tree_nearest(faces, node, face.triangle, INFINITY);
            if (!is_buried(field, dimensions, node, face.point))
                continue;
            point = tree_nearest(surface, node, point.triangle, reach);
            double least_depth = sqrt(fmax(point.distance * point.distance - gap * gap, 0));
            grid->values[i] = fminf(grid->values[i], (float)-least_depth);
        }
    }
}

bool grid_ignore_buried(DistanceGrid *grid, int dimensions, const Tree *tree, double reach) {
    size_t bytes = grid_node_count(grid) * sizeof(float);
    Shape field = {.kind = SHAPE_MESH, .grid = *grid};
    Mesh points = {0};
    Tree surface = {0};
    field.grid.values = malloc(bytes);
    find_surface(grid, dimensions, tree, &points);
    bool has_surface = points.triangles.count > 0;
    bool done =
        field.grid.values && !points.failed && (!has_surface || tree_build(&points, &surface));
    if (done && has_surface) {
        memcpy(field.grid.values, grid->values, bytes);
        deepen(grid, &field, dimensions, tree, &surface, reach);
    }
    tree_free(&surface);
    mesh_free(&points);
    free(field.grid.values);
    return done;
}
