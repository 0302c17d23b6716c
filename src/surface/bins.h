/* Particles on a lattice of half a spacing, sorted into bins to find those near a point. Only bins
 * that hold some take memory. Lengths in this folder are in the lattice's cells. */
#ifndef SPUME_SURFACE_BINS_H
#define SPUME_SURFACE_BINS_H

#include "base/error.h"
#include "geometry/shape.h"

/* A bin is as wide as the widest kernel reaches, and a block is four bins. */
enum { CELLS_PER_SPACING = 2, REACH = 4, BLOCK_BINS = 4, BLOCK = BLOCK_BINS * REACH };
/* The y of a 2D scene, far enough inside a block to need no other. */
enum { FLAT_LAYER = 6 };

/* Particles in the scene's coordinates. An array that is not needed may be NULL. */
typedef struct Liquid {
    int dimensions;
    double spacing;
    size_t count;
    const double *position;
    const float *velocity, *pressure;
    const float *dye; /* four floats each; NULL gives all `color` */
    Vec color;
} Liquid;

typedef struct Bins {
    int dimensions;
    Pose frame;  /* of the lattice, at its node 0 */
    double cell; /* m */
    size_t count;
    float (*at)[3];
    uint32_t *source; /* each one's index in the liquid */
    size_t bin_count;
    uint64_t *keys;
    uint32_t *starts; /* of each bin, and the end of the last */
} Bins;

/* Takes the particles within reach of a box in `frame`. The lattice is anchored to the box, with
 * its lowest faces halfway between nodes. To free, after a failure too. */
spume_status bins_create(Bins *bins, const Liquid *liquid, Pose frame, Bounds box,
                         spume_error *error);
void bins_free(Bins *bins);

static inline Vec bins_to_lattice(const Bins *bins, Vec point) {
    return vec_scale(pose_undo(bins->frame, point), 1 / bins->cell);
}

static inline Vec bins_to_scene(const Bins *bins, Vec point) {
    return pose_apply(bins->frame, vec_scale(point, bins->cell));
}

static inline Vec bins_particle(const Bins *bins, size_t index) {
    return vec(bins->at[index][0], bins->at[index][1], bins->at[index][2]);
}

/* Of a bin or a block. Keys sort by z, then y, then x. */
enum { KEY_BITS = 21 };

static inline uint64_t key_of(int x, int y, int z) {
    return (uint64_t)z << 2 * KEY_BITS | (uint64_t)y << KEY_BITS | (uint64_t)x;
}

static inline int key_part(uint64_t key, int axis) {
    return (int)(key >> axis * KEY_BITS & ((1U << KEY_BITS) - 1));
}

/* The index of the first key that is not less. */
size_t keys_search(const uint64_t *keys, size_t count, uint64_t key);
/* Stably, with `values` if that is not NULL. False if memory runs out. */
bool keys_sort(uint64_t *keys, uint32_t *values, size_t count);

typedef struct Span {
    uint32_t first, end;
} Span;

/* The particles of the bins from x0 to x1. */
Span bins_row(const Bins *bins, int x0, int x1, int y, int z);

/* They hold every particle within reach of a point. */
typedef struct Nearby {
    Span rows[9];
} Nearby;

Nearby bins_near(const Bins *bins, Vec point);

/* The kernel (1 - r^2 / R^2)^3 is 1 in the middle. Times this, it sums to 1 over a liquid. */
static inline double kernel_scale(int dimensions, double radius) {
    double r = radius / CELLS_PER_SPACING;
    return dimensions == 3 ? 315 / (64 * PI * r * r * r) : 4 / (PI * r * r);
}

static inline double kernel_shape(double distance2, double radius) {
    double rest = 1 - distance2 / (radius * radius);
    return rest > 0 ? rest * rest * rest : 0;
}

#endif
