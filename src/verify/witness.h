/* A backend that stands in front of another. It gives each pass's input to the reference too, and
 * compares what the two make of it. */
#ifndef SPUME_VERIFY_WITNESS_H
#define SPUME_VERIFY_WITNESS_H

#include "sim/engine.h"
#include "verify/findings.h"

/* The engine still owns its backend. Every sort is compared from now on. */
spume_status witness_attach(Engine *engine, Findings *findings, spume_error *error);
/* Compares the next `runs` runs of each pass. */
void witness_watch(Engine *engine, int runs);
/* While on, the first run of each pass is rehearsed: it is compared behind shut gates and under
 * many other control blocks, and undone each time. */
void witness_rehearse(Engine *engine, bool on);

#endif
