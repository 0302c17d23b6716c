#include "app/viewer/session/history.h"

#include "base/file.h"
#include "base/system.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_TABLE = 1 << 30 };

spume_status history_start(History *history, const spume_sim *sim, spume_error *error) {
    history_clear(history);
    size_t width = spume_get_column_count(sim);
    history->columns = calloc(width + 1, sizeof(Column));
    if (!history->columns)
        return OUT_OF_MEMORY(error);
    history->width = width;
    for (size_t k = 0; k < width; k++) {
        spume_column given;
        spume_get_column(sim, k, &given, sizeof given);
        Column *column = &history->columns[k];
        text_format(column->probe, sizeof column->probe, "%s", given.probe);
        text_format(column->component, sizeof column->component, "%s", given.component);
        text_format(column->unit, sizeof column->unit, "%s", given.unit);
        /* On one axis with a place's x and y, its rise and fall would be lost. */
        column->hidden = strcmp(given.unit, "m") == 0 && strpbrk(given.component, "xy");
    }
    return SPUME_OK;
}

void history_clear(History *history) {
    free(history->columns);
    free(history->values);
    *history = (History){0};
}

static spume_status make_room_for_row(History *history, spume_error *error) {
    size_t most = HISTORY_VALUES / history->width, row_bytes = history->width * sizeof(double);
    if (history->rows < history->capacity)
        return SPUME_OK;
    if (history->capacity == most) {
        history->rows = most / 2;
        memmove(history->values, history->values + (most - history->rows) * history->width,
                history->rows * row_bytes);
        return SPUME_OK;
    }
    size_t capacity = 2 * history->capacity + 256 < most ? 2 * history->capacity + 256 : most;
    double *values = realloc(history->values, capacity * row_bytes);
    if (!values)
        return OUT_OF_MEMORY(error);
    history->values = values;
    history->capacity = capacity;
    return SPUME_OK;
}

spume_status history_collect(History *history, spume_sim *sim, spume_error *error) {
    while (history->width > 0) {
        TRY(make_room_for_row(history, error));
        if (!spume_take_samples(sim, history->values + history->rows * history->width, 1))
            break;
        history->rows++;
    }
    return SPUME_OK;
}

spume_status history_append(History *history, const double *rows, size_t count,
                            spume_error *error) {
    for (size_t row = 0; row < count; row++) {
        TRY(make_room_for_row(history, error));
        memcpy(history->values + history->rows++ * history->width, rows + row * history->width,
               history->width * sizeof(double));
    }
    return SPUME_OK;
}

size_t history_row_at(const History *history, double time) {
    size_t low = 0;
    for (size_t high = history->rows; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(history_value(history, middle, 0) <= time ? &low : &high) = middle;
    }
    return low;
}

size_t history_probe_width(const History *history, size_t column) {
    size_t end = column + 1;
    while (end < history->width &&
           strcmp(history->columns[end].probe, history->columns[column].probe) == 0)
        end++;
    return end - column;
}

typedef struct Cell {
    char text[sizeof(Column) + 8];
} Cell;

/* The scene reader refuses names that could split a cell or start a formula. */
static Cell title_of(const Column *column) {
    Cell title;
    text_format(title.text, sizeof title.text, "%s%s%s [%s]", column->probe,
                column->component[0] ? "." : "", column->component, column->unit);
    return title;
}

spume_status history_export(const History *history, const char *path, spume_error *error) {
    FileWriter *file;
    TRY(file_begin(path, true, &file, error));
    for (size_t line = 0; line <= history->rows; line++)
        for (size_t k = 0; k < history->width; k++) {
            Cell cell;
            if (line == 0)
                cell = title_of(&history->columns[k]);
            else /* the sum turns -0 into 0 */
                text_format(cell.text, sizeof cell.text, "%.12g",
                            history_value(history, line - 1, k) + 0.0);
            file_write(file, cell.text, strlen(cell.text));
            file_write(file, k + 1 < history->width ? "," : "\n", 1);
        }
    return file_commit(file, error);
}

/* Whether the first line names the columns in order, whatever stands between them. */
static bool has_header(const History *history, const char *text) {
    const char *end = text + strcspn(text, "\r\n");
    for (size_t k = 0; k < history->width; k++) {
        Cell title = title_of(&history->columns[k]);
        text = strstr(text, title.text);
        if (!text || text > end)
            return false;
        text += strlen(title.text);
    }
    return true;
}

/* Moves `*text` past the line. */
static bool read_row(const char **text, double *values, size_t count) {
    for (size_t k = 0; k < count; k++) {
        char *end;
        values[k] = system_strtod(*text, &end);
        bool is_ended = k + 1 < count ? *end == ',' : !*end || *end == '\r' || *end == '\n';
        if (end == *text || isspace((unsigned char)**text) || !is_ended)
            return false;
        *text = end + (k + 1 < count);
    }
    return true;
}

static spume_status read_rows(History *history, const char *text, const char *path,
                              spume_error *error) {
    if (!has_header(history, text))
        return FAIL(error, SPUME_ERROR_INPUT, "%s:1: this is not the header that the run wrote",
                    path);
    text += strcspn(text, "\r\n");
    for (size_t line = 1; *text;) {
        if (*text == '\r' || *text == '\n') {
            line += *text++ == '\n';
            continue;
        }
        TRY(make_room_for_row(history, error));
        double *row = history->values + history->rows * history->width;
        if (!read_row(&text, row, history->width))
            return FAIL(error, SPUME_ERROR_INPUT,
                        "%s:%zu: this is not %zu numbers between commas, as the run wrote them",
                        path, line, history->width);
        history->rows++;
    }
    return SPUME_OK;
}

spume_status history_import(History *history, const char *path, spume_error *error) {
    char *text = NULL;
    size_t size = 0;
    TRY(file_read(path, LARGEST_TABLE, &text, &size, error));
    spume_status status = read_rows(history, text, path, error);
    free(text);
    return status;
}
