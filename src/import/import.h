/* Reads the triangles of a mesh file. */
#ifndef SPUME_IMPORT_IMPORT_H
#define SPUME_IMPORT_IMPORT_H

#include "geometry/mesh.h"

/* `bytes` are the file's. `up` is 1, 2 or 3 for x, y or z, or 0 for the format's usual axis. The
 * result has z up and the file's unit, and three vertices of its own for each triangle. */
spume_status mesh_import(const char *path, const char *bytes, size_t size, int up, Mesh *mesh,
                         spume_error *error);

/* Why a PLY file does not hold what its header declares, or NULL. A NUL follows the bytes. */
const char *ply_defect(const char *bytes, size_t size);

#endif
