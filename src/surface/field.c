#include "surface/field.h"

#include <string.h>

enum { WIDTH = 2 * REACH };

/* Offsets count from the lattice's origin and not the block's, to round alike in every block. */
static void add_kernel(NodeSums samples, const int base[3], int dimensions, const float at[3],
                       Blob blob) {
    float scale = 1 / (blob.radius * blob.radius), squares[3][WIDTH];
    int first[3];
    for (int axis = 0; axis < 3; axis++) {
        int node = (int)at[axis] - REACH + 1;
        first[axis] = node - base[axis];
        for (int i = 0; i < WIDTH; i++) {
            float offset = (float)(node + i) - at[axis];
            squares[axis][i] = offset * offset * scale;
        }
    }
    for (int k = first[2] < 0 ? -first[2] : 0; k < WIDTH && first[2] + k < NODES; k++)
        for (int j = first[1] < 0 ? -first[1] : 0; j < WIDTH && first[1] + j < NODES; j++) {
            float across = 1 - squares[2][k] - squares[1][j];
            if (across <= 0 || (dimensions == 2 && first[1] + j != FLAT_LAYER))
                continue;
            float *row = &samples[first[2] + k][first[1] + j][ROW_LEAD + first[0]];
#pragma omp simd
            for (int i = 0; i < WIDTH; i++) {
                float rest = across - squares[0][i];
                rest = (rest + fabsf(rest)) / 2;
                row[i] += blob.height * rest * rest * rest;
            }
        }
}

static void sum_liquid(BlockField *field, const Makings *makings) {
    const Bins *bins = &makings->bins;
    int x = field->base[0] / REACH, y = field->base[1] / REACH, z = field->base[2] / REACH;
    memset(field->liquid, 0, sizeof field->liquid);
    for (int k = z - 1; k <= z + BLOCK_BINS; k++)
        for (int j = y - 1; j <= y + BLOCK_BINS; j++) {
            Span row = bins_row(bins, x - 1, x + BLOCK_BINS, j, k);
            for (uint32_t i = row.first; i < row.end; i++)
                add_kernel(field->liquid, field->base, bins->dimensions, bins->at[i],
                           makings->blobs.of[i]);
        }
}

/* The walls are filled with particles a spacing apart, each weighed by how much of it is inside. */
static void sum_walls(BlockField *field, const Makings *makings) {
    enum { STEP = CELLS_PER_SPACING, FIRST = STEP - REACH, LAST = BLOCK - FIRST };
    int dimensions = makings->bins.dimensions;
    int first_y = dimensions == 3 ? FIRST : FLAT_LAYER,
        last_y = dimensions == 3 ? LAST : FLAT_LAYER;
    double height = kernel_scale(dimensions, REACH);
    memset(field->walls, 0, sizeof field->walls);
    for (int z = FIRST; z <= LAST; z += STEP)
        for (int y = first_y; y <= last_y; y += STEP)
            for (int x = FIRST; x <= LAST; x += STEP) {
                Vec node = field_node(field, x, y, z);
                double inside = fmin(0.5 - vessel_room(&makings->vessel, node, NULL) / STEP, 1);
                if (inside > 0)
                    add_kernel(field->walls, field->base, dimensions,
                               (float[]){(float)node.x, (float)node.y, (float)node.z},
                               (Blob){REACH, (float)(inside * height)});
            }
}

/* Where no wall has any weight, none is near enough to ask for. */
static bool is_wet(const BlockField *field, const Makings *makings, int x, int y, int z) {
    return field_share(field, x, y, z) > 0.5f &&
           (field_openness(field, x, y, z) == 1 ||
            vessel_room(&makings->vessel, field_node(field, x, y, z), NULL) > 0);
}

void field_sample(BlockField *field, const Makings *makings, uint64_t block) {
    for (int axis = 0; axis < 3; axis++)
        field->base[axis] = BLOCK * key_part(block, axis);
    Bounds nodes = {field_node(field, 0, 0, 0), field_node(field, BLOCK, BLOCK, BLOCK)};
    field->has_walls = vessel_is_near(&makings->vessel, nodes, 2 * REACH);
    sum_liquid(field, makings);
    if (field->has_walls)
        sum_walls(field, makings);
    for (int z = 0; z < NODES; z++)
        for (int y = 0; y < NODES; y++) {
            field->wet[z][y] = 0;
            for (int x = 0; x < NODES; x++)
                if (field->liquid[z][y][ROW_LEAD + x] > 0 && is_wet(field, makings, x, y, z))
                    field->wet[z][y] |= 1U << x;
        }
}
