/* Reads the triangles of a mesh file. */
#ifndef SPUME_IMPORT_IMPORT_H
#define SPUME_IMPORT_IMPORT_H

#include "geometry/mesh.h"

/* The usual one is the format's, unless the file names a writer that has another. */
typedef enum Up { UP_USUAL, UP_X, UP_Y, UP_Z, UP_OF_FORMAT } Up;

typedef struct MeshFile {
    const char *path;
    const char *bytes; /* a NUL follows them */
    size_t size;
    Up up;
} MeshFile;

/* What a file says besides its triangles. Lengths are in its own unit. */
typedef struct Findings {
    Vec origin;          /* of the mesh's vertices, since floats cannot hold map coordinates */
    double rounding;     /* the most by which the file's own floats may have moved a vertex */
    bool y_up_by_writer; /* the file's writer decided that, and neither the scene nor the format */
    char caveat[200];    /* what may have been misread, or "" */
} Findings;

/* The result has z up and the file's unit, and three vertices of its own for each triangle. In 2D
 * the origin's y is 0. */
spume_status mesh_import(const MeshFile *file, int dimensions, Mesh *mesh, Findings *findings,
                         spume_error *error);

/* The same for a prism along y, over a closed outline of points (x, 0, z). Messages start with
 * `name`. */
spume_status mesh_extrude(const char *name, const Vec *outline, size_t count, const double span[2],
                          int dimensions, Mesh *mesh, Findings *findings, spume_error *error);

/* A checksum of the other files that this one names, or 0 if it names none. */
spume_status mesh_links_checksum(const MeshFile *file, uint32_t *checksum, spume_error *error);

/* Stores a linked file's bytes, and names where they are as seen from the mesh. */
typedef spume_status LinkStore(void *user, const char *data, size_t size, char *uri,
                               size_t uri_size);

/* Of a file that names others: gives each to `store`, and the same mesh with their new names to
 * `bytes`, which starts as {0}. */
spume_status mesh_relink(const MeshFile *file, LinkStore *store, void *user, Text *bytes,
                         spume_error *error);

#endif
