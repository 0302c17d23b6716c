#include "backend/grid.h"

enum { MIN_KEYS = 4096, MIN_SIDE = 5, STRIDE_TRIALS = 48 };

/* The squared length of the shortest offset between two cells with the same key, up to `reach`. */
static double nearest_alias(uint stride_y, uint stride_z, uint mask, int reach) {
    double nearest = (double)reach * reach;
    for (int z = 0; z < reach && (double)z * z < nearest; z++)
        for (int y = z ? -reach : 1; y < reach; y++) {
            uint key = ((uint)y * stride_y + (uint)z * stride_z) & mask;
            double x = fmin(key, mask + 1 - key);
            nearest = fmin(nearest, x * x + (double)y * y + (double)z * z);
        }
    return nearest;
}

/* A sheet of liquid on the floor should wrap as late as possible, and so should a block of it. */
static void choose_wrapped(int dimensions, Params *params) {
    double keys = (double)params->key_mask + 1;
    uint side = (uint)sqrt(keys) | 1U;
    params->stride_y = dimensions == 3 ? side : 0;
    params->stride_z = side;
    double best = 0;
    for (int trial = 1; dimensions == 3 && trial <= STRIDE_TRIALS; trial++) {
        uint stride = (uint)(keys * fmod(trial * 0.6180339887, 1));
        double distance = nearest_alias(side, stride, params->key_mask, (int)(1.2 * cbrt(keys)));
        if (distance > best) {
            best = distance;
            params->stride_z = stride;
        }
    }
}

void grid_choose(Vec cells, int dimensions, size_t capacity, Params *params) {
    double x = fmax(ceil(cells.x) + 2, MIN_SIDE);
    double y = dimensions == 3 ? fmax(ceil(cells.y) + 2, MIN_SIDE) : 1;
    double z = fmax(ceil(cells.z) + 2, MIN_SIDE);

    /* A cell of the bulk holds 4 particles or more, so even half as many keys as particles leave
     * most of the table free for spray. */
    uint keys = MIN_KEYS;
    while (keys < capacity / 2 && keys < x * y * z)
        keys *= 2;
    params->key_mask = keys - 1;

    /* Liquid keeps low, so the plain layout serves while a good part of the height fits. */
    if (x * y * fmax(z / 2, MIN_SIDE) <= keys) {
        params->stride_y = dimensions == 3 ? (uint)x : 0;
        params->stride_z = (uint)(x * y);
    } else {
        choose_wrapped(dimensions, params);
    }
}
