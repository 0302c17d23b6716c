/* Asks the backend what is around some points, without reading the particles. */
#ifndef SPUME_STATE_POINTS_H
#define SPUME_STATE_POINTS_H

#include "state/state.h"

/* After points_sample(), `liquid` and `room` hold what physics/tools.h describes. */
typedef struct Points {
    size_t count, capacity;
    Float4 *position, *liquid, *room;
    bool failed;
} Points;

/* Adds one in the scene's coordinates. Set `count` to 0 to start anew. */
void points_add(Points *points, const State *state, Vec position);
spume_status points_sample(Points *points, State *state, spume_error *error);
/* Only queues that: the answers arrive when the backend is next collected. */
void points_queue(const Points *points, Backend *backend);
void points_free(Points *points);

#endif
