/* A uniform grid filled by counting sort. A cell's bucket is (x + row y + slab z) & mask, which
 * serves both a dense grid over the tank and a hashed one that wraps. */
#ifndef SPUME_BENCH_CELL_GRID_H
#define SPUME_BENCH_CELL_GRID_H

#include "cloud.h"

typedef struct Cell {
    uint32_t x, y, z;
} Cell;

typedef struct CellGrid {
    float side;
    uint64_t row, slab, mask, buckets;
    const Cloud *cloud;
    uint32_t *start; /* bucket b holds the places from start[b] up to start[b + 1] */
    uint32_t *order; /* the particle at each place */
    Point *sorted;   /* its position */
    Sum *sums;       /* by particle */
} CellGrid;

/* These lay a grid out; cell_grid_allocate() then gives it memory. */
CellGrid cell_grid_hashed(const Cloud *cloud, float side);
CellGrid cell_grid_dense(const Cloud *cloud, float side, Point tank);
void cell_grid_allocate(CellGrid *grid);
void cell_grid_release(CellGrid *grid);

/* The two halves of a search. `job` is the grid, as harness_time() passes it. */
void cell_grid_sort(void *job);
void cell_grid_sum(void *job);

/* The cell of a point moved by `shift` along each axis. Cells start one support outside the tank,
 * so that no search reaches a negative one. */
static inline Cell cell_at(Point point, float shift, float side) {
    return (Cell){(uint32_t)((point.x + shift + SUPPORT) / side),
                  (uint32_t)((point.y + shift + SUPPORT) / side),
                  (uint32_t)((point.z + shift + SUPPORT) / side)};
}

static inline uint64_t cell_grid_bucket(const CellGrid *grid, Cell cell) {
    return (cell.x + grid->row * cell.y + grid->slab * cell.z) & grid->mask;
}

/* Runs a statement for each cell that the support around `point` touches. */
#define FOR_CELLS_NEAR(cell, point, side)                                                          \
    for (Cell low = cell_at(point, -SUPPORT, side), high = cell_at(point, SUPPORT, side),          \
              (cell) = low;                                                                        \
         (cell).z <= high.z; (cell).z++)                                                           \
        for ((cell).y = low.y; (cell).y <= high.y; (cell).y++)                                     \
            for ((cell).x = low.x; (cell).x <= high.x; (cell).x++)

#endif
