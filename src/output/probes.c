#include "output/probes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS_AT_ONCE = 256 };

ColumnName probes_column_name(const spume_sim *sim, size_t index) {
    spume_column column;
    spume_get_column(sim, index, &column, sizeof column);
    ColumnName name;
    text_format(name.text, sizeof name.text, "%s%s%s", column.probe, column.component[0] ? "." : "",
                column.component);
    return name;
}

/* The scene reader refuses names that could split a cell or start a formula. */
static void append_header(Text *row, const spume_sim *sim, size_t columns) {
    for (size_t i = 0; i < columns; i++) {
        spume_column column;
        spume_get_column(sim, i, &column, sizeof column);
        text_append(row, "%s [%s]%c", probes_column_name(sim, i).text, column.unit,
                    i + 1 < columns ? ',' : '\n');
    }
}

spume_status probes_open(ProbeTable *probes, const char *folder, const spume_sim *sim, bool resume,
                         spume_error *error) {
    Table *table = &probes->table;
    table->path = folder_path(folder, RUN_PROBES, 0);
    table->columns = spume_get_column_count(sim);
    if (table->columns == 0)
        return SPUME_OK;
    probes->samples = malloc(ROWS_AT_ONCE * table->columns * sizeof(double));
    if (!probes->samples)
        return OUT_OF_MEMORY(error);
    append_header(&table->text, sim, table->columns);
    spume_state state;
    spume_get_state(sim, &state, sizeof state);
    return resume ? table_keep_rows(table, state.sampled_until, NULL, error) : SPUME_OK;
}

/* Eight digits are more than the liquid has, but a place on a map spends seven on whole metres. */
static int digits_for(const spume_sim *sim, size_t index, double value) {
    if (!(fabs(value) >= 10))
        return 8;
    spume_column column;
    spume_get_column(sim, index, &column, sizeof column);
    return strcmp(column.unit, "m") == 0 ? (int)fmin(8 + floor(log10(fabs(value))), 17) : 8;
}

spume_status probes_append(ProbeTable *probes, spume_sim *sim, spume_error *error) {
    Table *table = &probes->table;
    for (size_t rows = ROWS_AT_ONCE; table->columns > 0 && rows == ROWS_AT_ONCE;) {
        rows = spume_take_samples(sim, probes->samples, ROWS_AT_ONCE);
        for (size_t row = 0; row < rows; row++) {
            const double *values = &probes->samples[row * table->columns];
            text_append(&table->text, "%.12g", values[0]);
            for (size_t i = 1; i < table->columns; i++)
                text_append(&table->text, ",%.*g", digits_for(sim, i, values[i]),
                            values[i] + 0.0); /* the sum turns -0 into 0 */
            text_append(&table->text, "\n");
        }
        if (probes->tap && rows > 0)
            probes->tap(probes->user, probes->samples, rows);
        TRY(table_write(table, error));
    }
    return SPUME_OK;
}

void probes_close(ProbeTable *probes) {
    table_close(&probes->table);
    free(probes->samples);
}
