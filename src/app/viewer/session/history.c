#include "app/viewer/session/history.h"

#include <stdlib.h>

static double *row_at(const History *history, size_t serial) {
    return history->values + serial % HISTORY_ROWS * history->columns;
}

spume_status history_collect(History *history, spume_sim *sim, spume_error *error) {
    history->columns = spume_get_column_count(sim);
    if (history->columns == 0)
        return SPUME_OK;
    if (!history->values)
        history->values = calloc(HISTORY_ROWS * history->columns, sizeof(double));
    if (!history->values)
        return OUT_OF_MEMORY(error);
    while (spume_take_samples(sim, row_at(history, history->taken), 1))
        history->taken++;
    return SPUME_OK;
}

void history_clear(History *history) {
    free(history->values);
    *history = (History){0};
}

size_t history_rows(const History *history) {
    return history->taken < HISTORY_ROWS ? history->taken : HISTORY_ROWS;
}

double history_value(const History *history, size_t row, size_t column) {
    return row_at(history, history->taken - history_rows(history) + row)[column];
}
