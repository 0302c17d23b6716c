/* Which nodes of a grid are inside a mesh. */
#ifndef SPUME_GEOMETRY_MESH_SIGN_H
#define SPUME_GEOMETRY_MESH_SIGN_H

#include "geometry/mesh_tree.h"

/* Negates the distances inside. With `cropped`, the grid's rim may be inside too. Counts the
 * regions into which faces divide the inside. False if memory runs out. */
bool grid_sign(DistanceGrid *grid, const Tree *tree, bool cropped, size_t *solid_regions);

#endif
