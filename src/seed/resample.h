/* The same liquid at another spacing. */
#ifndef SPUME_SEED_RESAMPLE_H
#define SPUME_SEED_RESAMPLE_H

#include "scene/scene.h"

typedef struct Cloud {
    size_t count;
    double spacing;
    Vec origin;
    float *position; /* x, y, z, relative to `origin` */
    float *velocity; /* x, y, z */
    float *dye;      /* or NULL; a new particle takes that of the nearest old one */
} Cloud;

/* The count that resample() aims at: the one with the same volume. */
double resample_count(const Cloud *old, const Scene *scene);

/* Fills `fresh` at the scene's spacing, with the same origin, volume and momentum. `poses` has the
 * tank's and then the solids'. There are fewer particles only if the tank has no room for all. */
spume_status resample(const Cloud *old, const Scene *scene, const Pose *poses, Cloud *fresh,
                      spume_error *error);
void cloud_free(Cloud *cloud);

#endif
