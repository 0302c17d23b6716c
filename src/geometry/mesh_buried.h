/* Where parts touch or overlap, some faces lie within the solid, and are none of its surface. */
#ifndef SPUME_GEOMETRY_MESH_BURIED_H
#define SPUME_GEOMETRY_MESH_BURIED_H

#include "geometry/mesh_tree.h"

/* Gives the nodes of a signed grid whose nearest face is buried their depth below the true surface,
 * up to `reach`. False if memory runs out. */
bool grid_ignore_buried(DistanceGrid *grid, int dimensions, const Tree *tree, double reach);

#endif
