#include "cell_grid.h"

#include "harness.h"

#include <stdlib.h>
#include <string.h>

CellGrid cell_grid_hashed(const Cloud *cloud, float side) {
    /* Four buckets for each occupied cell, and enough that one search meets no bucket twice. */
    uint64_t buckets = 4096;
    while ((float)buckets < 4 * (float)cloud->count / (side * side * side))
        buckets *= 2;
    uint64_t row = (uint64_t)cbrt((double)buckets);
    return (CellGrid){side, row, row * row, buckets - 1, buckets, .cloud = cloud};
}

CellGrid cell_grid_dense(const Cloud *cloud, float side, Point tank) {
    Cell last = cell_at(tank, SUPPORT, side);
    uint64_t row = last.x + 1, slab = row * (last.y + 1);
    return (CellGrid){side, row, slab, UINT64_MAX, slab * (last.z + 1), .cloud = cloud};
}

void cell_grid_allocate(CellGrid *grid) {
    grid->start = harness_allocate(grid->buckets + 1, sizeof *grid->start);
    grid->order = harness_allocate(grid->cloud->count, sizeof *grid->order);
    grid->sorted = harness_allocate(grid->cloud->count, sizeof *grid->sorted);
    grid->sums = harness_allocate(grid->cloud->count, sizeof *grid->sums);
}

void cell_grid_release(CellGrid *grid) {
    free(grid->start);
    free(grid->order);
    free(grid->sorted);
    free(grid->sums);
}

static uint64_t bucket_of(const CellGrid *grid, uint32_t particle) {
    return cell_grid_bucket(grid, cell_at(grid->cloud->points[particle], 0, grid->side));
}

void cell_grid_sort(void *job) {
    CellGrid *grid = job;
    memset(grid->start, 0, (grid->buckets + 1) * sizeof *grid->start);
    for (uint32_t i = 0; i < grid->cloud->count; i++)
        grid->start[bucket_of(grid, i)]++;
    for (uint64_t bucket = 1; bucket <= grid->buckets; bucket++)
        grid->start[bucket] += grid->start[bucket - 1];
    /* Each entry is now its bucket's end, and filling from the back leaves it at the start. */
    for (uint32_t i = grid->cloud->count; i-- > 0;) {
        uint32_t place = --grid->start[bucket_of(grid, i)];
        grid->order[place] = i;
        grid->sorted[place] = grid->cloud->points[i];
    }
}

void cell_grid_sum(void *job) {
    CellGrid *grid = job;
    for (uint32_t i = 0; i < grid->cloud->count; i++) {
        Point point = grid->sorted[i];
        Sum sum = {0};
        FOR_CELLS_NEAR (cell, point, grid->side) {
            const uint32_t *range = &grid->start[cell_grid_bucket(grid, cell)];
            for (uint32_t j = range[0]; j < range[1]; j++)
                cloud_add(&sum, point, grid->sorted[j]);
        }
        grid->sums[grid->order[i]] = sum;
    }
}
