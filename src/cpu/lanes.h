/* Vectors of one value per particle: eight wide with AVX2, and four wide in the portable build. */
#ifndef SPUME_CPU_LANES_H
#define SPUME_CPU_LANES_H

#include "backend/shared.h"

#include <stdint.h>
#include <string.h>

#ifdef __AVX2__
#define LANES 8
#define VARIANT(name) name##_avx2
#else
#define LANES 4
#define VARIANT(name) name##_portable
#endif

typedef float real __attribute__((vector_size(4 * LANES)));
typedef int32_t whole __attribute__((vector_size(4 * LANES)));
typedef whole mask;

/* The four floats of one particle. */
typedef float Record __attribute__((vector_size(16)));

/* For each lane, the lane that it takes its value from. */
typedef whole Packing;

typedef struct real3 {
    real x, y, z;
} real3;

typedef struct real4 {
    real3 xyz;
    real w;
} real4;

/* Row b lists the set bits of b, to pack the lanes that a mask selects. */
typedef uint8_t PackTable[256][8];

FUNCTION real splat(float value) {
    return value - (real){0};
}

FUNCTION real load(const void *values) {
    real loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

FUNCTION void store(void *values, real stored) {
    memcpy(values, &stored, sizeof stored);
}

FUNCTION mask below(real a, real b) {
    return a < b;
}

#ifdef __AVX2__
#include "cpu/lanes_avx2.h"
#else
#include "cpu/lanes_portable.h"
#endif

FUNCTION mask first_lanes(int32_t count) {
    return lane_numbers() < count;
}

FUNCTION bool any_lane(mask selected) {
    return lane_bits(selected) != 0;
}

FUNCTION real only(mask selected, real value) {
    return (real)(selected & (whole)value);
}

FUNCTION whole to_whole(real value) {
    return __builtin_convertvector(value, whole);
}

FUNCTION real to_real(whole value) {
    return __builtin_convertvector(value, real);
}

FUNCTION float lane_sum(real value) {
    float sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += value[lane];
    return sum;
}

FUNCTION float lane_max(real value) {
    float most = value[0];
    for (int lane = 1; lane < LANES; lane++)
        most = value[lane] > most ? value[lane] : most;
    return most;
}

#endif
