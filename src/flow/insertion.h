/* Gathers particles to add to running liquid, never on top of one another or of what is there. */
#ifndef SPUME_FLOW_INSERTION_H
#define SPUME_FLOW_INSERTION_H

#include "state/points.h"

/* The particles accepted so far, in a chained hash of cells a spacing wide. */
typedef struct Insertion {
    Points points; /* places to try */
    Particles particles;
    uint32_t *head, *next;
    size_t buckets;
    double spacing;
    float radius;
    uint64_t first_id;
    float dye; /* of those that are added from here on; none at the beginning */
    /* Each emitter is known to have room until the run has emitted this many particles. */
    double room_until[MAX_EMITTERS];
} Insertion;

/* In spacings: how close to another a new particle may be without raising the density much. */
#define INSERTION_CLEARANCE 0.75

/* For up to `most` particles. */
spume_status insertion_begin(Insertion *insertion, const Model *model, const State *state,
                             double most, spume_error *error);
/* Takes one whatever is there, at a position relative to the origin, and returns its index. */
size_t insertion_add(Insertion *insertion, Vec position, Vec velocity);
/* Accepts a sampled point if it is clear of walls, and `clearance` spacings from all liquid. */
bool insertion_offer(Insertion *insertion, size_t point, Vec velocity, double clearance);
void insertion_free(Insertion *insertion);

#endif
