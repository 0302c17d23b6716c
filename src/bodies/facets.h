/* A shape's surface as facets, to integrate a pressure over. They are where three grids of rays
 * cross its signed distance, so they close exactly, and are of the body that the liquid meets. */
#ifndef SPUME_BODIES_FACETS_H
#define SPUME_BODIES_FACETS_H

#include "geometry/shape.h"

/* In the shape's frame. */
typedef struct Facet {
    Vec point, normal;
    Vec area; /* outwards along its ray */
} Facet;

typedef struct Facets {
    Facet *each; /* to free() */
    size_t count, room;
} Facets;

/* False if memory runs out. */
bool facets_build(const Shape *shape, int dimensions, double spacing, Facets *facets);

#endif
