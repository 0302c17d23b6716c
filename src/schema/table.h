/* Motion tables: CSV as spreadsheets save it. */
#ifndef SPUME_SCHEMA_TABLE_H
#define SPUME_SCHEMA_TABLE_H

#include "scene/scene.h"

enum { MAX_TABLE_BYTES = 64 << 20, MAX_TABLE_ROWS = 1000000 };

/* Fills motion->rows as they are written, to free() also after a failure, and lists the columns
 * that mean nothing in `passed_over`. A NUL follows the text. Messages start with "path:line: ". */
spume_status table_parse(const char *path, const char *text, size_t size, int dimensions,
                         Motion *motion, Text *passed_over, spume_error *error);

#endif
