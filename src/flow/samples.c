#include "flow/samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double *row_at(const Samples *samples, size_t index) {
    return samples->values +
           ((samples->first + index) & (samples->capacity - 1)) * samples->columns;
}

size_t samples_copy(const Samples *samples, size_t first, double *rows, size_t capacity) {
    size_t count = 0;
    for (size_t k = first; k < samples->count && count < capacity; k++, count++)
        memcpy(rows + count * samples->columns, row_at(samples, k),
               samples->columns * sizeof *rows);
    return count;
}

size_t samples_take(Samples *samples, double *rows, size_t capacity) {
    size_t count = samples_copy(samples, 0, rows, capacity);
    samples->first += count;
    samples->count -= count;
    return count;
}

double *samples_push(Samples *samples) {
    if (samples->count == samples->capacity) {
        Samples grown = {.columns = samples->columns,
                         .capacity = samples->capacity ? 2 * samples->capacity : 64};
        grown.values = malloc(grown.capacity * grown.columns * sizeof *grown.values);
        if (!grown.values)
            return NULL;
        grown.count = samples_take(samples, grown.values, grown.capacity);
        samples_free(samples);
        *samples = grown;
    }
    return row_at(samples, samples->count++);
}

spume_status samples_reshape(Samples *samples, size_t columns, const size_t *sources,
                             spume_error *error) {
    Samples reshaped = {.columns = columns};
    for (size_t k = 0; columns > 0 && k < samples->count; k++) {
        double *row = samples_push(&reshaped);
        if (!row) {
            samples_free(&reshaped);
            samples_free(samples);
            samples->columns = columns;
            return OUT_OF_MEMORY(error);
        }
        for (size_t column = 0; column < columns; column++)
            row[column] = sources[column] == SIZE_MAX ? NAN : row_at(samples, k)[sources[column]];
    }
    samples_free(samples);
    *samples = reshaped;
    return SPUME_OK;
}

void samples_free(Samples *samples) {
    free(samples->values);
    *samples = (Samples){0};
}
