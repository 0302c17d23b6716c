#include "schema/table.h"

#include "base/sized.h"
#include "base/suggest.h"

#include <csv.h>
#include <stdlib.h>

enum { MAX_CELLS = 32, LONGEST_CELL = 64, MAX_TITLE_LINES = 100 };

typedef enum Quantity { QUANTITY_TIME, QUANTITY_LENGTH, QUANTITY_ANGLE } Quantity;

typedef struct Column {
    const char *name;
    size_t offset; /* in a MotionRow */
    Quantity quantity;
    int dimensions; /* 0 for both */
    double sign;
} Column;

static const Column columns[] = {
    {"time", offsetof(MotionRow, time), QUANTITY_TIME, 0, 1},
    {"x", offsetof(MotionRow, offset.x), QUANTITY_LENGTH, 0, 1},
    {"y", offsetof(MotionRow, offset.y), QUANTITY_LENGTH, 3, 1},
    {"z", offsetof(MotionRow, offset.z), QUANTITY_LENGTH, 0, 1},
    {"rx", offsetof(MotionRow, angles.x), QUANTITY_ANGLE, 3, 1},
    {"ry", offsetof(MotionRow, angles.y), QUANTITY_ANGLE, 3, 1},
    {"rz", offsetof(MotionRow, angles.z), QUANTITY_ANGLE, 3, 1},
    {"angle", offsetof(MotionRow, angles.y), QUANTITY_ANGLE, 2, -1},
};

/* The first of each quantity is the default. */
static const struct Unit {
    const char *name;
    Quantity quantity;
    double scale;
} units[] = {
    {"s", QUANTITY_TIME, 1},
    {"sec", QUANTITY_TIME, 1},
    {"seconds", QUANTITY_TIME, 1},
    {"ms", QUANTITY_TIME, 1e-3},
    {"m", QUANTITY_LENGTH, 1},
    {"cm", QUANTITY_LENGTH, 1e-2},
    {"mm", QUANTITY_LENGTH, 1e-3},
    {"deg", QUANTITY_ANGLE, RADIANS_PER_DEGREE},
    {"degrees", QUANTITY_ANGLE, RADIANS_PER_DEGREE},
    {"\xC2\xB0", QUANTITY_ANGLE, RADIANS_PER_DEGREE},
    {"rad", QUANTITY_ANGLE, 1},
};

typedef struct Table {
    const char *path;
    int dimensions, line;
    char separator;
    char cells[MAX_CELLS][LONGEST_CELL]; /* of the row being read */
    size_t cell_count, filled;           /* all of them; up to the last that is not empty */
    bool has_header;
    const Column *column[MAX_CELLS];
    double scale[MAX_CELLS];
    bool ignored[MAX_CELLS];
    Text *passed_over;
    char decimal_mark; /* 0 until a number shows it */
    Motion *motion;
    size_t capacity;
    spume_status status;
    spume_error *error;
} Table;

PRINTF_LIKE(2, 3) static spume_status refuse(const Table *table, const char *format, ...) {
    char cause[640];
    va_list values;
    va_start(values, format);
    text_vformat(cause, sizeof cause, format, values);
    va_end(values);
    return FAIL(table->error, SPUME_ERROR_INPUT, "%s:%d: %s", table->path, table->line, cause);
}

typedef struct Heading {
    char name[LONGEST_CELL], unit[LONGEST_CELL];
} Heading;

/* "Time [s]" and "time (s)" both give "time" and "s". */
static Heading split_heading(const char *cell) {
    Heading heading = {"", ""};
    char *part = heading.name;
    for (; *cell; cell++) {
        if (*cell == '[' || *cell == '(')
            part = heading.unit + strlen(heading.unit);
        else if (!strchr("]) ", *cell))
            *part++ = ascii_lower(*cell);
    }
    return heading;
}

static spume_status read_unit(Table *table, size_t cell, const char *unit) {
    Suggestion known = {.typed = unit};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (units[i].quantity != table->column[cell]->quantity)
            continue;
        table->scale[cell] = units[i].scale * table->column[cell]->sign;
        if (!*unit || strcmp(unit, units[i].name) == 0)
            return SPUME_OK;
        suggestion_offer(&known, units[i].name);
    }
    return refuse(table, "unknown unit in the column '%s'; its units are %s", table->cells[cell],
                  known.offered);
}

