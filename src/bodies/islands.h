/* Free bodies that touch, directly or through each other, form an island. Each is solved alone. */
#ifndef SPUME_BODIES_ISLANDS_H
#define SPUME_BODIES_ISLANDS_H

#include "bodies/crowd.h"

enum { NOT_FREE = -1 };

typedef struct Island {
    Rigid **bodies; /* those that touch are close together here */
    const Contact **contacts;
    size_t body_count, contact_count;
} Island;

typedef struct IslandNode IslandNode;

typedef struct Islands {
    const Crowd *crowd;
    IslandNode *nodes; /* one for each body */
    size_t *links;     /* for each side of each contact, the body's next */
    size_t next_body;
    Island island;
    Room node_room, link_room, body_room, contact_room;
} Islands;

/* These two are false if memory runs out. */
bool islands_reserve(Islands *islands, size_t bodies, size_t contacts);
/* Of the crowd's present contacts. */
bool islands_begin(Islands *islands, const Crowd *crowd);
/* NULL after the last. */
const Island *islands_next(Islands *islands);
/* Where a body is in the present island's list, or NOT_FREE. */
int islands_place_of(const Islands *islands, const Rigid *body);
void islands_free(Islands *islands);

#endif
