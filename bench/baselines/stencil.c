/* The size of a cell: larger ones mean fewer look-ups, and more candidates that are too far. */
#include "cell_grid.h"
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

static CellGrid measure(const char *name, const Cloud *cloud, float side) {
    CellGrid grid = cell_grid_hashed(cloud, side);
    cell_grid_allocate(&grid);
    double seconds = harness_time(cell_grid_sort, &grid);
    seconds += harness_time(cell_grid_sum, &grid);
    double candidates = 0, neighbours = 0;
    for (uint32_t i = 0; i < cloud->count; i++) {
        candidates += grid.sums[i].candidates;
        neighbours += grid.sums[i].neighbours;
    }
    printf("| %s | %.0f | %.1f%% | %.0f |\n", name, candidates / cloud->count,
           100 * neighbours / candidates, 1e9 * seconds / cloud->count);
    return grid;
}

static void compare(const char *name, const CellGrid *usual, float side) {
    CellGrid grid = measure(name, usual->cloud, side);
    harness_require_agreement(cloud_sums_agree(usual->sums, grid.sums, grid.cloud->count), name);
    cell_grid_release(&grid);
}

int main(int argc, char **argv) {
    Cloud cloud = cloud_from_arguments(argc, argv, 100000);
    puts("| cells searched | candidates | that are neighbours | sort and sum, ns/particle |\n"
         "| --- | ---: | ---: | ---: |");
    CellGrid usual = measure("27 of side h", &cloud, SUPPORT);
    compare("8 of side 2h", &usual, 2 * SUPPORT);
    compare("125 of side h/2", &usual, SUPPORT / 2);
    cell_grid_release(&usual);
    free(cloud.points);
    return 0;
}
