/* Outlets and absorbers, as physics/zones.h reads them. */
#ifndef SPUME_STATE_ZONES_H
#define SPUME_STATE_ZONES_H

#include "state/state.h"

void zones_describe(const Model *model, State *state);
/* What the pressure at a particle's position is short by, before an outlet; m2/s2. */
double zones_potential(const Boundary *boundary, Vec position);

#endif
