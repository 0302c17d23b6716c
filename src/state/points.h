/* Asks the backend what is around some points, without reading the particles. */
#ifndef SPUME_STATE_POINTS_H
#define SPUME_STATE_POINTS_H

#include "state/state.h"

/* After points_sample(), `liquid`, `flow` and `room` hold what physics/tools.h describes. */
typedef struct Points {
    size_t count, capacity;
    Float4 *position, *liquid, *flow, *room;
    bool failed;
} Points;

enum { POINT_ARRAYS = 4 };

/* None yet, in a block that has each array at that length. */
Points points_within(Float4 *block, size_t capacity);
/* Adds one in the scene's coordinates. Set `count` to 0 to start anew. */
void points_add(Points *points, const State *state, Vec position);
spume_status points_sample(Points *points, State *state, spume_error *error);
/* Only queues that: the answers arrive when the backend is next collected. */
void points_queue(const Points *points, Backend *backend);
void points_free(Points *points);

#endif
