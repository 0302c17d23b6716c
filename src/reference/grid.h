/* Neighbour search through a chained spatial hash (Teschner et al. 2003). */
#ifndef SPUME_REFERENCE_GRID_H
#define SPUME_REFERENCE_GRID_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The neighbours of particle i are indices[first[i]] up to indices[first[i + 1]]. */
typedef struct NeighbourTable {
    size_t *first;
    uint32_t *indices;
    size_t room;
} NeighbourTable;

/* `position` is x, y, z and radius. Two particles are neighbours within the smaller radius, also a
 * `period` apart along x or y unless that is 0. False when out of memory. */
bool neighbours_find(NeighbourTable *table, double *const position[4], size_t count,
                     const double period[2]);
void neighbours_free(NeighbourTable *table);

#endif
