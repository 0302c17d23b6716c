/* Angles as instruments log them: within one turn, from 0 to 360 or from -180 to 180 degrees. */
#ifndef SPUME_SCHEMA_TABLES_ANGLES_H
#define SPUME_SCHEMA_TABLES_ANGLES_H

#include "scene/scene.h"

/* Adds whole turns to a table's angles, so that they run on where they wrapped. `doubtful` gets a
 * row that may have wrapped and is taken as written, for want of a sign, or 0. False if memory runs
 * out. */
bool angles_unwrap(Motion *motion, size_t *doubtful);

#endif
