/* Smooths a net, lays it against the walls, and gives each body of liquid its particles' volume. */
#ifndef SPUME_SURFACE_FAIR_H
#define SPUME_SURFACE_FAIR_H

#include "surface/net.h"

/* `normals` gets a unit vector for each vertex: at a wall's edge, that of the free surface. */
spume_status net_fair(Net *net, const Makings *makings, Vec *normals, spume_error *error);

#endif
