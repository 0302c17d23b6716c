#include "bodies/envelope.h"

#include <math.h>
#include <string.h>

bool envelope_begin(Envelope *matrix, size_t size) {
    matrix->size = size;
    matrix->rows = room_for(&matrix->row_room, size, sizeof(EnvelopeRow));
    for (size_t row = 0; matrix->rows && row < size; row++)
        matrix->rows[row].first = row;
    return matrix->rows != NULL;
}

void envelope_include(Envelope *matrix, size_t row, size_t column) {
    if (column < matrix->rows[row].first)
        matrix->rows[row].first = column;
}

bool envelope_allocate(Envelope *matrix) {
    size_t count = 0;
    for (size_t row = 0; row < matrix->size; row++) {
        matrix->rows[row].start = count;
        count += row + 1 - matrix->rows[row].first;
    }
    matrix->entries = room_for(&matrix->entry_room, count, sizeof(double));
    return matrix->entries != NULL;
}

void envelope_free(Envelope *matrix) {
    free(matrix->row_room.data);
    free(matrix->entry_room.data);
}

/* The first column that both rows have. */
static size_t first_shared(const Envelope *matrix, size_t a, size_t b) {
    return matrix->rows[a].first > matrix->rows[b].first ? matrix->rows[a].first
                                                         : matrix->rows[b].first;
}

double envelope_work(const Envelope *matrix) {
    double work = 0;
    for (size_t row = 0; row < matrix->size; row++)
        for (size_t column = matrix->rows[row].first; column <= row; column++)
            work += (double)(column + 1 - first_shared(matrix, row, column));
    return work;
}

void envelope_set_identity(Envelope *matrix) {
    for (size_t row = 0; row < matrix->size; row++) {
        size_t first = matrix->rows[row].first;
        memset(envelope_at(matrix, row, first), 0, (row - first) * sizeof(double));
        *envelope_at(matrix, row, row) = 1;
    }
}

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static void factor(Envelope *matrix) {
    for (size_t row = 0; row < matrix->size; row++) {
        for (size_t column = matrix->rows[row].first; column <= row; column++) {
            size_t first = first_shared(matrix, row, column);
            double *entry = envelope_at(matrix, row, column);
            double rest = *entry - dot(envelope_at(matrix, row, first),
                                       envelope_at(matrix, column, first), column - first);
            /* Only rounding can take a pivot below the identity's. */
            *entry =
                column < row ? rest / *envelope_at(matrix, column, column) : sqrt(fmax(rest, 1));
        }
    }
}

void envelope_solve(Envelope *matrix, double *values) {
    factor(matrix);
    for (size_t row = 0; row < matrix->size; row++) {
        size_t first = matrix->rows[row].first;
        values[row] -= dot(envelope_at(matrix, row, first), values + first, row - first);
        values[row] /= *envelope_at(matrix, row, row);
    }
    for (size_t row = matrix->size; row-- > 0;) {
        values[row] /= *envelope_at(matrix, row, row);
        for (size_t column = matrix->rows[row].first; column < row; column++)
            values[column] -= *envelope_at(matrix, row, column) * values[row];
    }
}
