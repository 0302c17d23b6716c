/* The tables of a tank's acceleration and of an emitter's rate. */
#ifndef SPUME_SCHEMA_TABLES_SERIES_H
#define SPUME_SCHEMA_TABLES_SERIES_H

#include "schema/reader.h"

/* `node` is {table: FILE}. Free the rows after a failure too. */
spume_status read_accelerations(Reader *reader, const Node *node, Series *series);
spume_status read_rates(Reader *reader, const Node *node, Series *series);

#endif
