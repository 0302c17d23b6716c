/* Meshes and mesh files for the tests. */
#ifndef SPUME_TESTS_MESHES_H
#define SPUME_TESTS_MESHES_H

#include "geometry/mesh.h"

/* Adds a cube about `center`, each face in `cuts` by `cuts` quads, the top face last. With
 * `round`, its vertices are moved onto the sphere within it. */
void add_cube(Mesh *mesh, Vec center, double half, int cuts, bool round);
void flip_triangle(Mesh *mesh, size_t triangle);

void write_text_stl(const char *path, const Mesh *mesh);
void write_binary_stl(const char *path, const Mesh *mesh, double scale);
/* For meshes made of quads alone. */
void write_quad_obj(const char *path, const Mesh *mesh);
void write_ply(const char *path, const Mesh *mesh, bool binary);
/* With y up, and its vertices in cube.bin. */
void write_gltf(const char *path, const Mesh *mesh);

#endif
