/* The points of a lathe or a polygon. */
#ifndef SPUME_SCHEMA_OUTLINE_H
#define SPUME_SCHEMA_OUTLINE_H

#include "schema/part.h"

/* Gives `file` the shape's key for a path, and its points, as Vecs, for bytes. `span` gets where a
 * polygon begins and ends along y, and is left alone for a lathe. */
spume_status read_outline(Reader *reader, const ShapeDraft *draft, NamedFile *file, double span[2]);

#endif
