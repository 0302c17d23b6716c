#include "reference/grid.h"

#include <math.h>
#include <stdlib.h>

static const uint32_t NONE = UINT32_MAX;

typedef struct Cell {
    int32_t at[3];
} Cell;

typedef struct Grid {
    double *const *position;
    size_t buckets;
    uint32_t *head, *next;
    Cell *cells;
} Grid;

static size_t bucket_of(const Grid *grid, Cell cell) {
    return ((uint32_t)cell.at[0] * 73856093U ^ (uint32_t)cell.at[1] * 19349663U ^
            (uint32_t)cell.at[2] * 83492791U) %
           grid->buckets;
}

static void fill(Grid *grid, size_t count) {
    double side = 0;
    for (size_t i = 0; i < count; i++)
        side = fmax(side, grid->position[3][i]);
    for (size_t bucket = 0; bucket < grid->buckets; bucket++)
        grid->head[bucket] = NONE;
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++)
            grid->cells[i].at[axis] =
                (int32_t)fmin(fmax(floor(grid->position[axis][i] / side), -1e9), 1e9);
        size_t bucket = bucket_of(grid, grid->cells[i]);
        grid->next[i] = grid->head[bucket];
        grid->head[bucket] = (uint32_t)i;
    }
}

/* Cells share buckets, so j counts only from the cell that it is really in. */
static bool is_neighbour(const Grid *grid, size_t i, size_t j, Cell cell) {
    double distance2 = 0;
    for (int axis = 0; axis < 3; axis++) {
        double offset = grid->position[axis][i] - grid->position[axis][j];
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

static bool list_all(NeighbourTable *table, const Grid *grid, size_t count) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        table->first[i] = length;
        const int32_t *own = grid->cells[i].at;
        for (int k = 0; k < 27; k++) {
            Cell cell = {{own[0] + k % 3 - 1, own[1] + k / 3 % 3 - 1, own[2] + k / 9 - 1}};
            for (uint32_t j = grid->head[bucket_of(grid, cell)]; j != NONE; j = grid->next[j])
                if (is_neighbour(grid, i, j, cell) && !append(table, &length, j))
                    return false;
        }
    }
    table->first[count] = length;
    return true;
}

bool neighbours_find(NeighbourTable *table, double *const position[4], size_t count) {
    Grid grid = {.position = position, .buckets = 2 * count + 1};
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
