/* A symmetric matrix that keeps each row from its first entry to the diagonal, which is all that
 * its Cholesky factor needs too. */
#ifndef SPUME_BODIES_ENVELOPE_H
#define SPUME_BODIES_ENVELOPE_H

#include "bodies/room.h"

#include <stdbool.h>

typedef struct EnvelopeRow {
    size_t first; /* column */
    size_t start; /* in `entries` */
} EnvelopeRow;

typedef struct Envelope {
    size_t size;
    EnvelopeRow *rows;
    double *entries;
    Room row_room, entry_room;
} Envelope;

/* The shape is laid out first: a diagonal, widened to include each entry. Then it is allocated.
 * Both functions are false if memory runs out. */
bool envelope_begin(Envelope *matrix, size_t size);
void envelope_include(Envelope *matrix, size_t row, size_t column);
bool envelope_allocate(Envelope *matrix);
void envelope_free(Envelope *matrix);
/* The multiplications that a solve takes. */
double envelope_work(const Envelope *matrix);

void envelope_set_identity(Envelope *matrix);

/* On or below the diagonal. */
static inline double *envelope_at(const Envelope *matrix, size_t row, size_t column) {
    return &matrix->entries[matrix->rows[row].start + column - matrix->rows[row].first];
}

/* Divides `values` by the matrix, which is lost. It must be the identity plus a positive
 * semidefinite one. */
void envelope_solve(Envelope *matrix, double *values);

#endif
