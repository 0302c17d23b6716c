#include "schema/tables/series.h"

#include "schema/tables/table.h"

#include <stdlib.h>
#include <string.h>

static const Column acceleration_columns[] = {
    {"ax", 0, MEASURE_ACCELERATION},
    {"ay", 1, MEASURE_ACCELERATION, 3},
    {"az", 2, MEASURE_ACCELERATION},
    {0},
};

static const Column rate_columns[] = {{"rate", 0, MEASURE_RATE}, {0}};

static const Series *read_before(const Scene *scene, const Column *columns, uint32_t source) {
    if (scene && columns == acceleration_columns)
        return scene->acceleration.count > 0 && scene->acceleration.source == source
                   ? &scene->acceleration
                   : NULL;
    for (size_t i = 0; scene && i < scene->emitter_count; i++)
        if (scene->emitters[i].rates.count > 0 && scene->emitters[i].rates.source == source)
            return &scene->emitters[i].rates;
    return NULL;
}

static spume_status parse(const Reader *reader, const Node *node, NamedFile *file,
                          const Column *columns, Series *series) {
    Rows rows = {0};
    const Series *known = read_before(reader->previous, columns, file->crc);
    spume_status status = known ? SPUME_OK : table_read(reader, node, file, columns, &rows);
    size_t count = known ? known->count : rows.count;
    if (status == SPUME_OK && !(series->rows = malloc(count * sizeof(SeriesRow))))
        status = OUT_OF_MEMORY(reader->error);
    for (size_t i = 0; status == SPUME_OK && i < count; i++)
        series->rows[series->count++] =
            known
                ? known->rows[i]
                : (SeriesRow){rows.at[i].time, vec_from(rows.at[i].value), .line = rows.at[i].line};
    free(rows.at);
    return status;
}

static spume_status review(const Reader *reader, const Node *node, const char *path,
                           const Column *columns, const Series *series) {
    const SeriesRow *first = series->rows, *last = first + series->count - 1;
    for (const SeriesRow *row = first; columns == rate_columns && row <= last; row++)
        if (row->value.x < 0)
            return REFUSE(reader, node,
                          "%s:%d: a rate cannot be negative; a drain takes liquid out", path,
                          row->line);
    table_review_times(reader, node, path, (TableRow){first->time, .line = first->line},
                       (TableRow){last->time, .line = last->line}, "changes");
    return SPUME_OK;
}

static spume_status read_series(Reader *reader, const Node *node, const Column *columns,
                                Series *series) {
    static const Key keys[] = {{"table", read_text, .required = true}, {0}};
    const Node *name = NULL;
    TRY(read_mapping(reader, node, keys, (void *)&name));
    NamedFile file;
    spume_status status = read_named_file(reader, name, MAX_TABLE_BYTES, &file);
    series->source = file.crc;
    if (status == SPUME_OK)
        status = parse(reader, name, &file, columns, series);
    if (status == SPUME_OK)
        status = review(reader, name, file.path, columns, series);
    named_file_free(&file);
    return status;
}

spume_status read_accelerations(Reader *reader, const Node *node, Series *series) {
    return read_series(reader, node, acceleration_columns, series);
}

spume_status read_rates(Reader *reader, const Node *node, Series *series) {
    TRY(read_series(reader, node, rate_columns, series));
    series_add_up(series);
    return SPUME_OK;
}
