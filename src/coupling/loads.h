/* The liquid's loads on the bodies, in newtons, from the sums that passes have left. */
#ifndef SPUME_COUPLING_LOADS_H
#define SPUME_COUPLING_LOADS_H

#include "state/state.h"

/* From state->loads. */
Load loads_of_set(const Model *model, const State *state, int set, size_t body);

static inline Load loads_add(Load a, Load b, double share) {
    return (Load){vec_add_scaled(a.force, b.force, share),
                  vec_add_scaled(a.torque, b.torque, share)};
}

/* Brings LOAD_MEASURED up to date. */
spume_status loads_measure(const Model *model, State *state, bool with_tank, spume_error *error);

#endif
