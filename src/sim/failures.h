/* Says why a run cannot go on. */
#ifndef SPUME_SIM_FAILURES_H
#define SPUME_SIM_FAILURES_H

#include "state/state.h"

/* After the control block has reported a fault. */
spume_status failure_blow_up(const Model *model, State *state, spume_error *error);
/* Fails if a solid squeezes liquid that has no way out. */
spume_status failure_check_crush(const Model *model, State *state, spume_error *error);

#endif
