/* Adds particles to a running world, never on top of one another or of what is there. */
#ifndef SPUME_SIM_INSERTION_H
#define SPUME_SIM_INSERTION_H

#include "sim/particles.h"
#include "sim/points.h"

/* The particles accepted so far, in a chained hash of cells a spacing wide. */
typedef struct Insertion {
    Particles particles;
    uint32_t *head, *next;
    size_t buckets;
} Insertion;

/* In spacings: how close to another a new particle may be without raising the density much. */
#define INSERTION_CLEARANCE 0.75

/* For up to `most` particles. */
spume_status insertion_begin(World *world, size_t most, spume_error *error);
/* Takes one whatever is there, at a position relative to the origin, and returns its index. */
size_t insertion_add(World *world, Vec position, Vec velocity);
/* Accepts a sampled point if it is clear of walls, and `clearance` spacings from all liquid. */
bool insertion_offer(World *world, size_t point, Vec velocity, double clearance);
spume_status insertion_commit(World *world, spume_error *error);
void insertion_free(Insertion *insertion);

#endif
