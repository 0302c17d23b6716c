/* How the surface passes through a cell, for each pattern of wet corners: as one to four patches,
 * each of which becomes a vertex (Nielson's dual marching cubes). A corner's bits are its x, y and
 * z. Edge 4 a + k runs along axis a, and k has the next axis's bit and then the last's. */
#ifndef SPUME_SURFACE_CUBES_H
#define SPUME_SURFACE_CUBES_H

#include <stdint.h>

enum { EDGES = 12, NO_PATCH = 255, NO_FACE = 6 };

typedef struct Cube {
    uint8_t patch_count;
    uint8_t patch_of[EDGES]; /* NO_PATCH for an edge that the surface does not cross */
    /* A face that one patch crosses twice, as 2 axis + side. If the cell behind it has the same,
     * the two would share an edge twice over, so each splits as its opposite pattern does. */
    uint8_t pinched_face;
} Cube;

typedef struct Cubes {
    Cube of[256];
} Cubes;

void cubes_tabulate(Cubes *cubes);

static inline int edge_start(int edge) {
    int axis = edge / 4;
    return (edge & 1) << (axis + 1) % 3 | (edge >> 1 & 1) << (axis + 2) % 3;
}

static inline int edge_end(int edge) {
    return edge_start(edge) | 1 << edge / 4;
}

#endif
