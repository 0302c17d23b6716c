/* Noise by a hash, so that every run has the same. */
#ifndef SPUME_BASE_NOISE_H
#define SPUME_BASE_NOISE_H

#include "base/vector.h"

#include <stdint.h>

static inline uint32_t noise_bits(uint32_t key) {
    uint32_t hash = (key + 1) * 2654435761U;
    hash = (hash ^ hash >> 15) * 2246822519U;
    return hash ^ hash >> 13;
}

/* From -1 to 1. */
static inline double noise(uint32_t key) {
    return (double)noise_bits(key) / 2147483648.0 - 1;
}

/* Up to `size` each way along each axis. */
static inline Vec noise_vector(int dimensions, uint32_t key, double size) {
    return vec_scale(
        vec(noise(3 * key), dimensions == 3 ? noise(3 * key + 1) : 0, noise(3 * key + 2)), size);
}

#endif
