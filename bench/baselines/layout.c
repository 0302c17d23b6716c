/* How particles lie in memory: an array of structs against a struct of arrays, each unsorted and
 * reordered by cell. One pass streams through them; the other gathers from neighbour lists. */
#include "cell_grid.h"
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

/* A particle is one cache line: these fields, and others that neither pass touches. */
enum { X, Y, Z, VX, VY, VZ, PRESSURE, FORCE_X, FORCE_Y, FORCE_Z, FIELDS = 16 };
enum { MOST_NEIGHBOURS = 125 }; /* the lattice sites within reach of a shaken particle */

typedef struct Particles {
    size_t count;
    bool structs;
    float *values;
    uint32_t *first, *neighbours; /* i's list runs from first[i] up to first[i + 1] */
} Particles;

static inline float *at(const Particles *all, bool structs, size_t particle, size_t field) {
    return &all->values[structs ? particle * FIELDS + field : field * all->count + particle];
}

/* Each pass is inlined once for each layout, so that its strides are constants. */
static inline __attribute__((always_inline)) void drift_in(const Particles *all, bool structs) {
    for (size_t i = 0; i < all->count; i++)
        for (size_t axis = 0; axis < 3; axis++)
            *at(all, structs, i, X + axis) += 1e-3f * *at(all, structs, i, VX + axis);
}

static inline __attribute__((always_inline)) void push_in(const Particles *all, bool structs) {
    for (size_t i = 0; i < all->count; i++) {
        float force[3] = {0};
        for (uint32_t k = all->first[i]; k < all->first[i + 1]; k++) {
            uint32_t j = all->neighbours[k];
            float apart[3], squared = 0, closing = 0;
            for (size_t axis = 0; axis < 3; axis++) {
                apart[axis] = *at(all, structs, i, X + axis) - *at(all, structs, j, X + axis);
                squared += apart[axis] * apart[axis];
                closing += apart[axis] *
                           (*at(all, structs, j, VX + axis) - *at(all, structs, i, VX + axis));
            }
            float rest = 1 - sqrtf(squared) / SUPPORT;
            float push = *at(all, structs, i, PRESSURE) + *at(all, structs, j, PRESSURE) + closing;
            for (size_t axis = 0; axis < 3; axis++)
                force[axis] += push * rest * rest * rest * apart[axis];
        }
        for (size_t axis = 0; axis < 3; axis++)
            *at(all, structs, i, FORCE_X + axis) = force[axis];
    }
}

static void drift(void *job) {
    const Particles *all = job;
    all->structs ? drift_in(all, true) : drift_in(all, false);
}

static void push(void *job) {
    const Particles *all = job;
    all->structs ? push_in(all, true) : push_in(all, false);
}

static void list_neighbours(Particles *all, const CellGrid *grid, bool reordered) {
    uint32_t total = 0;
    for (size_t i = 0; i < all->count; i++) {
        Point point = (reordered ? grid->sorted : grid->cloud->points)[i];
        FOR_CELLS_NEAR (cell, point, grid->side) {
            const uint32_t *range = &grid->start[cell_grid_bucket(grid, cell)];
            for (uint32_t j = range[0]; j < range[1]; j++)
                if (cloud_distance_squared(point, grid->sorted[j]) < SUPPORT * SUPPORT)
                    all->neighbours[total++] = reordered ? j : grid->order[j];
        }
        all->first[i + 1] = total;
    }
}

static void fill(const Particles *all, const Point *points) {
    for (size_t i = 0; i < all->count; i++) {
        Point p = points[i];
        float values[] = {p.x, p.y, p.z, sinf(p.y), sinf(p.z), sinf(p.x), 2 + cosf(p.z)};
        for (size_t field = X; field <= PRESSURE; field++)
            *at(all, all->structs, i, field) = values[field];
    }
}

/* One number for each particle, from what both passes wrote. Every variant adds its neighbours in
 * the same order, so these agree exactly. */
static float outcome(const Particles *all, size_t i) {
    float sum = 0;
    for (size_t axis = 0; axis < 3; axis++)
        sum += *at(all, all->structs, i, X + axis) + *at(all, all->structs, i, FORCE_X + axis);
    return sum;
}

static void measure(Particles *all, const CellGrid *grid, bool reordered, float *expected) {
    const char *name = all->structs ? "AoS" : "SoA";
    fill(all, reordered ? grid->sorted : grid->cloud->points);
    double gather = harness_time(push, all);
    drift(all);
    for (size_t i = 0; i < all->count; i++) {
        float *wanted = &expected[reordered ? grid->order[i] : i];
        if (all->structs && !reordered)
            *wanted = outcome(all, i);
        else
            harness_require_agreement(*wanted == outcome(all, i), name);
    }
    double stream = harness_time(drift, all);
    printf("| %s | %s | %zu | %.2f | %.0f |\n", name, reordered ? "reordered" : "unsorted",
           all->count, 1e9 * stream / all->count, 1e9 * gather / all->count);
}

int main(int argc, char **argv) {
    Cloud cloud = cloud_from_arguments(argc, argv, 1000000);
    CellGrid grid = cell_grid_hashed(&cloud, SUPPORT);
    cell_grid_allocate(&grid);
    cell_grid_sort(&grid);

    Particles all = {.count = cloud.count};
    all.values = harness_allocate(all.count, FIELDS * sizeof *all.values);
    all.first = harness_allocate(all.count + 1, sizeof *all.first);
    all.neighbours = harness_allocate(all.count, MOST_NEIGHBOURS * sizeof *all.neighbours);
    float *expected = harness_allocate(all.count, sizeof *expected);

    puts("| layout | order | particles | drift, ns/particle | forces from neighbour lists |\n"
         "| --- | --- | ---: | ---: | ---: |");
    for (int reordered = 0; reordered <= 1; reordered++) {
        list_neighbours(&all, &grid, reordered);
        all.structs = true;
        measure(&all, &grid, reordered, expected);
        all.structs = false;
        measure(&all, &grid, reordered, expected);
    }

    free(expected);
    free(all.values);
    free(all.first);
    free(all.neighbours);
    cell_grid_release(&grid);
    free(cloud.points);
    return 0;
}
