/* Free bodies that start where contact cannot free them. */
#ifndef SPUME_SCHEMA_BURIAL_H
#define SPUME_SCHEMA_BURIAL_H

#include "scene/walls.h"
#include "schema/reader.h"

/* Refuses them, naming both solids. A shallower overlap passes, and opens as the run starts. */
spume_status review_burials(const Reader *reader, const Walls *walls);

#endif
