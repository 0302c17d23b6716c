/* A backend that stands in front of another. It gives each pass's input to the reference too, and
 * compares what the two make of it. */
#ifndef SPUME_VERIFY_WITNESS_H
#define SPUME_VERIFY_WITNESS_H

#include "sim/world.h"
#include "verify/findings.h"

/* From now on the world's passes are witnessed. The world still owns its backend. */
spume_status witness_attach(World *world, Findings *findings, spume_error *error);

#endif
