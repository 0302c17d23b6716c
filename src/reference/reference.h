/* The reference backend: every pass once more, in plain doubles, to read and to check against. It
 * shares no formula with physics/ or backend/control.h. */
#ifndef SPUME_REFERENCE_REFERENCE_H
#define SPUME_REFERENCE_REFERENCE_H

#include "backend/backend.h"
#include "base/vector.h"

spume_status reference_create(unsigned options, int threads, Backend **backend, spume_error *error);

/* What follows from the totals of `pass`, which has just run. `lean` is as in reference/control.h.
 */
Control reference_decision(const Backend *backend, PassId pass, Control before, double lean);

/* By how much the distances from a place to the solids may change, and the same one be nearest. */
double reference_nearest_margin(const Backend *backend, Vec position);

double reference_bytes_per_particle(unsigned options, double neighbours);

#endif
