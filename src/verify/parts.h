/* Brings liquid to each wall, solid, drain and emitter, which a scene's own may never reach. */
#ifndef SPUME_VERIFY_PARTS_H
#define SPUME_VERIFY_PARTS_H

#include "api/sim.h"
#include "verify/rig.h"

/* Adds an entry for each to the coverage. */
spume_status try_parts(Rig *rig, Coverage *coverage, spume_error *error);

/* Adds an entry that is called `name`, or KINDs.INDEX if that is NULL. */
void coverage_add(Coverage *coverage, const char *kind, const char *name, size_t index,
                  uint64_t particles);

#endif
