/* All of an island's contacts at once, in a time that does not depend on the bodies' masses. */
#ifndef SPUME_BODIES_CONTACT_NEWTON_H
#define SPUME_BODIES_CONTACT_NEWTON_H

#include "bodies/constraint.h"
#include "bodies/envelope.h"
#include "bodies/islands.h"

typedef struct Newton {
    Envelope matrix;
    Room movers, springs, vectors;
} Newton;

/* These three are false if memory runs out. */
bool newton_reserve(Newton *newton, size_t bodies, size_t contacts);
/* Lays out the island's matrix, whose envelope_work() each iteration will take. */
bool newton_plan(Newton *newton, const Island *island, const Constraint *constraints,
                 int dimensions);
/* Goes on from the constraints' impulses, which began to stop a `closing_speed`, m/s. */
bool newton_solve(Newton *newton, const Island *island, const Constraint *constraints,
                  int dimensions, double closing_speed);
void newton_free(Newton *newton);

#endif
