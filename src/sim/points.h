/* Asks the backend what is around some points, without reading the particles. */
#ifndef SPUME_SIM_POINTS_H
#define SPUME_SIM_POINTS_H

#include "backend/shared.h"
#include "base/error.h"
#include "base/vector.h"

typedef struct World World;

/* After points_sample(), `liquid` and `room` hold what physics/tools.h describes. */
typedef struct Points {
    size_t count, capacity;
    Float4 *position, *liquid, *room;
    bool failed;
} Points;

/* Adds one to the world's, in the scene's coordinates. Set `count` to 0 to start anew. */
void points_add(World *world, Vec position);
spume_status points_sample(World *world, spume_error *error);
void points_free(Points *points);

#endif
