/* Distances to the nearest triangle, then their signs, then depths that ignore buried faces, then
 * a thicker skin on what is too thin. */
#include "geometry/mesh.h"

#include "base/system.h"
#include "geometry/mesh_buried.h"
#include "geometry/mesh_sign.h"

#include <stdlib.h>
#include <string.h>

/* In cells. Distances are exact at every BLOCK-th node and wherever they may be below NEAR; the
 * rest, which no particle feels, are interpolated. */
enum { MARGIN = 8, BLOCK = 4, NEAR = 8 };

static double nodes_along(const Baking *baking, int axis) {
    if (!axis_used(baking->dimensions, axis))
        return 1;
    double cells = bounds_size(baking->region).at[axis] / baking->cell + 2 * MARGIN;
    return BLOCK * ceil(cells / BLOCK - 1e-4) + 1;
}

double baking_nodes(const Baking *baking) {
    return nodes_along(baking, 0) * nodes_along(baking, 1) * nodes_along(baking, 2);
}

static size_t node_at(const DistanceGrid *grid, int i, int j, int k) {
    return ((size_t)k * grid->size[1] + j) * grid->size[0] + i;
}

/* From the corners of the node's block; 0 if one of them is near the surface. */
static double interpolate_far(const DistanceGrid *grid, int i, int j, int k) {
    int at[3] = {i, j, k};
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int node[3];
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            int past = at[axis] % BLOCK, high = corner >> axis & 1;
            node[axis] = at[axis] - past + (high && past ? BLOCK : 0);
            weight *= (double)(high ? past : BLOCK - past) / BLOCK;
        }
        double value = grid->values[node_at(grid, node[0], node[1], node[2])];
        if (value < NEAR * grid->cell)
            return 0;
        sum += weight * value;
    }
    return sum;
}

/* With `corners`, only the blocks' corners; otherwise all the other nodes. */
static void measure_row(DistanceGrid *grid, const Tree *tree, int j, int k, bool corners) {
    uint32_t guess = 0;
    for (int i = 0; i < grid->size[0]; i++) {
        if (corners != (i % BLOCK == 0 && j % BLOCK == 0 && k % BLOCK == 0))
            continue;
        size_t node = node_at(grid, i, j, k);
        double distance = corners ? 0 : interpolate_far(grid, i, j, k);
        if (distance == 0) {
            Nearest nearest = tree_nearest(tree, grid_node(grid, node), guess, INFINITY);
            distance = nearest.distance;
            guess = nearest.triangle;
        }
        grid->values[node] = (float)distance;
    }
}

/* In batches, so that progress is reported from the caller's thread. */
static void measure(DistanceGrid *grid, const Tree *tree, const Baking *baking) {
    int rows = grid->size[1] * grid->size[2], batch = rows / 32 + 64;
#pragma omp parallel for schedule(dynamic) num_threads(system_default_threads())
    for (int row = 0; row < rows; row++)
        measure_row(grid, tree, row % grid->size[1], row / grid->size[1], true);
    for (int first = 0; first < rows; first += batch) {
        tell_progress(baking->listener, baking->task, 0.9 * first / rows);
        int end = first + batch < rows ? first + batch : rows;
#pragma omp parallel for schedule(dynamic) num_threads(system_default_threads())
        for (int row = first; row < end; row++)
            measure_row(grid, tree, row % grid->size[1], row / grid->size[1], false);
    }
}

/* Looks from a node outside through the nearest point of the surface. What it meets is a thin wall
 * if the ray leaves again, squarely, within two cells; a sheet if it is outside straight away. */
static bool sees_thin_wall(const Shape *field, int dimensions, const Tree *tree, Vec node,
                           Vec *middle) {
    double cell = field->grid.cell;
    Nearest nearest = tree_nearest(tree, node, 0, 2 * cell);
    Vec way = vec_unit(vec_sub(nearest.point, node));
    Crossing exit = tree_last_crossing(tree, nearest.point, way, 1.9 * cell);
    double thickness = exit.distance > 1e-3 * cell ? exit.distance : 0;
    Vec face = vec_unit(mesh_area_vector(tree->mesh, exit.triangle));
    if (thickness > 0 && fabs(vec_dot(face, way)) < 0.7)
        return false;
    Vec behind = vec_add_scaled(nearest.point, way, thickness + cell);
    /* With no exit, the ray may just have grazed an edge; one of over 50 degrees fails this. */
    if (shape_distance(field, dimensions, behind) < (thickness > 0 ? 0.2 : 0.65) * cell)
        return false;
    *middle = vec_add_scaled(nearest.point, way, thickness / 2);
    return true;
}

