#include "surface/cubes.h"

#include <stdbool.h>

static bool is_wet(int pattern, int corner) {
    return pattern >> corner & 1;
}

static bool is_crossed(int pattern, int edge) {
    return is_wet(pattern, edge_start(edge)) != is_wet(pattern, edge_end(edge));
}

static int dry_end(int pattern, int edge) {
    return is_wet(pattern, edge_start(edge)) ? edge_end(edge) : edge_start(edge);
}

static int list_crossed(int pattern, int face, int edges[4]) {
    int count = 0, axis = face / 2;
    for (int edge = 0; edge < EDGES; edge++)
        if (edge / 4 != axis && (edge_start(edge) >> axis & 1) == face % 2 &&
            is_crossed(pattern, edge))
            edges[count++] = edge;
    return count;
}

static void join(int *labels, int a, int b) {
    int from = labels[b], to = labels[a];
    for (int edge = 0; edge < EDGES; edge++)
        if (labels[edge] == from)
            labels[edge] = to;
}

/* Where a face is wet on a diagonal, its dry corners are cut off, so that sheets stay whole. */
static void label_loops(int pattern, int *labels) {
    for (int edge = 0; edge < EDGES; edge++)
        labels[edge] = edge;
    for (int face = 0; face < 6; face++) {
        int edges[4], count = list_crossed(pattern, face, edges);
        for (int a = 0; a < count; a++)
            for (int b = 0; b < a; b++)
                if (count == 2 || dry_end(pattern, edges[a]) == dry_end(pattern, edges[b]))
                    join(labels, edges[a], edges[b]);
    }
}

static Cube cube_for(int pattern) {
    Cube cube = {.pinched_face = NO_FACE};
    int labels[EDGES], numbers[EDGES] = {0}; /* of the patches, from 1 */
    label_loops(pattern, labels);
    for (int edge = 0; edge < EDGES; edge++) {
        if (is_crossed(pattern, edge) && numbers[labels[edge]] == 0)
            numbers[labels[edge]] = ++cube.patch_count;
        cube.patch_of[edge] = is_crossed(pattern, edge) ? numbers[labels[edge]] - 1 : NO_PATCH;
    }
    for (int face = 0; face < 6; face++) {
        int edges[4];
        if (list_crossed(pattern, face, edges) == 4 && cube.patch_count == 1)
            cube.pinched_face = (uint8_t)face;
    }
    return cube;
}

void cubes_tabulate(Cubes *cubes) {
    for (int pattern = 0; pattern < 256; pattern++)
        cubes->of[pattern] = cube_for(pattern);
}
