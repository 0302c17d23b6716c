/* A solid's triangles at the liquid's resolution. Both add to a mesh that starts as {0}, and are
 * false if memory runs out. */
#ifndef SPUME_SURFACE_REMESH_H
#define SPUME_SURFACE_REMESH_H

#include "geometry/mesh.h"

/* Halves every edge until none is longer than `longest`, so a closed mesh stays closed. It stops
 * once it has more than `most` triangles. */
bool remesh_finer(const Triangles *triangles, double longest, size_t most, Mesh *mesh);
/* Merges the vertices in each cube of that side. */
bool remesh_coarser(const Triangles *triangles, double side, Mesh *mesh);

#endif
