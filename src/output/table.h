/* A CSV file that grows by whole rows, in the order of its first column. */
#ifndef SPUME_OUTPUT_TABLE_H
#define SPUME_OUTPUT_TABLE_H

#include "output/folder.h"

#include <stdio.h>

/* Start it as {0}, with a path, and its header in `text`. */
typedef struct Table {
    Path path;
    size_t columns;
    Text text;       /* what waits to be appended */
    uint64_t length; /* of the file's part that counts */
    FILE *stream;
} Table;

/* Keeps the rows of an existing file whose first column is below `end`, and refuses one with
 * another header. It changes no file. `last`, which may be NULL, gets the last such value. */
spume_status table_keep_rows(Table *table, double end, double *last, spume_error *error);
/* Appends `text`. The first call drops any rows after the kept ones. */
spume_status table_write(Table *table, spume_error *error);
/* Returns once the rows are on the disk. */
spume_status table_sync(Table *table, spume_error *error);
void table_close(Table *table);

#endif
