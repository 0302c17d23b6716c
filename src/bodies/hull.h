/* A shape as a tree of balls, to test against another shape's signed distance.
 *
 * The leaves touch the surface from inside. Their centres are then clear of whatever the shape
 * rests on, where the distance's gradient is unambiguous even if the two shapes' edges line up. */
#ifndef SPUME_BODIES_HULL_H
#define SPUME_BODIES_HULL_H

#include "geometry/shape.h"

typedef struct Ball {
    Vec center;
    double radius;
    Vec along;   /* the straight edge that a leaf is in the middle of, as a unit vector; or 0 */
    size_t next; /* the first ball that is not inside this one; the following one for a leaf */
} Ball;

typedef struct Hull {
    Ball *balls; /* each before those inside it; to free() */
    size_t count;
} Hull;

/* False if memory runs out. */
bool hull_build(const Shape *shape, int dimensions, double spacing, Hull *hull);

#endif
