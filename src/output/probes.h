/* probes.csv, which grows by whole rows. */
#ifndef SPUME_OUTPUT_PROBES_H
#define SPUME_OUTPUT_PROBES_H

#include "output/table.h"

/* Start it as {0}. */
typedef struct ProbeTable {
    Table table;
    double *samples;
    void (*tap)(void *user, const double *rows, size_t count); /* may be set, to see them too */
    void *user;
} ProbeTable;

typedef struct ColumnName {
    char text[80];
} ColumnName;

/* "F.x" */
ColumnName probes_column_name(const spume_sim *sim, size_t index);

/* Changes no file. With `resume`, it finds where the simulation's rows so far end, and
 * refuses a table of other probes. */
spume_status probes_open(ProbeTable *probes, const char *folder, const spume_sim *sim, bool resume,
                         spume_error *error);
/* Appends the samples that are waiting. The first call drops any rows after the kept ones. */
spume_status probes_append(ProbeTable *probes, spume_sim *sim, spume_error *error);
void probes_close(ProbeTable *probes);

#endif
