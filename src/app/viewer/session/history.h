/* The newest probe samples, to plot. */
#ifndef SPUME_APP_VIEWER_SESSION_HISTORY_H
#define SPUME_APP_VIEWER_SESSION_HISTORY_H

#include "base/error.h"

enum { HISTORY_ROWS = 1024 };

/* Start it as {0}. */
typedef struct History {
    double *values; /* a ring of rows */
    size_t columns, taken;
} History;

/* Moves the simulation's waiting samples in. */
spume_status history_collect(History *history, spume_sim *sim, spume_error *error);
void history_clear(History *history);

size_t history_rows(const History *history);
/* Row 0 is the oldest, and column 0 the time. */
double history_value(const History *history, size_t row, size_t column);

#endif
