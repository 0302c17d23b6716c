/* Solids at the seam, where two of the tank's faces are joined. */
#ifndef SPUME_SCHEMA_SEAMS_H
#define SPUME_SCHEMA_SEAMS_H

#include "scene/walls.h"
#include "schema/reader.h"

/* Refuses a solid that is too long to recur, and is at one face where nothing is at the other:
 * liquid would cross the seam straight into it. */
spume_status review_seams(const Reader *reader, const Walls *walls);

#endif
