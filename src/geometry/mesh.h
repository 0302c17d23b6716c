/* From triangles to a distance grid: repair, section in 2D, and bake. */
#ifndef SPUME_GEOMETRY_MESH_H
#define SPUME_GEOMETRY_MESH_H

#include "base/error.h"
#include "geometry/shape.h"

enum { MAX_MESH_BYTES = 256 << 20, MAX_MESH_TRIANGLES = 5000000 };

/* Triangles that can grow; start it as {0}. After a failed allocation, `failed` stays set. */
typedef struct Mesh {
    Triangles triangles;
    size_t vertex_capacity, capacity;
    bool failed;
    /* After a repair, each triangle's piece: those that are joined by edges have one number. */
    uint32_t *pieces;
    size_t piece_count;
} Mesh;

uint32_t mesh_add_vertex(Mesh *mesh, Vec point);
void mesh_add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c);
/* With four new vertices. */
void mesh_add_quad(Mesh *mesh, Vec a, Vec b, Vec c, Vec d);
/* Turns a closed outline, of points (radius, 0, z), about z. */
void mesh_add_turned(Mesh *mesh, const Vec *outline, size_t count);
Bounds mesh_bounds(const Mesh *mesh);
void mesh_free(Mesh *mesh);

static inline Vec mesh_vertex(const Mesh *mesh, size_t vertex) {
    const float *v = mesh->triangles.vertices + 3 * vertex;
    return vec(v[0], v[1], v[2]);
}

/* Corner 3 t + k is the k-th of triangle t. */
static inline Vec mesh_corner(const Mesh *mesh, size_t corner) {
    return mesh_vertex(mesh, mesh->triangles.indices[corner]);
}

/* The normal, as long as the area. */
static inline Vec mesh_area_vector(const Mesh *mesh, size_t triangle) {
    Vec a = mesh_corner(mesh, 3 * triangle);
    return vec_scale(vec_cross(vec_sub(mesh_corner(mesh, 3 * triangle + 1), a),
                               vec_sub(mesh_corner(mesh, 3 * triangle + 2), a)),
                     0.5);
}

/* ---- mesh_repair.c -------------------------------------------------------------------------- */

typedef enum Holes { HOLES_SMALL = 1, HOLES_ALL, HOLES_NONE } Holes;

typedef struct Repairs {
    size_t filled, left_open; /* holes */
} Repairs;

/* Joins equal vertices, drops degenerate and repeated triangles, turns faces to agree with their
 * neighbours, and fills holes. False if memory runs out. */
bool mesh_repair(Mesh *mesh, Holes holes, Repairs *repairs);

/* ---- mesh_section.c ------------------------------------------------------------------------- */

/* Replaces a repaired mesh by its section at y = 0, drawn out along y. False if memory runs out. */
bool mesh_section(Mesh *mesh);
/* Triangles that cover the inside of a 2D grid. */
void mesh_from_flat_grid(const DistanceGrid *grid, Mesh *mesh);

/* ---- mesh_bake.c ---------------------------------------------------------------------------- */

typedef struct Baking {
    int dimensions;
    Bounds region; /* to cover */
    bool cropped;  /* the mesh reaches past it */
    double cell;
    bool thicken; /* whatever is under two cells thick */
    const Listener *listener;
    const char *task;
} Baking;

/* How many nodes a baking's grid has. */
double baking_nodes(const Baking *baking);
/* Of a repaired mesh. False if memory runs out. */
bool mesh_bake(const Mesh *mesh, const Baking *baking, DistanceGrid *grid, bool *thickened);

#endif
