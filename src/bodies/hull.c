#include "bodies/hull.h"

#include <stdlib.h>

/* Leaves are a spacing apart, which no solid is thinner than, unless there would be too many. */
enum { MOST_PER_EDGE = 256, LEAST_PER_RIM = 64, MOST_PER_MESH = 16384 };

/* In spacings. A corner is rounded by 0.7 of it. */
#define LEAF_RADIUS 0.125

/* With no `balls`, leaves are only counted. */
typedef struct Leaves {
    Ball *balls;
    size_t count;
    double pitch, radius;
} Leaves;

static void add_ball(Leaves *leaves, Ball ball) {
    if (leaves->balls)
        leaves->balls[leaves->count] = ball;
    leaves->count++;
}

static void add_leaf(Leaves *leaves, Vec center, double radius) {
    add_ball(leaves, (Ball){.center = center, .radius = radius});
}

static int steps_along(const Leaves *leaves, double length) {
    return (int)fmin(fmax(ceil(length / leaves->pitch), 1), MOST_PER_EDGE);
}

/* Without the two ends. */
static void add_line(Leaves *leaves, Vec from, Vec to, double radius) {
    Vec way = vec_sub(to, from);
    int steps = steps_along(leaves, vec_length(way));
    for (int i = 1; i < steps; i++)
        add_ball(leaves, (Ball){.center = vec_add_scaled(from, way, (double)i / steps),
                                .radius = radius,
                                .along = vec_unit(way)});
}

/* Where two convex shapes first touch, one of them has an edge or is round; faces need none. */
static void add_box(Leaves *leaves, Vec half, int dimensions) {
    double r = leaves->radius;
    for (int i = 0; i < 1 << dimensions; i++) {
        Vec corner = vec(i & 1 ? half.x - r : r - half.x, i & 4 ? half.y - r : r - half.y,
                         i & 2 ? half.z - r : r - half.z);
        corner.y *= dimensions == 3;
        add_leaf(leaves, corner, r);
        for (int axis = 0; axis < 3; axis++) {
            Vec opposite = corner;
            opposite.at[axis] *= -1;
            if (corner.at[axis] < 0)
                add_line(leaves, corner, opposite, r);
        }
    }
}

static void add_rim(Leaves *leaves, double radius, double z) {
    int steps = (int)fmax(steps_along(leaves, 2 * PI * radius), LEAST_PER_RIM);
    for (int i = 0; i < steps; i++)
        add_leaf(leaves, vec(radius * cos(2 * PI * i / steps), radius * sin(2 * PI * i / steps), z),
                 leaves->radius);
}

/* Balls as wide as the cylinder make its middle perfectly round; rims cover the rest. */
static void add_cylinder(Leaves *leaves, Vec half) {
    double round = half.z - half.x, end = half.z - leaves->radius;
    double bare = fmin(half.x - leaves->radius, end);
    int rims = (int)fmin(steps_along(leaves, bare), 4);
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int i = 0; i < rims; i++)
            add_rim(leaves, half.x - leaves->radius, sign * (end - bare * i / rims));
        if (round >= 0)
            add_leaf(leaves, vec(0, 0, sign * round), half.x);
    }
    if (round > 0)
        add_line(leaves, vec(0, 0, -round), vec(0, 0, round), half.x);
}

/* Nodes near the surface are moved onto it; those outside a corner gather on the corner. */
static void add_mesh(Leaves *leaves, const Shape *shape, int dimensions) {
    const DistanceGrid *grid = &shape->grid;
    size_t stride = (size_t)fmax(round(leaves->pitch / grid->cell), 1);
    size_t row = (size_t)grid->size[0], rows = (size_t)grid->size[1];
    for (size_t i = 0; i < grid_node_count(grid); i++) {
        size_t j = i / row % rows;
        if (grid->values[i] < 0 || grid->values[i] > (double)stride * grid->cell ||
            i % row % stride || j % stride || i / row / rows % stride || (dimensions == 2 && j))
            continue;
        Vec point = grid_node(grid, i);
        point.y *= dimensions == 3;
        for (int pass = 0; pass < 3; pass++)
            point = vec_add_scaled(point, shape_normal(shape, dimensions, point),
                                   -shape_distance(shape, dimensions, point) - leaves->radius);
        double depth = -shape_distance(shape, dimensions, point);
        if (depth > leaves->radius / 2)
            add_leaf(leaves, point, depth);
    }
}

static void add_shape(Leaves *leaves, const Shape *shape, int dimensions) {
    leaves->count = 0;
    if (shape->kind == SHAPE_BOX)
        add_box(leaves, shape->half, dimensions);
    else if (shape->kind == SHAPE_SPHERE)
        add_leaf(leaves, vec(0, 0, 0), shape->half.x);
    else if (shape->kind == SHAPE_CYLINDER)
        add_cylinder(leaves, shape->half);
    else
        add_mesh(leaves, shape, dimensions);
}

/* Moves the leaves below the middle of their longest side to the front, and counts them. */
static size_t split(Ball *leaves, size_t count, Bounds bounds) {
    int axis = largest_axis(bounds_size(bounds));
    double middle = bounds_middle(bounds).at[axis];
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        if (leaves[i].center.at[axis] >= middle)
            continue;
        Ball moved = leaves[i];
        leaves[i] = leaves[below];
        leaves[below++] = moved;
    }
    return below > 0 ? below : count / 2;
}

static void grow_tree(Hull *hull, Ball *leaves, size_t count) {
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < count; i++)
        bounds = bounds_with(bounds, leaves[i].center);
    Ball *ball = &hull->balls[hull->count++];
    *ball = (Ball){.center = bounds_middle(bounds)};
    for (size_t i = 0; i < count; i++)
        ball->radius = fmax(ball->radius,
                            vec_length(vec_sub(leaves[i].center, ball->center)) + leaves[i].radius);
    if (count == 1) {
        ball->along = leaves->along;
    } else {
        size_t below = split(leaves, count, bounds);
        grow_tree(hull, leaves, below);
        grow_tree(hull, leaves + below, count - below);
    }
    ball->next = hull->count;
}

bool hull_build(const Shape *shape, int dimensions, double spacing, Hull *hull) {
    Leaves leaves = {.pitch = spacing, .radius = LEAF_RADIUS * spacing};
    add_shape(&leaves, shape, dimensions);
    while (leaves.count > MOST_PER_MESH) {
        leaves.pitch *= 1.5;
        add_shape(&leaves, shape, dimensions);
    }
    leaves.balls = malloc((leaves.count + 1) * sizeof(Ball));
    *hull = (Hull){.balls = malloc((2 * leaves.count + 1) * sizeof(Ball))};
    bool built = leaves.balls && hull->balls;
    if (built && leaves.count > 0) {
        add_shape(&leaves, shape, dimensions);
        grow_tree(hull, leaves.balls, leaves.count);
    }
    free(leaves.balls);
    if (!built) {
        free(hull->balls);
        hull->balls = NULL;
    }
    return built;
}
