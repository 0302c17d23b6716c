/* The reference backend: every pass once more, in plain doubles, to read and to check against. It
 * shares no formula with physics/. */
#ifndef SPUME_REFERENCE_REFERENCE_H
#define SPUME_REFERENCE_REFERENCE_H

#include "model/backend.h"

spume_status reference_create(unsigned options, int threads, Backend **backend, spume_error *error);

/* Takes another backend's control block and loads, as the input of a pass. */
void reference_set_report(Backend *backend, const Report *report);

double reference_bytes_per_particle(unsigned options, double neighbours);

#endif