/* A column that is nothing like a known one, such as "Remarks", is passed over, provided that
 * another one moves the solid. */
static spume_status read_heading(Table *table, size_t cell, bool has_motion) {
    Heading heading = split_heading(table->cells[cell]);
    Suggestion suggestion = {.typed = heading.name};
    bool known = false;
    for (const Column *column = columns; column < columns + COUNT_OF(columns); column++) {
        known |= strcmp(heading.name, column->name) == 0;
        if (column->dimensions && column->dimensions != table->dimensions)
            continue;
        if (strcmp(heading.name, column->name) == 0)
            table->column[cell] = column;
        suggestion_offer(&suggestion, column->name);
    }
    table->ignored[cell] = !known && !suggestion.best && has_motion;
    if (table->ignored[cell]) {
        text_append(table->passed_over, "%s'%s'", table->passed_over->length ? ", " : "",
                    table->cells[cell]);
        return SPUME_OK;
    }
    if (!table->column[cell])
        return refuse(table, "unknown column '%s'; in %dD the columns are %s", table->cells[cell],
                      table->dimensions, suggestion.offered);
    for (size_t other = 0; other < cell; other++)
        if (table->column[other] == table->column[cell])
            return refuse(table, "repeated column '%s'", table->cells[cell]);
    return read_unit(table, cell, heading.unit);
}

/* The header is the first row with a cell "time" and another. */
static spume_status read_header(Table *table) {
    size_t named = 0;
    bool timed = false, has_motion = false;
    for (size_t i = 0; i < table->filled && i < MAX_CELLS; i++) {
        named += table->cells[i][0] != 0;
        for (size_t c = 1; c < COUNT_OF(columns); c++)
            has_motion |= strcmp(split_heading(table->cells[i]).name, columns[c].name) == 0;
        timed |= strcmp(split_heading(table->cells[i]).name, "time") == 0 &&
                 !strpbrk(table->cells[i], ",;\t");
    }
    table->has_header = timed && named > 1;
    for (size_t i = 0; table->has_header && i < table->filled && i < MAX_CELLS; i++)
        if (table->cells[i][0])
            TRY(read_heading(table, i, has_motion));
    return SPUME_OK;
}

/* "1,250" is 1.25 or 1250, unless the separator or an earlier number shows a decimal comma. */
static bool is_ambiguous(const Table *table, const char *cell) {
    const char *digits = cell + strspn(cell, "+-");
    size_t whole = strspn(digits, "0123456789");
    return table->separator != ';' && table->decimal_mark != ',' && *digits != '0' && whole <= 3 &&
           digits[whole] == ',' && strlen(digits + whole) == 4;
}

static spume_status read_value(Table *table, size_t index, double *value) {
    char *cell = table->cells[index];
    const char *name = table->column[index]->name;
    if (index >= table->filled || !*cell)
        return refuse(table, "the row has no value for %s", name);
    char number[LONGEST_CELL];
    memcpy(number, cell, sizeof number);
    char *mark = strpbrk(number, ".,");
    char written = mark ? *mark : table->decimal_mark;
    if (mark)
        *mark = '.';
    if (!text_to_number(number, value) || !(fabs(*value) <= 1e9))
        return refuse(table, "%s must be a finite number up to 1e9, not '%s'", name, cell);
    if (is_ambiguous(table, cell) || (table->decimal_mark && table->decimal_mark != written))
        return refuse(table,
                      "'%s' is ambiguous; use one decimal mark throughout, and no thousands "
                      "separator",
                      cell);
    table->decimal_mark = written;
    return SPUME_OK;
}

