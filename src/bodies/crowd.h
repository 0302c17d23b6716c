/* All of a scene's bodies, arranged so that each meets only those near it. What is found depends on
 * their poses alone, and comes in the order of their numbers. */
#ifndef SPUME_BODIES_CROWD_H
#define SPUME_BODIES_CROWD_H

#include "bodies/contact.h"
#include "bodies/room.h"
#include "geometry/bounds_tree.h"

typedef struct Crowd {
    const Scene *scene;
    Rigid *rigids;   /* the tank, then the solids; a hull is built when something first nears it */
    BoundsTree tree; /* of the solids */
    bool has_moved;  /* since the tree was updated */
    size_t *neighbours;
    Room room;
    Contact *contacts; /* those last found */
    size_t contact_count;
} Crowd;

/* With the bodies where they are at time 0. Each of these is false if memory runs out. */
bool crowd_create(Crowd *crowd, const Scene *scene);
/* Finds the contacts of a solid within `margin`, with it as their first body. */
bool crowd_find_around(Crowd *crowd, size_t body, double margin);
/* Finds those of all free bodies, each once. */
bool crowd_find_all(Crowd *crowd, double margin);

void crowd_place(Crowd *crowd, size_t body, Pose pose);
void crowd_free(Crowd *crowd);

#endif
