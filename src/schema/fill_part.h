/* A fluid item that fills a space. It has its shape only once the solids have theirs. */
#ifndef SPUME_SCHEMA_FILL_PART_H
#define SPUME_SCHEMA_FILL_PART_H

#include "schema/part.h"

/* Until it is fitted, `shape` is a box of roughly its volume. */
spume_status fill_part_add(Reader *reader, const Node *item, const Node *fill, Shape *shape);
spume_status fill_parts_fit(Reader *reader);

#endif
