#include "output/probes.h"

#include "base/file.h"
#include "base/system_program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS_AT_ONCE = 256, LONGEST_NUMBER = 32 };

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

/* Moves the header from `text` into `length`, with the whole rows before `time`, if the file starts
 * with it. A file that ends within the header has nothing to keep. */
static spume_status find_kept_rows(ProbeTable *table, FILE *stream, double time,
                                   spume_error *error) {
    size_t header = table->text.length;
    size_t size = header + table->columns * LONGEST_NUMBER;
    char *line = malloc(size);
    if (!line)
        return OUT_OF_MEMORY(error);
    size_t found = fread(line, 1, header, stream);
    bool same = memcmp(line, table->text.data, found) == 0;
    if (same && found == header) {
        table->length = header;
        table->text.length = 0;
        while (fgets(line, (int)size, stream) && strchr(line, '\n') &&
               system_strtod(line, NULL) < time)
            table->length += strlen(line);
    }
    free(line);
    if (!same)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s:1: this is not the header that the scene's probes write; move the file "
                    "away to start a new one",
                    table->path.text);
    return SPUME_OK;
}

spume_status probes_open(ProbeTable *table, const char *folder, const spume_sim *sim, bool resume,
                         spume_error *error) {
    table->path = folder_path(folder, RUN_PROBES, 0);
    table->columns = spume_get_column_count(sim);
    if (table->columns == 0)
        return SPUME_OK;
    table->samples = malloc(ROWS_AT_ONCE * table->columns * sizeof(double));
    append_header(&table->text, sim, table->columns);
    if (!table->samples || table->text.failed)
        return OUT_OF_MEMORY(error);
    if (!resume || !folder_has(folder, RUN_PROBES, 0))
        return SPUME_OK;
    FILE *stream = fopen(table->path.text, "r+b");
    if (!stream)
        return file_write_failed(table->path.text, error);
    spume_state state;
    spume_get_state(sim, &state, sizeof state);
    spume_status status = find_kept_rows(table, stream, state.sampled_until, error);
    fclose(stream);
    return status;
}

static spume_status write_waiting(ProbeTable *table, spume_error *error) {
    Text *text = &table->text;
    if (text->failed)
        return OUT_OF_MEMORY(error);
    if (fwrite(text->data, 1, text->length, table->stream) < text->length) {
        spume_status status = file_write_failed(table->path.text, error);
        system_truncate(table->stream, table->length);
        return status;
    }
    table->length += text->length;
    text->length = 0;
    return SPUME_OK;
}

/* Eight digits are more than the liquid has, but a place on a map spends seven on whole metres. */
static int digits_for(const spume_sim *sim, size_t index, double value) {
    if (!(fabs(value) >= 10))
        return 8;
    spume_column column;
    spume_get_column(sim, index, &column, sizeof column);
    return strcmp(column.unit, "m") == 0 ? (int)fmin(8 + floor(log10(fabs(value))), 17) : 8;
}

spume_status probes_append(ProbeTable *table, spume_sim *sim, spume_error *error) {
    if (table->columns == 0)
        return SPUME_OK;
    if (!table->stream) {
        table->stream = fopen(table->path.text, "ab");
        if (!table->stream || !system_truncate(table->stream, table->length))
            return file_write_failed(table->path.text, error);
        setvbuf(table->stream, NULL, _IONBF, 0); /* one write for each batch of whole rows */
    }
    for (size_t rows = ROWS_AT_ONCE; rows == ROWS_AT_ONCE;) {
        rows = spume_take_samples(sim, table->samples, ROWS_AT_ONCE);
        for (size_t row = 0; row < rows; row++) {
            const double *values = &table->samples[row * table->columns];
            text_append(&table->text, "%.12g", values[0]);
            for (size_t i = 1; i < table->columns; i++)
                text_append(&table->text, ",%.*g", digits_for(sim, i, values[i]),
                            values[i] + 0.0); /* the sum turns -0 into 0 */
            text_append(&table->text, "\n");
        }
        TRY(write_waiting(table, error));
    }
    return SPUME_OK;
}

spume_status probes_sync(ProbeTable *table, spume_error *error) {
    if (table->stream && !system_sync(table->stream))
        return file_write_failed(table->path.text, error);
    return SPUME_OK;
}

void probes_close(ProbeTable *table) {
    if (table->stream)
        fclose(table->stream);
    free(table->samples);
    text_free(&table->text);
}
