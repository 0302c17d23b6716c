/* Emitters pour layers of particles, each when the volume that it stands for is due. */
#ifndef SPUME_FLOW_EMITTERS_H
#define SPUME_FLOW_EMITTERS_H

#include "flow/insertion.h"

/* When the next layer of any emitter is due; INFINITY if none is. */
double emitters_next_time(const Model *model, const State *state);
/* Leaves in `insertion` the layers that are due by `time`. Where nozzles extrude them, it adds some
 * that are due by `horizon`: they wait unborn on the device, so that stepping need not stop for
 * each. */
spume_status emitters_pour(const Model *model, State *state, double time, double horizon,
                           Insertion *insertion, spume_error *error);
/* The same for the inlets alone, from now. It reads nothing back. */
spume_status emitters_feed_inlets(const Model *model, State *state, double horizon,
                                  Insertion *insertion, spume_error *error);

#endif
