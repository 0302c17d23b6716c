/* How far a body can be led before it meets something that will not give way. */
#ifndef SPUME_BODIES_LEEWAY_H
#define SPUME_BODIES_LEEWAY_H

#include "bodies/crowd.h"

/* Replaces `move` by the nearest one that stops two spacings short of the tank and the other
 * solids, which leaves the liquid between them a way out. A free body yields for as far as it has
 * room itself. False if memory runs out. */
bool leeway_limit(Crowd *crowd, size_t body, Vec *move);

#endif
