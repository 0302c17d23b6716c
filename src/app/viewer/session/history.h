/* The probes' samples since the start, to plot and to export. */
#ifndef SPUME_APP_VIEWER_SESSION_HISTORY_H
#define SPUME_APP_VIEWER_SESSION_HISTORY_H

#include "base/error.h"

/* At this many values, the older half goes. */
enum { HISTORY_VALUES = 1 << 24 };

/* A copy of a spume_column. */
typedef struct Column {
    char probe[72], component[4], unit[16];
    bool hidden; /* from its plot */
} Column;

/* Start it as {0}. Column 0 is the time, and a scene with no probes has no columns. */
typedef struct History {
    Column *columns;
    double *values;
    size_t width, rows, capacity;
} History;

/* Forgets all, and takes the simulation's columns. */
spume_status history_start(History *history, const spume_sim *sim, spume_error *error);
void history_clear(History *history);

/* Moves the simulation's waiting samples in. */
spume_status history_collect(History *history, spume_sim *sim, spume_error *error);
spume_status history_append(History *history, const double *rows, size_t count, spume_error *error);

static inline double history_value(const History *history, size_t row, size_t column) {
    return history->values[row * history->width + column];
}

/* The last row that is not after `time`, or else the first. There must be one. */
size_t history_row_at(const History *history, double time);
/* The number of columns of the probe whose first is this. */
size_t history_probe_width(const History *history, size_t column);

/* With the header of a run's probes.csv. */
spume_status history_export(const History *history, const char *path, spume_error *error);
/* Appends the rows of such a file, up to the first that is wrong. */
spume_status history_import(History *history, const char *path, spume_error *error);

#endif
