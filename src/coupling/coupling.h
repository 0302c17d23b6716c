/* Steps the bodies along with the liquid. They move on the host, and each of these sends the
 * backend where they are then. */
#ifndef SPUME_COUPLING_COUPLING_H
#define SPUME_COUPLING_COUPLING_H

#include "state/state.h"

/* Sets their velocities for the step from `time`, under the loads that are known at its start. */
void coupling_plan(const Model *model, State *state, double time, double dt);
/* Free bodies take the pressure that was just solved for. */
void coupling_push(const Model *model, State *state, double time, double dt);
void coupling_move(const Model *model, State *state, double time, double dt);

#endif
