/* The work that the search baselines share: a density sum over disordered particles.
 * Lengths are in particle spacings. */
#ifndef SPUME_BENCH_CLOUD_H
#define SPUME_BENCH_CLOUD_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SUPPORT 2.0f

typedef struct Point {
    float x, y, z;
} Point;

typedef struct Cloud {
    uint32_t count;
    Point *points;
    Point tank; /* its far corner */
} Cloud;

typedef struct Sum {
    float density;
    uint32_t neighbours, candidates;
} Sum;

/* The benchmark's block of water: a shaken lattice, stored in random order as after mixing. */
Cloud cloud_create(uint32_t count);
/* The same, with as many particles as the program's argument says. */
Cloud cloud_from_arguments(int argc, char **argv, uint32_t usual);

/* The same neighbours for each particle, and the same density up to the order of the sum. */
bool cloud_sums_agree(const Sum *a, const Sum *b, uint32_t count);

static inline float cloud_distance_squared(Point a, Point b) {
    float x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return x * x + y * y + z * z;
}

/* Adds a candidate to a particle's sum, with Wendland's C2 kernel less its constant factor. */
static inline void cloud_add(Sum *sum, Point particle, Point candidate) {
    float squared = cloud_distance_squared(particle, candidate);
    sum->candidates++;
    if (squared >= SUPPORT * SUPPORT)
        return;
    float q = sqrtf(squared) / SUPPORT, rest = (1 - q) * (1 - q);
    sum->density += rest * rest * (1 + 4 * q);
    sum->neighbours++;
}

#endif
