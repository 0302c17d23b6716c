/* Emitters pour layers of particles, each when the volume that it stands for is due. */
#ifndef SPUME_SIM_EMITTERS_H
#define SPUME_SIM_EMITTERS_H

#include "scene/scene.h"

typedef struct World World;

static inline double emitter_area(const Emitter *emitter, int dimensions) {
    return dimensions == 3 ? PI * emitter->radius * emitter->radius : 2 * emitter->radius;
}

/* When the next layer of any emitter is due; INFINITY if none is. */
double emitters_next_time(const World *world);
/* Pours the layers that are due by `time`. */
spume_status emitters_pour(World *world, double time, spume_error *error);

#endif
