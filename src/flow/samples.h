/* A queue of the rows of samples that wait to be taken. It grows as needed, and drops none. */
#ifndef SPUME_FLOW_SAMPLES_H
#define SPUME_FLOW_SAMPLES_H

#include "base/error.h"

typedef struct Samples {
    double *values;
    size_t columns, first, count;
    size_t capacity; /* a power of two */
} Samples;

/* A row to fill in, or NULL when out of memory. */
double *samples_push(Samples *samples);
size_t samples_copy(const Samples *samples, size_t first, double *rows, size_t capacity);
size_t samples_take(Samples *samples, double *rows, size_t capacity);
/* Gives the rows `columns` columns, each from the one that `sources` names, or NAN for SIZE_MAX. */
spume_status samples_reshape(Samples *samples, size_t columns, const size_t *sources,
                             spume_error *error);
void samples_free(Samples *samples);

#endif
