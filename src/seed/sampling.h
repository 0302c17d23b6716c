/* The liquid at the start: a lattice of particles in the scene's fluid shapes. */
#ifndef SPUME_SEED_SAMPLING_H
#define SPUME_SEED_SAMPLING_H

#include "scene/scene.h"

typedef struct Sample {
    size_t count, left_out;
    Bounds bounds;   /* of the liquid; with none, the tank's centre */
    Vec origin;      /* the centre of the fluid shapes' bounds; with none, the tank's */
    float *position; /* x, y, z, relative to `origin` */
    float *velocity; /* x, y, z */
    float *head; /* pressure over density at rest, m2/s2: g times depth, or 0 where unsupported */
    float *dye;
    bool *is_loose;      /* it is in mid-air or at an open side, so it will not stay where it is */
    bool is_ragged;      /* liquid that could rest does not fit its walls */
    Vec resting_gravity; /* the part along its columns; any other sets it in motion */
} Sample;

/* About how many particles sample_fluid() would make. It is quick. If memory runs out it is 0,
 * and sample_fluid() fails. */
double sample_estimate(const Scene *scene);

/* Liquid that rests on something is squeezed along gravity to the density ratio
 * 1 + head / sound_speed^2; INFINITY leaves it as it is. With `count_only`, there are no arrays. */
spume_status sample_fluid(const Scene *scene, double sound_speed, bool count_only, Sample *sample,
                          spume_error *error);
void sample_free(Sample *sample);

#endif
