/* Shapes, each in its own frame, centred on its bounds. In 2D a shape is a prism along y. */
#ifndef SPUME_GEOMETRY_SHAPE_H
#define SPUME_GEOMETRY_SHAPE_H

#include "base/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum ShapeKind { SHAPE_BOX, SHAPE_SPHERE, SHAPE_CYLINDER, SHAPE_MESH } ShapeKind;

/* Signed distances at the nodes origin + cell * (i, j, k), x fastest, to interpolate trilinearly.
 * It reaches at least four spacings past the surface, or past the tank for a fixed mesh that is far
 * larger, and has two nodes or more on every axis. */
typedef struct DistanceGrid {
    int size[3];
    Vec origin;
    double cell;
    float *values;
} DistanceGrid;

typedef struct Triangles {
    float *vertices;   /* x, y, z */
    uint32_t *indices; /* counter-clockwise from outside */
    size_t vertex_count, count;
} Triangles;

/* What lets a later scene take a mesh over without baking it again. */
typedef struct Baked {
    uint32_t source, recipe; /* checksums: of the file and its keys; of those and the grid */
    Bounds bounds;           /* as the file has them, in metres */
    bool thickened;
} Baked;

typedef struct Shape {
    ShapeKind kind;
    /* Half the bounds, after any thickening. A sphere's radius is half.x. A cylinder lies along z
     * with radius half.x; in 2D it is read as a box. In 2D, half.y is 0. */
    Vec half;
    Pose pose;         /* where the scene puts it at time 0, before any motion */
    DistanceGrid grid; /* of a mesh */
    Triangles surface; /* of a solid or the tank, to draw and export */
    Baked baked;       /* of a mesh */
} Shape;

/* Signed distance from a point in the shape's frame; negative inside. */
double shape_distance(const Shape *shape, int dimensions, Vec local);
/* Its unit gradient. */
Vec shape_normal(const Shape *shape, int dimensions, Vec local);
/* In the scene's frame, at `pose`. */
Bounds shape_bounds(const Shape *shape, int dimensions, Pose pose);

/* Replaces the surface of a shape that is no mesh. False if memory runs out. */
bool shape_triangulate(Shape *shape, int dimensions);
void shape_free(Shape *shape);

/* The rotation about x, then y, then z. */
Quat quat_from_angles(Vec radians);

/* `pose` as seen from `frame`. */
static inline Pose pose_relative(Pose frame, Pose pose) {
    return (Pose){pose_undo(frame, pose.position),
                  quat_multiply(quat_inverse(frame.rotation), pose.rotation)};
}

static inline bool pose_equals(Pose a, Pose b) {
    Quat p = a.rotation, q = b.rotation;
    return vec_equals(a.position, b.position) && p.x == q.x && p.y == q.y && p.z == q.z &&
           p.w == q.w;
}

/* Where a pose ends up when its carrier goes from `from` to `to`. One at rest adds no rounding. */
static inline Pose pose_carried(Pose from, Pose to, Pose pose) {
    if (pose_equals(from, to))
        return pose;
    Pose within = pose_relative(from, pose);
    return (Pose){pose_apply(to, within.position), quat_multiply(to.rotation, within.rotation)};
}

/* The first of the largest components. */
static inline int largest_axis(Vec v) {
    return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2;
}

static inline size_t grid_node_count(const DistanceGrid *grid) {
    return (size_t)grid->size[0] * grid->size[1] * grid->size[2];
}

/* Where the grid's value number `index` is. */
static inline Vec grid_node(const DistanceGrid *grid, size_t index) {
    size_t row = index / (size_t)grid->size[0], layer = row / (size_t)grid->size[1];
    Vec node = vec((double)(index % (size_t)grid->size[0]), (double)(row % (size_t)grid->size[1]),
                   (double)layer);
    return vec_add_scaled(grid->origin, node, grid->cell);
}

/* With no point in it: the start of a union. */
static inline Bounds bounds_empty(void) {
    return (Bounds){vec(INFINITY, INFINITY, INFINITY), vec(-INFINITY, -INFINITY, -INFINITY)};
}

static inline Bounds bounds_with(Bounds bounds, Vec point) {
    for (int axis = 0; axis < 3; axis++) {
        if (point.at[axis] < bounds.min.at[axis])
            bounds.min.at[axis] = point.at[axis];
        if (point.at[axis] > bounds.max.at[axis])
            bounds.max.at[axis] = point.at[axis];
    }
    return bounds;
}

/* Where they do not overlap, `max` is below `min`. */
static inline Bounds bounds_shared(Bounds a, Bounds b) {
    for (int axis = 0; axis < 3; axis++) {
        a.min.at[axis] = fmax(a.min.at[axis], b.min.at[axis]);
        a.max.at[axis] = fmin(a.max.at[axis], b.max.at[axis]);
    }
    return a;
}

static inline Vec bounds_middle(Bounds bounds) {
    return vec_scale(vec_add(bounds.min, bounds.max), 0.5);
}

static inline Vec bounds_size(Bounds bounds) {
    return vec_sub(bounds.max, bounds.min);
}

/* Whether the gap between them is at most `reach` on every axis. */
static inline bool bounds_near(Bounds a, Bounds b, double reach) {
    for (int axis = 0; axis < 3; axis++)
        if (a.min.at[axis] > b.max.at[axis] + reach || b.min.at[axis] > a.max.at[axis] + reach)
            return false;
    return true;
}

/* Whether the simulation has this axis: 2D has no y. */
#endif