/* Points in the middle of the thin walls, as triangles of no size. */
static void find_thin_walls(const Shape *field, int dimensions, const Tree *tree, Mesh *middles) {
    const DistanceGrid *grid = &field->grid;
    for (size_t i = 0; i < grid_node_count(grid); i++) {
        Vec node = grid_node(grid, i), middle;
        if (grid->values[i] < 0.05 * grid->cell || grid->values[i] > 1.5 * grid->cell ||
            (dimensions == 2 && node.y != 0))
            continue;
        if (!sees_thin_wall(field, dimensions, tree, node, &middle))
            continue;
        uint32_t point = mesh_add_vertex(middles, middle);
        mesh_add_triangle(middles, point, point, point);
    }
}

/* Adds a ball with the radius of a cell around each of the tree's points. */
static void add_balls(DistanceGrid *grid, int dimensions, const Tree *points) {
#pragma omp parallel for schedule(dynamic) num_threads(system_default_threads())
    for (int row = 0; row < grid->size[1] * grid->size[2]; row++) {
        uint32_t guess = 0;
        for (size_t i = (size_t)row * grid->size[0], end = i + grid->size[0]; i < end; i++) {
            double limit = grid->values[i] + grid->cell;
            Vec node = grid_node(grid, i);
            node.y *= dimensions == 3;
            if (limit <= 0 || limit > 2 * NEAR * grid->cell)
                continue;
            Nearest nearest = tree_nearest(points, node, guess, limit);
            grid->values[i] = (float)(nearest.distance - grid->cell);
            guess = nearest.triangle;
        }
    }
}

static bool thicken(DistanceGrid *grid, int dimensions, const Tree *tree, bool *thickened) {
    Mesh middles = {0};
    Tree points = {0};
    Shape field = {.kind = SHAPE_MESH, .grid = *grid};
    find_thin_walls(&field, dimensions, tree, &middles);
    *thickened = middles.triangles.count > 0;
    bool done = !middles.failed && (!*thickened || tree_build(&middles, &points));
    if (done && *thickened)
        add_balls(grid, dimensions, &points);
    tree_free(&points);
    mesh_free(&middles);
    return done;
}

/* A 2D grid is baked one node deep, and used two deep. */
static void double_rows(DistanceGrid *grid) {
    size_t row = (size_t)grid->size[0];
    for (size_t k = 2 * (size_t)grid->size[2]; k-- > 0;)
        memmove(grid->values + k * row, grid->values + k / 2 * row, row * sizeof(float));
    grid->size[1] = 2;
}

bool mesh_bake(const Mesh *mesh, const Baking *baking, DistanceGrid *grid, bool *thickened) {
    bool flat = baking->dimensions == 2;
    grid->cell = baking->cell;
    for (int axis = 0; axis < 3; axis++) {
        grid->size[axis] = (int)nodes_along(baking, axis);
        grid->origin.at[axis] =
            bounds_middle(baking->region).at[axis] - baking->cell * (grid->size[axis] - 1) / 2;
    }
    grid->values = malloc(grid_node_count(grid) * (flat ? 2 : 1) * sizeof(float));
    *thickened = false;
    Tree tree = {0};
    bool done = grid->values && tree_build(mesh, &tree);
    if (done)
        measure(grid, &tree, baking);
    size_t solid_regions = 0;
    done = done && grid_sign(grid, &tree, baking->cropped, &solid_regions);
    if (done && flat)
        double_rows(grid);
    if (done && solid_regions > 1)
        done = grid_ignore_buried(grid, baking->dimensions, &tree, NEAR * grid->cell);
    if (done && baking->thicken)
        done = thicken(grid, baking->dimensions, &tree, thickened);
    tell_progress(baking->listener, baking->task, 1);
    tree_free(&tree);
    return done;
}
