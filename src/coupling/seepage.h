/* The liquid that leaks into a free body's contacts. */
#ifndef SPUME_COUPLING_SEEPAGE_H
#define SPUME_COUPLING_SEEPAGE_H

#include "coupling/loads.h"

double seepage_wet_area(const Model *model, const State *state, size_t body);
/* What it adds to the load that the passes find. */
Load seepage_load(const Model *model, const State *state, size_t body);

#endif
