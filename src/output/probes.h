/* probes.csv, which grows by whole rows. */
#ifndef SPUME_OUTPUT_PROBES_H
#define SPUME_OUTPUT_PROBES_H

#include "output/folder.h"

#include <stdio.h>

/* Start it as {0}. */
typedef struct ProbeTable {
    Path path;
    size_t columns;
    double *samples;
    Text text;       /* what waits to be appended */
    uint64_t length; /* of the file's part that counts */
    FILE *stream;
} ProbeTable;

typedef struct ColumnName {
    char text[80];
} ColumnName;

/* "F.x" */
ColumnName probes_column_name(const spume_sim *sim, size_t index);

/* Changes no file. With `resume`, it finds where the simulation's rows so far end, and
 * refuses a table of other probes. */
spume_status probes_open(ProbeTable *table, const char *folder, const spume_sim *sim, bool resume,
                         spume_error *error);
/* Appends the samples that are waiting. The first call drops any rows after the kept ones. */
spume_status probes_append(ProbeTable *table, spume_sim *sim, spume_error *error);
/* Returns once the rows are on the disk. */
spume_status probes_sync(ProbeTable *table, spume_error *error);
void probes_close(ProbeTable *table);

#endif
