/* Calms new liquid before time 0, in an engine of its own where no wall moves. */
#ifndef SPUME_SIM_SETTLING_H
#define SPUME_SIM_SETTLING_H

#include "seed/sampling.h"
#include "sim/engine.h"

/* Lets the particles find their places under gravity, apart from the loose ones, which hold the
 * rest in. It changes their positions and pressures. */
spume_status bring_to_rest(const Engine *engine, Particles *particles, const Sample *sample,
                           const Listener *listener, spume_error *error);

/* Whether some particle is clearly denser than `rest`. */
spume_status find_spike(Engine *engine, float rest, bool *found, spume_error *error);
/* Moves the particles apart where they are, and leaves the rest of their state. */
spume_status spread_spikes(const Engine *engine, Particles *particles, float rest,
                           const Listener *listener, spume_error *error);

#endif
