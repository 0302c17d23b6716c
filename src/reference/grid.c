#include "reference/grid.h"

#include <math.h>
#include <stdlib.h>

static const uint32_t NONE = UINT32_MAX;

typedef struct Cell {
    int32_t at[3];
} Cell;

typedef struct Grid {
    double *const *position;
    const double *period;
    double side;
    size_t buckets;
    uint32_t *head, *next;
    Cell *cells;
} Grid;

static size_t bucket_of(const Grid *grid, Cell cell) {
    return ((uint32_t)cell.at[0] * 73856093U ^ (uint32_t)cell.at[1] * 19349663U ^
            (uint32_t)cell.at[2] * 83492791U) %
           grid->buckets;
}

static Cell cell_at(const Grid *grid, const double point[3]) {
    Cell cell;
    for (int axis = 0; axis < 3; axis++)
        cell.at[axis] = (int32_t)fmin(fmax(floor(point[axis] / grid->side), -1e9), 1e9);
    return cell;
}

static void fill(Grid *grid, size_t count) {
    double *const *at = grid->position;
    for (size_t i = 0; i < count; i++)
        grid->side = fmax(grid->side, at[3][i]);
    for (size_t bucket = 0; bucket < grid->buckets; bucket++)
        grid->head[bucket] = NONE;
    for (size_t i = 0; i < count; i++) {
        grid->cells[i] = cell_at(grid, (double[]){at[0][i], at[1][i], at[2][i]});
        size_t bucket = bucket_of(grid, grid->cells[i]);
        grid->next[i] = grid->head[bucket];
        grid->head[bucket] = (uint32_t)i;
    }
}

/* Cells share buckets, so j counts only from the cell that it is really in. */
static bool is_neighbour(const Grid *grid, size_t i, const double point[3], size_t j, Cell cell) {
    double distance2 = 0;
    for (int axis = 0; axis < 3; axis++) {
        double offset = point[axis] - grid->position[axis][j];
        distance2 += offset * offset;
    }
    const int32_t *own = grid->cells[j].at;
    return distance2 < grid->position[3][i] * grid->position[3][i] &&
           distance2 < grid->position[3][j] * grid->position[3][j] && i != j &&
           own[0] == cell.at[0] && own[1] == cell.at[1] && own[2] == cell.at[2];
}

static bool append(NeighbourTable *table, size_t *length, uint32_t index) {
    if (*length == table->room) {
        size_t room = 2 * table->room + 1024;
        uint32_t *indices = realloc(table->indices, room * sizeof *indices);
        if (!indices)
            return false;
        table->indices = indices;
        table->room = room;
    }
    table->indices[(*length)++] = index;
    return true;
}

/* Those of particle i around `point`, which is its place or an image of it. */
static bool list_around(NeighbourTable *table, size_t *length, const Grid *grid, size_t i,
                        const double point[3]) {
    Cell own = cell_at(grid, point);
    for (int k = 0; k < 27; k++) {
        Cell cell = {{own.at[0] + k % 3 - 1, own.at[1] + k / 3 % 3 - 1, own.at[2] + k / 9 - 1}};
        for (uint32_t j = grid->head[bucket_of(grid, cell)]; j != NONE; j = grid->next[j])
            if (is_neighbour(grid, i, point, j, cell) && !append(table, length, j))
                return false;
    }
    return true;
}

static bool list_all(NeighbourTable *table, const Grid *grid, size_t count) {
    size_t length = 0;
    int most_x = grid->period[0] > 0, most_y = grid->period[1] > 0;
    for (size_t i = 0; i < count; i++) {
        table->first[i] = length;
        for (int x = -most_x; x <= most_x; x++)
            for (int y = -most_y; y <= most_y; y++) {
                double point[3] = {grid->position[0][i] + x * grid->period[0],
                                   grid->position[1][i] + y * grid->period[1],
                                   grid->position[2][i]};
                if (!list_around(table, &length, grid, i, point))
                    return false;
            }
    }
    table->first[count] = length;
    return true;
}

bool neighbours_find(NeighbourTable *table, double *const position[4], size_t count,
                     const double period[2]) {
    Grid grid = {.position = position, .period = period, .buckets = 2 * count + 1};
    grid.head = calloc(grid.buckets, sizeof *grid.head);
    grid.next = calloc(count + 1, sizeof *grid.next);
    grid.cells = calloc(count + 1, sizeof *grid.cells);
    free(table->first);
    table->first = calloc(count + 1, sizeof *table->first);
    bool ok = grid.head && grid.next && grid.cells && table->first;
    if (ok) {
        fill(&grid, count);
        ok = list_all(table, &grid, count);
    }
    free(grid.head);
    free(grid.next);
    free(grid.cells);
    return ok;
}

void neighbours_free(NeighbourTable *table) {
    free(table->first);
    free(table->indices);
    *table = (NeighbourTable){0};
}
