/* The surface as quadrilaterals: one across each edge of the lattice that leaves the liquid. Each
 * of their sides belongs to exactly two. */
#ifndef SPUME_SURFACE_NET_H
#define SPUME_SURFACE_NET_H

#include "surface/vertex.h"

typedef struct Quad {
    uint32_t corners[4]; /* counter-clockwise from outside */
    bool is_on_wall;
} Quad;

typedef struct Net {
    Vertex *vertices;
    Quad *quads;
    size_t vertex_count, quad_count;
} Net;

/* To free, after a failure too. */
spume_status net_create(Net *net, const Makings *makings, spume_error *error);
void net_free(Net *net);

#endif
