/* The size and strides of the hash grid. With a linear hash, the grid is dense when the tank fits
 * the table and wraps when it does not, and cells along x stay one run of particles. */
#ifndef SPUME_BACKEND_GRID_H
#define SPUME_BACKEND_GRID_H

#include "backend/shared.h"
#include "base/vector.h"

#include <stddef.h>

/* Sets the strides and the mask for a domain of `cells` cells along each axis. Cells up to two
 * apart on each axis get different keys. */
void grid_choose(Vec cells, int dimensions, size_t capacity, Params *params);

/* The same and `cell_rows`, for a tank of that size with `params->period`. Cells one apart cover
 * `reach`, and get different keys. */
void grid_choose_periodic(Vec size, double reach, size_t capacity, Params *params);

/* What to add to a key for one of the rows of cells, `rings` each way, around it. */
static inline uint grid_row_offset(const Params *params, int rings, int row) {
    int side = 2 * rings + 1;
    int y = params->dimensions == 3 ? row % side - rings : 0;
    int z = (params->dimensions == 3 ? row / side : row) - rings;
    return (uint)y * params->stride_y + (uint)z * params->stride_z - (uint)rings;
}

static inline int grid_row_count(const Params *params, int rings) {
    return params->dimensions == 3 ? (2 * rings + 1) * (2 * rings + 1) : 2 * rings + 1;
}

#endif
