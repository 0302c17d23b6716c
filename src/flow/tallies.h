/* Turns what the probes saw at every step into rows at the scene's rate, and into peaks. */
#ifndef SPUME_FLOW_TALLIES_H
#define SPUME_FLOW_TALLIES_H

#include "flow/samples.h"
#include "state/state.h"

/* A step, or with no length an instant. */
typedef struct Interval {
    double start, end;
    double slack; /* times that differ by less are the same */
} Interval;

/* Takes a value for each column but the time, as at the step's end, and adds the rows that have
 * come due. */
spume_status tallies_add(const Model *model, State *state, Interval step, const double *values,
                         Samples *samples, spume_error *error);

#endif
