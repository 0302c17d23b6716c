/* What a changed scene takes over from the run so far. */
#ifndef SPUME_SIM_SUCCESSION_H
#define SPUME_SIM_SUCCESSION_H

#include "state/state.h"

/* `state` has begun with the old progress. `removed` is the index of a solid that the change has
 * taken out, or SIZE_MAX. */
void succeed(const Model *model, State *state, const Model *old_model, const State *old_state,
             size_t removed);

#endif
