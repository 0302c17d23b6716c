/* Sequential impulses: each contact is met in turn, as if it were the only one. */
#ifndef SPUME_BODIES_CONTACT_SWEEP_H
#define SPUME_BODIES_CONTACT_SWEEP_H

#include "bodies/constraint.h"

/* Returns the largest change of speed at a contact. */
double contact_sweep(Constraint *constraints, size_t count, bool forwards);

#endif
