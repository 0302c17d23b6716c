/* A bounding volume hierarchy over a mesh's triangles. */
#ifndef SPUME_GEOMETRY_MESH_TREE_H
#define SPUME_GEOMETRY_MESH_TREE_H

#include "geometry/mesh.h"

/* A box with triangles, or with none and two children: the next branch, and `first`. */
typedef struct Branch {
    float min[3], max[3];
    uint32_t first, count;
} Branch;

typedef struct Tree {
    const Mesh *mesh;
    Branch *branches;
    uint32_t *triangles;
    size_t branch_count;
} Tree;

/* The mesh has a triangle or more, and must outlive the tree. False if memory runs out. */
bool tree_build(const Mesh *mesh, Tree *tree);
void tree_free(Tree *tree);

typedef struct Nearest {
    double distance;
    Vec point;
    uint32_t triangle;
} Nearest;

/* It is quickest when the triangle `guess` is near the answer. With nothing closer than `limit`,
 * the distance is `limit`. */
Nearest tree_nearest(const Tree *tree, Vec point, uint32_t guess, double limit);

typedef struct Crossing {
    double distance; /* negative if there is none */
    uint32_t triangle;
    bool met_front, met_back; /* of any triangle on the way, within 60 degrees of squarely */
} Crossing;

/* The last triangle that a ray meets within `length`; `way` is a unit vector. */
Crossing tree_last_crossing(const Tree *tree, Vec from, Vec way, double length);

#endif
