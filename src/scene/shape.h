/* Shapes, each in its own frame, centred on its bounds. In 2D a shape is a prism along y. */
#ifndef SPUME_SCENE_SHAPE_H
#define SPUME_SCENE_SHAPE_H

#include "base/vector.h"

#include <stddef.h>
#include <stdint.h>

typedef enum ShapeKind { SHAPE_BOX, SHAPE_SPHERE, SHAPE_CYLINDER, SHAPE_MESH } ShapeKind;

/* Signed distances at the nodes origin + cell * (i, j, k), x fastest, to interpolate trilinearly.
 * It reaches at least four spacings past the surface, and has two nodes or more on every axis. */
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

typedef struct Shape {
    ShapeKind kind;
    /* Half the bounds, after any thickening. A sphere's radius is half.x. A cylinder lies along z
     * with radius half.x; in 2D it is read as a box. In 2D, half.y is 0. */
    Vec half;
    Pose pose;         /* where the scene puts it at time 0, before any motion */
    DistanceGrid grid; /* of a mesh */
    Triangles surface; /* of a solid or the tank, to draw and export */
} Shape;

/* Signed distance from a point in the shape's frame; negative inside. */
double shape_distance(const Shape *shape, int dimensions, Vec local);
/* Its unit gradient. */
Vec shape_normal(const Shape *shape, int dimensions, Vec local);
/* In the scene's frame, at `pose`. */
Bounds shape_bounds(const Shape *shape, int dimensions, Pose pose);

#endif