static spume_status append_row(Table *table, MotionRow row) {
    Motion *motion = table->motion;
    if (motion->row_count && row.time <= motion->rows[motion->row_count - 1].time)
        return refuse(table, "time must increase from row to row, but %g follows %g", row.time,
                      motion->rows[motion->row_count - 1].time);
    if (motion->row_count == MAX_TABLE_ROWS)
        return refuse(table, "the table has more than the limit of %d rows", MAX_TABLE_ROWS);
    if (motion->row_count == table->capacity) {
        table->capacity = 2 * table->capacity + 64;
        MotionRow *rows = realloc(motion->rows, table->capacity * sizeof *rows);
        if (!rows)
            return OUT_OF_MEMORY(table->error);
        motion->rows = rows;
    }
    motion->rows[motion->row_count++] = row;
    return SPUME_OK;
}

static spume_status read_row(Table *table) {
    MotionRow row = {0};
    if (table->filled > MAX_CELLS)
        return refuse(table, "the row has more cells than the header");
    for (size_t i = 0; i < MAX_CELLS; i++) {
        double value = 0;
        if (table->column[i]) {
            TRY(read_value(table, i, &value));
            *(double *)((char *)&row + table->column[i]->offset) = value * table->scale[i];
        } else if (i < table->filled && table->cells[i][0] && !table->ignored[i]) {
            return refuse(table, "the row has more cells than the header: '%s' is in no column",
                          table->cells[i]);
        }
    }
    return append_row(table, row);
}

static void on_cell(void *data, size_t length, void *user) {
    Table *table = user;
    const char *text = data;
    while (length && text[length - 1] == ' ')
        length--;
    if (table->cell_count < MAX_CELLS) {
        char *cell = table->cells[table->cell_count];
        size_t kept = length < LONGEST_CELL ? length : LONGEST_CELL - 1;
        for (size_t i = 0; i < kept; i++)
            cell[i] = text[i] ? text[i] : '?';
        cell[kept] = 0;
        if (kept < length)
            memcpy(cell + kept - 3, "...", 4);
    }
    table->cell_count++;
    if (length)
        table->filled = table->cell_count;
}

static void on_row(int terminator, void *user) {
    (void)terminator;
    Table *table = user;
    if (table->filled && table->status == SPUME_OK)
        table->status = table->has_header ? read_row(table) : read_header(table);
    table->cell_count = table->filled = 0;
}

/* With its end: LF, CRLF or CR. */
static size_t line_length(const char *text, const char *end) {
    const char *at = text;
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    if (end - at >= 2 && at[0] == '\r' && at[1] == '\n')
        at++;
    return (size_t)(at - text) + (at < end);
}

/* libcsv counts no lines, so it is fed one at a time. */
static spume_status read_lines(Table *table, const char *text, const char *end) {
    struct csv_parser csv;
    if (csv_init(&csv, 0) != 0)
        return OUT_OF_MEMORY(table->error);
    csv_set_delim(&csv, (unsigned char)table->separator);
    csv_set_blk_size(&csv, (size_t)(end - text) / 8 + 128);
    while (text < end && table->status == SPUME_OK &&
           (table->has_header || table->line < MAX_TITLE_LINES)) {
        size_t length = line_length(text, end);
        table->line++;
        if (csv_parse(&csv, text, length, on_cell, on_row, table) != length)
            table->status = OUT_OF_MEMORY(table->error);
        text += length;
    }
    csv_fini(&csv, on_cell, on_row, table);
    csv_free(&csv);
    return table->status;
}

spume_status table_parse(const char *path, const char *text, size_t size, int dimensions,
                         Motion *motion, Text *passed_over, spume_error *error) {
    const char *end = text + size;
    if (memchr(text, 0, size))
        return FAIL(error, SPUME_ERROR_INPUT, "%s:1: this is not UTF-8 text; save it as CSV UTF-8",
                    path);
    if (size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3;
    for (const char *separator = ",;\t"; *separator; separator++) {
        Table table = {.path = path,
                       .dimensions = dimensions,
                       .separator = *separator,
                       .motion = motion,
                       .passed_over = passed_over,
                       .error = error};
        TRY(read_lines(&table, text, end));
        if (table.has_header)
            return motion->row_count ? SPUME_OK : refuse(&table, "the table has no rows");
    }
    return FAIL(error, SPUME_ERROR_INPUT,
                "%s:1: found no header with the column time and any of %s, separated by commas, "
                "semicolons or tabs",
                path, dimensions == 3 ? "x, y, z, rx, ry, rz" : "x, z, angle");
}
