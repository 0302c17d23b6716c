/* Puts liquid into a new engine without a pressure spike. */
#ifndef SPUME_SIM_FILL_H
#define SPUME_SIM_FILL_H

#include "sim/engine.h"

/* For sample_fluid(). */
double fill_sound_speed(const Model *model);
/* With the scene's fluid, or with the liquid of an engine at other settings. */
spume_status engine_fill(Engine *engine, const Listener *listener, size_t *left_out, Bounds *bounds,
                         spume_error *error);
spume_status engine_convert(Engine *engine, Particles *particles, const Listener *listener,
                            spume_error *error);

#endif
