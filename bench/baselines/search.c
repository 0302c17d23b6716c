/* Four ways to find neighbours: brute force, a chained hash, open addressing and counting sort. */
#include "cell_grid.h"
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX
enum { MOST_FOR_BRUTE_FORCE = 20000 };

/* Both hash tables link particles into lists. A chained bucket's list holds every cell that falls
 * in it; with open addressing a bucket belongs to one cell, and the others move on. */
typedef struct Table {
    const Cloud *cloud;
    bool open;
    uint32_t mask;
    uint32_t *head, *next;
    Cell *owner; /* the cell of each bucket if open, else of each particle */
    Sum *sums;
} Table;

static bool same_cell(Cell a, Cell b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static uint32_t find_bucket(const Table *table, Cell cell) {
    uint32_t bucket = (cell.x * 73856093u ^ cell.y * 19349663u ^ cell.z * 83492791u) & table->mask;
    while (table->open && table->head[bucket] != NONE && !same_cell(table->owner[bucket], cell))
        bucket = (bucket + 1) & table->mask;
    return bucket;
}

static void fill_table(void *job) {
    Table *table = job;
    memset(table->head, 0xff, (table->mask + 1) * sizeof *table->head);
    for (uint32_t i = 0; i < table->cloud->count; i++) {
        Cell cell = cell_at(table->cloud->points[i], 0, SUPPORT);
        uint32_t bucket = find_bucket(table, cell);
        table->owner[table->open ? bucket : i] = cell;
        table->next[i] = table->head[bucket];
        table->head[bucket] = i;
    }
}

static void sum_from_table(void *job) {
    Table *table = job;
    const Point *points = table->cloud->points;
    for (uint32_t i = 0; i < table->cloud->count; i++) {
        Sum sum = {0};
        FOR_CELLS_NEAR (cell, points[i], SUPPORT) {
            /* Two cells of one search may share a chain, whose particles must count only once. */
            for (uint32_t j = table->head[find_bucket(table, cell)]; j != NONE; j = table->next[j])
                if (table->open || same_cell(table->owner[j], cell))
                    cloud_add(&sum, points[i], points[j]);
        }
        table->sums[i] = sum;
    }
}

static void sum_by_brute_force(void *job) {
    Table *table = job;
    const Point *points = table->cloud->points;
    for (uint32_t i = 0; i < table->cloud->count; i++) {
        Sum sum = {0};
        for (uint32_t j = 0; j < table->cloud->count; j++)
            cloud_add(&sum, points[i], points[j]);
        table->sums[i] = sum;
    }
}

static void print_row(const char *name, uint32_t count, double build, double sum) {
    printf("| %s | %u | %.1f | %.0f | %.0f |\n", name, count, 1e9 * build / count,
           1e9 * sum / count, 1e9 * (build + sum) / count);
}

static void measure(const char *name, void (*fill)(void *), void (*sum)(void *), Table *table,
                    const Sum *expected) {
    uint32_t count = table->cloud->count;
    memset(table->sums, 0, count * sizeof *table->sums);
    double build = fill ? harness_time(fill, table) : 0;
    print_row(name, count, build, harness_time(sum, table));
    harness_require_agreement(cloud_sums_agree(expected, table->sums, count), name);
}

static void compare(Cloud cloud) {
    CellGrid grid = cell_grid_hashed(&cloud, SUPPORT);
    cell_grid_allocate(&grid);
    double sort = harness_time(cell_grid_sort, &grid), sum = harness_time(cell_grid_sum, &grid);

    Table table = {.cloud = &cloud, .mask = grid.mask, .open = false};
    table.head = harness_allocate(grid.buckets, sizeof *table.head);
    table.next = harness_allocate(cloud.count, sizeof *table.next);
    table.owner = harness_allocate(grid.buckets + cloud.count, sizeof *table.owner);
    table.sums = harness_allocate(cloud.count, sizeof *table.sums);
    if (cloud.count <= MOST_FOR_BRUTE_FORCE)
        measure("brute force", NULL, sum_by_brute_force, &table, grid.sums);
    measure("chained hash", fill_table, sum_from_table, &table, grid.sums);
    table.open = true;
    measure("open addressing", fill_table, sum_from_table, &table, grid.sums);
    print_row("counting sort, reordered", cloud.count, sort, sum);

    free(table.head);
    free(table.next);
    free(table.owner);
    free(table.sums);
    cell_grid_release(&grid);
    free(cloud.points);
}

int main(int argc, char **argv) {
    Cloud cloud = cloud_from_arguments(argc, argv, 100000);
    puts("| search | particles | build, ns/particle | density sum | total |\n"
         "| --- | ---: | ---: | ---: | ---: |");
    compare(cloud_create(cloud.count / 10));
    compare(cloud);
    return 0;
}
