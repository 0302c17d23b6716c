#include "sim/probes.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ROWS = 65536 };

static double *row_at(const Samples *samples, size_t index) {
    return samples->values +
           ((samples->first + index) & (samples->capacity - 1)) * samples->columns;
}

size_t samples_take(Samples *samples, double *rows, size_t capacity) {
    size_t count = samples->count < capacity ? samples->count : capacity;
    for (size_t k = 0; k < count; k++)
        memcpy(rows + k * samples->columns, row_at(samples, k), samples->columns * sizeof *rows);
    samples->first += count;
    samples->count -= count;
    return count;
}

double *samples_push(Samples *samples, size_t columns) {
    if (samples->count == MAX_ROWS) {
        samples->first++;
        samples->count--;
    } else if (samples->count == samples->capacity) {
        Samples grown = {.columns = columns,
                         .capacity = samples->capacity ? 2 * samples->capacity : 64};
        grown.values = malloc(grown.capacity * columns * sizeof *grown.values);
        if (!grown.values)
            return NULL;
        grown.count = samples_take(samples, grown.values, grown.capacity);
        samples_free(samples);
        *samples = grown;
    }
    return row_at(samples, samples->count++);
}

void samples_free(Samples *samples) {
    free(samples->values);
    *samples = (Samples){0};
}
