/* A hashed grid against a dense one, as the tank around the same water grows. */
#include "cell_grid.h"
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

static const double MOST_TABLE_BYTES = 1e9;

/* Returns the grid with its sums, unless its table is too large to try. */
static CellGrid measure(const char *name, const char *tank, CellGrid grid) {
    double count = grid.cloud->count, bytes = (double)grid.buckets * sizeof *grid.start;
    printf("| %s | %s | %.1f |", name, tank, bytes / count);
    if (bytes > MOST_TABLE_BYTES) {
        printf(" not run: %.0f GB | |\n", bytes / 1e9);
        return grid;
    }
    cell_grid_allocate(&grid);
    printf(" %.1f |", 1e9 * harness_time(cell_grid_sort, &grid) / count);
    printf(" %.0f |\n", 1e9 * harness_time(cell_grid_sum, &grid) / count);
    return grid;
}

int main(int argc, char **argv) {
    Cloud cloud = cloud_from_arguments(argc, argv, 100000);
    puts("| grid | tank, each way | table, bytes/particle | sort, ns/particle | density sum |\n"
         "| --- | --- | ---: | ---: | ---: |");
    CellGrid hashed = measure("hashed", "any", cell_grid_hashed(&cloud, SUPPORT));
    for (int scale = 1; scale <= 100; scale *= 10) {
        Point tank = {scale * cloud.tank.x, scale * cloud.tank.y, scale * cloud.tank.z};
        char label[16];
        snprintf(label, sizeof label, "x %d", scale);
        CellGrid dense = measure("dense", label, cell_grid_dense(&cloud, SUPPORT, tank));
        if (dense.sums)
            harness_require_agreement(cloud_sums_agree(hashed.sums, dense.sums, cloud.count),
                                      "dense");
        cell_grid_release(&dense);
    }
    cell_grid_release(&hashed);
    free(cloud.points);
    return 0;
}
