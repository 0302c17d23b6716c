/* Vectors of one value per particle. The build sets their width, LANES: 16 with AVX-512, 8 with
 * AVX2, and 4 for any processor. */
#ifndef SPUME_CPU_LANES_H
#define SPUME_CPU_LANES_H

#include "backend/shared.h"

#include <stdint.h>
#include <string.h>

typedef float real __attribute__((vector_size(4 * LANES)));
typedef int32_t whole __attribute__((vector_size(4 * LANES)));
typedef whole mask;

/* The four floats of one particle. */
typedef float Record __attribute__((vector_size(16)));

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

#if LANES == 16
#include "cpu/lanes_avx512.h"
#define VARIANT(name) name##_avx512
#elif LANES == 8
#include "cpu/lanes_avx2.h"
#define VARIANT(name) name##_avx2
#else
#include "cpu/lanes_portable.h"
#define VARIANT(name) name##_portable
#endif

#if LANES < 16
FUNCTION real4 load_own(const float *records) {
    const float *record[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        record[lane] = records + 4 * lane;
    return load_records(record);
}

FUNCTION real load_floats(const float *const value[LANES]) {
    real loaded = {0};
    for (size_t lane = 0; lane < LANES; lane++)
        loaded[lane] = *value[lane];
    return loaded;
}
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
