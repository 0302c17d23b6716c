/* What a changed scene takes over from the run so far. */
#ifndef SPUME_SIM_SUCCESSION_H
#define SPUME_SIM_SUCCESSION_H

#include "state/state.h"

/* `state` has begun with the old progress. `removed` is the index of a solid that the change has
 * taken out, or SIZE_MAX. True if a wall may stand where none did. */
bool succeed(const Model *model, State *state, const Model *old_model, const State *old_state,
             size_t removed);

/* Drains the particles that such a wall has covered. */
spume_status clear_new_walls(const Model *model, State *state, const Model *old_model,
                             const State *old_state, Particles *particles, spume_error *error);

#endif
