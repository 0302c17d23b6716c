/* A table of accelerations or of rates. Its rows are joined by straight lines, and its first and
 * last hold. */
#ifndef SPUME_SCENE_SERIES_H
#define SPUME_SCENE_SERIES_H

#include "base/vector.h"

#include <stddef.h>
#include <stdint.h>

typedef struct SeriesRow {
    double time;
    Vec value;  /* a rate is its x */
    double sum; /* of that over time, from the first row */
    int line;   /* in the table's file */
} SeriesRow;

typedef struct Series {
    SeriesRow *rows;
    size_t count;
    uint32_t source; /* the checksum of that file */
} Series;

/* Sets the sums. */
void series_add_up(Series *series);
/* Zero if it has no rows. */
Vec series_at(const Series *series, double time);
/* The longest value. */
Vec series_peak(const Series *series);

/* Of rates, none of which is below 0: the sum by a time, and the first time after which it is above
 * a sum, or INFINITY. */
double series_sum_by(const Series *series, double time);
double series_time_of(const Series *series, double sum);

#endif
