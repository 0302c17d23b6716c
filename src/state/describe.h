/* Describes the tank, the solids and the drains to the passes. */
#ifndef SPUME_STATE_DESCRIBE_H
#define SPUME_STATE_DESCRIBE_H

#include "state/state.h"

/* Sends the backend the bodies as they are now. */
void describe_scenery(const Model *model, State *state, double time);

/* The mass of a layer of liquid around a free body, over its own. */
double describe_coupling(const Model *model, const State *state, size_t body);
/* How far a solid reaches above its centre of mass. */
double describe_top(const Model *model, const State *state, size_t body);

#endif
