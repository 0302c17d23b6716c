/* How a shape's volume is distributed, in its own frame. In 2D, all is per metre of depth. */
#ifndef SPUME_BODIES_MASS_H
#define SPUME_BODIES_MASS_H

#include "scene/scene.h"

typedef struct Matrix {
    Vec rows[3];
} Matrix;

static inline Vec matrix_apply(const Vec *rows, Vec v) {
    return vec(vec_dot(rows[0], v), vec_dot(rows[1], v), vec_dot(rows[2], v));
}

typedef struct Bulk {
    double volume, area;
    Vec center;
    /* At unit density, about the centre. In 2D only the entries for turning about y are not 0. */
    Matrix inertia, inverse_inertia;
    double lightness; /* see Mobility */
} Bulk;

Bulk bulk_of(const Shape *shape, int dimensions);
/* With the centre and the inertia that the scene gives it. */
Bulk bulk_of_solid(const Solid *solid, int dimensions);

/* How far a shape, or a mesh's bounds, reach from pose.position along a unit vector. */
double extent_along(const Shape *shape, Pose pose, Vec way);
/* The most speed that a spin about pose.position, in the scene's frame, gives any point. */
double speed_of_spin(const Shape *shape, Pose pose, Vec spin);

#endif
