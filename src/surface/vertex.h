/* A vertex of the surface, and where it starts. */
#ifndef SPUME_SURFACE_VERTEX_H
#define SPUME_SURFACE_VERTEX_H

#include "surface/cubes.h"
#include "surface/field.h"

typedef struct Vertex {
    Vec at;
    Vec wall; /* on one wall, its normal; on two, the line where they meet */
    float velocity[3], color[3];
    float bulk;     /* see blob_bulk() */
    float smoothed; /* how far outwards smoothing has taken it */
    uint32_t owner; /* the nearest particle, and later its body of liquid */
    uint8_t wall_count;
} Vertex;

/* Makes those of a cell's patches. Returns a bit for each edge on which the liquid ends at a wall.
 */
unsigned vertices_of_cell(const Makings *makings, const BlockField *field, const int cell[3],
                          const Cube *cube, int pattern, Vertex *vertices);

/* The part of a move that keeps it on its walls. */
static inline Vec vertex_slide(const Vertex *vertex, Vec move) {
    double along = vec_dot(move, vertex->wall);
    if (vertex->wall_count < 2)
        return vec_add_scaled(move, vertex->wall, -along);
    return vec_scale(vertex->wall, vertex->wall_count == 2 ? along : 0);
}

#endif
