/* Takes an engine to a goal: queue steps, read the control block, tally the probes and pour. */
#ifndef SPUME_SIM_ADVANCE_H
#define SPUME_SIM_ADVANCE_H

#include "sim/engine.h"

void engine_begin(Engine *engine, const spume_goal *goal);
/* Until it is done, or would have to wait and must not. */
spume_status engine_continue(Engine *engine, bool may_wait, bool *done, spume_error *error);
/* Both, waiting. */
spume_status engine_advance(Engine *engine, const spume_goal *goal, spume_error *error);

/* From now on, the probes are read after every step, and their rows go to `samples`. */
spume_status engine_watch(Engine *engine, Samples *samples, spume_error *error);

#endif
