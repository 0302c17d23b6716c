#include "surface/bins.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 7, DIGITS = 1 << DIGIT_BITS };

size_t keys_search(const uint64_t *keys, size_t count, uint64_t key) {
    size_t first = 0;
    while (count > 0) {
        size_t half = count / 2;
        bool is_before = keys[first + half] < key;
        first += is_before ? half + 1 : 0;
        count = is_before ? count - half - 1 : half;
    }
    return first;
}

/* A radix sort, which passes over the digits in which no two keys differ. */
bool keys_sort(uint64_t *keys, uint32_t *values, size_t count) {
    uint64_t *old_keys = malloc((count + 1) * (sizeof *keys + sizeof *values)), differing = 0;
    if (!old_keys)
        return false;
    uint32_t *old_values = (uint32_t *)(old_keys + count);
    for (size_t i = 0; i < count; i++)
        differing |= keys[i] ^ keys[0];
    for (int shift = 0; shift < 3 * KEY_BITS; shift += DIGIT_BITS) {
        if ((differing >> shift) % DIGITS == 0)
            continue;
        size_t next[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            next[1 + (keys[i] >> shift) % DIGITS]++;
        for (int digit = 0; digit < DIGITS; digit++)
            next[digit + 1] += next[digit];
        memcpy(old_keys, keys, count * sizeof *keys);
        if (values)
            memcpy(old_values, values, count * sizeof *values);
        for (size_t i = 0; i < count; i++) {
            size_t to = next[(old_keys[i] >> shift) % DIGITS]++;
            keys[to] = old_keys[i];
            if (values)
                values[to] = old_values[i];
        }
    }
    free(old_keys);
    return true;
}

static Vec local_position(const Liquid *liquid, Pose frame, size_t index) {
    const double *p = liquid->position + 3 * index;
    return pose_undo(frame, vec(p[0], p[1], p[2]));
}

/* Lists the particles in `source`, and puts node 0 a whole number of blocks below them all. */
static spume_status place_lattice(Bins *bins, const Liquid *liquid, Pose frame, Bounds box,
                                  spume_error *error) {
    Bounds held = bounds_empty();
    for (size_t i = 0; i < liquid->count; i++) {
        Vec point = local_position(liquid, frame, i);
        if (!isfinite(vec_dot(point, point)) ||
            !bounds_near((Bounds){point, point}, box, REACH * bins->cell))
            continue;
        held = bounds_with(held, point);
        bins->source[bins->count++] = (uint32_t)i;
    }
    Vec origin = vec(0, 0, 0);
    double block = BLOCK * bins->cell, most = (1 << KEY_BITS) * REACH - 4 * BLOCK;
    for (int axis = 0; bins->count > 0 && axis < 3; axis++) {
        double anchor = box.min.at[axis] - bins->cell / 2;
        origin.at[axis] = anchor + block * (floor((held.min.at[axis] - anchor) / block) - 1);
        if (bounds_size(held).at[axis] > most * bins->cell)
            return FAIL(error, SPUME_ERROR_LIMIT,
                        "the liquid is spread over more than %.0f spacings, too far for a surface",
                        most / CELLS_PER_SPACING);
    }
    if (bins->dimensions == 2)
        origin.y = -FLAT_LAYER * bins->cell;
    bins->frame = (Pose){pose_apply(frame, origin), frame.rotation};
    return SPUME_OK;
}

static void place_particle(const Bins *bins, const Liquid *liquid, size_t index, float at[3]) {
    Vec point = vec_scale(local_position(liquid, bins->frame, index), 1 / bins->cell);
    for (int axis = 0; axis < 3; axis++)
        at[axis] = axis_used(bins->dimensions, axis) ? (float)point.at[axis] : FLAT_LAYER;
}

/* Leaves one key for each bin. */
static bool list_bins(Bins *bins) {
    size_t count = 0;
    for (size_t i = 0; i < bins->count; i++)
        count += i == 0 || bins->keys[i] != bins->keys[i - 1];
    uint64_t *keys = malloc((count + 1) * sizeof *keys);
    bins->starts = malloc((count + 1) * sizeof *bins->starts);
    for (size_t i = 0; keys && bins->starts && i < bins->count; i++)
        if (i == 0 || bins->keys[i] != bins->keys[i - 1]) {
            keys[bins->bin_count] = bins->keys[i];
            bins->starts[bins->bin_count++] = (uint32_t)i;
        }
    free(bins->keys);
    bins->keys = keys;
    if (bins->starts)
        bins->starts[count] = (uint32_t)bins->count;
    return keys && bins->starts;
}

spume_status bins_create(Bins *bins, const Liquid *liquid, Pose frame, Bounds box,
                         spume_error *error) {
    *bins = (Bins){.dimensions = liquid->dimensions,
                   .cell = liquid->spacing / CELLS_PER_SPACING,
                   .source = malloc((liquid->count + 1) * sizeof *bins->source)};
    if (!bins->source)
        return OUT_OF_MEMORY(error);
    TRY(place_lattice(bins, liquid, frame, box, error));
    bins->keys = malloc((bins->count + 1) * sizeof *bins->keys);
    bins->at = malloc((bins->count + 1) * sizeof *bins->at);
    if (!bins->keys || !bins->at)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < bins->count; i++) {
        float at[3];
        place_particle(bins, liquid, bins->source[i], at);
        bins->keys[i] = key_of((int)at[0] / REACH, (int)at[1] / REACH, (int)at[2] / REACH);
    }
    if (!keys_sort(bins->keys, bins->source, bins->count) || !list_bins(bins))
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < bins->count; i++)
        place_particle(bins, liquid, bins->source[i], bins->at[i]);
    return SPUME_OK;
}

void bins_free(Bins *bins) {
    free(bins->at);
    free(bins->source);
    free(bins->keys);
    free(bins->starts);
    *bins = (Bins){0};
}

Span bins_row(const Bins *bins, int x0, int x1, int y, int z) {
    if (x1 < 0 || y < 0 || z < 0)
        return (Span){0, 0};
    size_t first = keys_search(bins->keys, bins->bin_count, key_of(x0 > 0 ? x0 : 0, y, z));
    size_t end = first;
    while (end < bins->bin_count && bins->keys[end] <= key_of(x1, y, z))
        end++;
    return (Span){bins->starts[first], bins->starts[end]};
}

Nearby bins_near(const Bins *bins, Vec point) {
    Nearby nearby = {0};
    int bin[3];
    for (int axis = 0; axis < 3; axis++) {
        if (!(point.at[axis] >= 0 && point.at[axis] < ((1 << KEY_BITS) - 2) * REACH))
            return nearby;
        bin[axis] = (int)point.at[axis] / REACH;
    }
    for (int row = 0; row < 9; row++)
        if (bins->dimensions == 3 || row % 3 == 1)
            nearby.rows[row] =
                bins_row(bins, bin[0] - 1, bin[0] + 1, bin[1] + row % 3 - 1, bin[2] + row / 3 - 1);
    return nearby;
}
