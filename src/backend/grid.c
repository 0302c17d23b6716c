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

/* A period of n cells adds as much to a key as one cell along the next axis does. That axis is
 * sheared by one cell over the period, which takes it off again. So keys are periodic, and a row of
 * cells is still one run. A period of under three cells is not divided at all. Returns the keys
 * that the tank covers. */
static double lay_periodic_cells(Vec size, double reach, Params *params, double strides[3]) {
    double keys = 1;
    Vec shear = vec(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        if (!axis_used(params->dimensions, axis))
            continue;
        double length = size.at[axis];
        double per_metre = sqrt(1 / (reach * reach) - vec_dot(shear, shear));
        double cells = floor(length * per_metre);
        bool is_periodic = vec_of(params->period).at[axis] > 0;
        bool wraps = is_periodic && cells >= 3;
        Vec row = vec_scale(shear, -1);
        row.at[axis] = wraps ? cells / length : is_periodic ? 0 : per_metre;
        params->cell_rows[axis] = float4_of(row, 0);
        shear = vec(0, 0, 0);
        shear.at[axis] = wraps ? 1 / length : 0;
        strides[axis] = keys;
        keys *= wraps ? cells : cells + MIN_SIDE;
    }
    return keys;
}

void grid_choose_periodic(Vec size, double reach, size_t capacity, Params *params) {
    const double most_per_layer = 1 << 22;
    double strides[3] = {0}, covered = lay_periodic_cells(size, 1.001 * reach, params, strides);
    while (strides[2] > most_per_layer)
        covered = lay_periodic_cells(size, reach *= 1.5, params, strides);
    uint keys = MIN_KEYS;
    while (keys < 4 * strides[2] || (keys < capacity / 2 && keys < covered))
        keys *= 2;
    params->key_mask = keys - 1;
    params->stride_y = (uint)strides[1];
    params->stride_z = (uint)strides[2];
}
