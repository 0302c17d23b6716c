#include "schema/tables/table.h"

#include "base/sized.h"
#include "base/suggest.h"
#include "schema/tables/cells.h"

#include <stdlib.h>

enum { MAX_TITLE_LINES = 100 };

static const Column time_column = {"time", .measure = MEASURE_TIME};

/* The first of each measure is the default. */
static const struct Unit {
    const char *name;
    Measure measure;
    double scale;
} units[] = {
    {"s", MEASURE_TIME, 1},
    {"sec", MEASURE_TIME, 1},
    {"seconds", MEASURE_TIME, 1},
    {"ms", MEASURE_TIME, 1e-3},
    {"m", MEASURE_LENGTH, 1},
    {"cm", MEASURE_LENGTH, 1e-2},
    {"mm", MEASURE_LENGTH, 1e-3},
    {"deg", MEASURE_ANGLE, RADIANS_PER_DEGREE},
    {"degrees", MEASURE_ANGLE, RADIANS_PER_DEGREE},
    {"\xC2\xB0", MEASURE_ANGLE, RADIANS_PER_DEGREE},
    {"rad", MEASURE_ANGLE, 1},
    {"m/s2", MEASURE_ACCELERATION, 1},
    {"m/s^2", MEASURE_ACCELERATION, 1},
    {"m/s\xC2\xB2", MEASURE_ACCELERATION, 1},
    {"g", MEASURE_ACCELERATION, 9.80665},
    {"m3/s", MEASURE_RATE, 1},
    {"m^3/s", MEASURE_RATE, 1},
    {"m\xC2\xB3/s", MEASURE_RATE, 1},
    {"m2/s", MEASURE_RATE, 1},
    {"m3/h", MEASURE_RATE, 1.0 / 3600},
    {"l/s", MEASURE_RATE, 1e-3},
    {"l/min", MEASURE_RATE, 1e-3 / 60},
    {"ml/s", MEASURE_RATE, 1e-6},
};

/* A number such as 1,250 or 1.000, whose mark may be a thousands separator. */
typedef struct Doubt {
    char text[LONGEST_CELL];
    int line; /* 0 while there is none */
} Doubt;

/* A column as this table has it. */
typedef struct Slot {
    const Column *column; /* NULL where there is no heading, or one that is ignored */
    bool ignored, has_unit;
    double scale;
    Doubt doubt;        /* the first */
    bool shows_decimal; /* some number's mark can be nothing else */
} Slot;

typedef struct Table {
    const char *path;
    int dimensions;
    const Column *columns;
    CellReader reader;
    Cells cells; /* of the row being read */
    bool has_header;
    Slot slots[MAX_CELLS];
    Text *passed_over;
    char decimal_mark; /* 0 until a number has one */
    Rows *rows;
    size_t capacity;
    spume_error *error;
} Table;

PRINTF_LIKE(2, 3) static spume_status refuse(const Table *table, const char *format, ...) {
    char cause[640];
    va_list values;
    va_start(values, format);
    text_vformat(cause, sizeof cause, format, values);
    va_end(values);
    return FAIL(table->error, SPUME_ERROR_INPUT, "%s:%d: %s", table->path, table->reader.line,
                cause);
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
        else if (!strchr("]) _", *cell))
            *part++ = ascii_lower(*cell);
    }
    return heading;
}

/* "Target Z" stands for "target_z". */
static bool is_heading_of(Heading heading, const Column *column) {
    return strcmp(heading.name, split_heading(column->name).name) == 0;
}

static spume_status read_unit(Table *table, size_t cell, const char *unit) {
    Suggestion known = {.typed = unit};
    table->slots[cell].has_unit = *unit;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (units[i].measure != table->slots[cell].column->measure)
            continue;
        table->slots[cell].scale =
            table->slots[cell].column->negated ? -units[i].scale : units[i].scale;
        if (!*unit || strcmp(unit, units[i].name) == 0)
            return SPUME_OK;
        suggestion_offer(&known, units[i].name);
    }
    return refuse(table, "unknown unit in the column '%s'; its units are %s",
                  table->cells.text[cell], known.offered);
}

static const Column *next_column(const Table *table, const Column *column) {
    return column == &time_column ? table->columns : column + 1;
}

static bool applies(const Column *column, int dimensions) {
    return column->dimensions == 0 || column->dimensions == dimensions;
}

/* A column that is nothing like a known one, such as "Remarks", is passed over, provided that
 * another one is known. */
static spume_status read_heading(Table *table, size_t cell, bool has_values) {
    Heading heading = split_heading(table->cells.text[cell]);
    Suggestion suggestion = {.typed = heading.name};
    bool known = false;
    for (const Column *column = &time_column; column->name; column = next_column(table, column)) {
        known |= is_heading_of(heading, column);
        if (!applies(column, table->dimensions))
            continue;
        if (is_heading_of(heading, column))
            table->slots[cell].column = column;
        suggestion_offer(&suggestion, column->name);
    }
    table->slots[cell].ignored = !known && !suggestion.best && has_values;
    if (table->slots[cell].ignored) {
        text_append(table->passed_over, "%s'%s'", table->passed_over->length ? ", " : "",
                    table->cells.text[cell]);
        return SPUME_OK;
    }
    if (!table->slots[cell].column)
        return refuse(table, "unknown column '%s'; in %dD the columns are %s",
                      table->cells.text[cell], table->dimensions, suggestion.offered);
    for (size_t other = 0; other < cell; other++)
        if (table->slots[other].column == table->slots[cell].column)
            return refuse(table, "repeated column '%s'", table->cells.text[cell]);
    return read_unit(table, cell, heading.unit);
}

/* The header is the first row with a cell "time" and another. */
static spume_status read_header(Table *table) {
    size_t named = 0;
    bool timed = false, has_values = false;
    for (size_t i = 0; i < table->cells.filled && i < MAX_CELLS; i++) {
        named += table->cells.text[i][0] != 0;
        for (const Column *column = table->columns; column->name; column++)
            has_values |= is_heading_of(split_heading(table->cells.text[i]), column);
        timed |= strcmp(split_heading(table->cells.text[i]).name, "time") == 0 &&
                 !strpbrk(table->cells.text[i], ",;\t");
    }
    table->has_header = timed && named > 1;
    for (size_t i = 0; table->has_header && i < table->cells.filled && i < MAX_CELLS; i++)
        if (table->cells.text[i][0])
            TRY(read_heading(table, i, has_values));
    return SPUME_OK;
}

/* "s" and "[s]" alike. */
static Heading unit_in(const char *cell) {
    return split_heading(cell + strspn(cell, "[("));
}

/* Loggers give the units a row of their own, below the header. */
static bool is_row_of_units(const Table *table) {
    for (size_t cell = 0; table->rows->count == 0 && cell < MAX_CELLS; cell++)
        for (size_t i = 0; table->slots[cell].column == &time_column && i < COUNT_OF(units); i++)
            if (strcmp(unit_in(table->cells.text[cell]).name, units[i].name) == 0)
                return true;
    return false;
}

static spume_status read_row_of_units(Table *table) {
    for (size_t cell = 0; cell < MAX_CELLS; cell++) {
        Slot headed = table->slots[cell];
        const char *text = table->cells.text[cell];
        if (!headed.column || !*text)
            continue;
        TRY(read_unit(table, cell, unit_in(text).name));
        if (headed.has_unit && headed.scale != table->slots[cell].scale)
            return refuse(table, "'%s' is not the unit that the heading of %s gives", text,
                          headed.column->name);
    }
    return SPUME_OK;
}

static bool to_number(const char *cell, double *value) {
    char number[LONGEST_CELL];
    memcpy(number, cell, sizeof number);
    char *mark = strchr(number, ',');
    if (mark)
        *mark = '.';
    return text_to_number(number, value);
}

static bool may_be_grouped(const char *cell) {
    const char *digits = cell + strspn(cell, "+-");
    size_t whole = strspn(digits, "0123456789");
    return *digits != '0' && whole >= 1 && whole <= 3 && strlen(digits + whole) == 4 &&
           strspn(digits + whole + 1, "0123456789") == 3;
}

/* Milliseconds are counted in thousands, and seldom in thousandths, so only their own column can
 * vouch for them. Elsewhere any number can, and so can the separator: commas go with a decimal
 * point, and semicolons with a decimal comma. A point is doubted only in millimetres. */
static bool is_ambiguous(const Table *table, const Slot *slot) {
    if (!slot->doubt.line || slot->shows_decimal)
        return false;
    bool is_milli = slot->scale == 1e-3 && slot->column->measure != MEASURE_RATE;
    if (is_milli && slot->column->measure == MEASURE_TIME)
        return true;
    for (size_t i = 0; i < MAX_CELLS; i++)
        if (table->slots[i].shows_decimal)
            return false;
    if (table->decimal_mark == ',')
        return table->reader.separator != ';';
    return is_milli && table->reader.separator != ',';
}

static spume_status refuse_as_ambiguous(const Table *table, int line, const char *cell) {
    return FAIL(table->error, SPUME_ERROR_INPUT,
                "%s:%d: '%s' is ambiguous; use one decimal mark throughout, and no thousands "
                "separator, or write a fraction with other than three decimals",
                table->path, line, cell);
}

static spume_status check_doubts(const Table *table) {
    for (const Slot *slot = table->slots; slot < table->slots + MAX_CELLS; slot++)
        if (is_ambiguous(table, slot))
            return refuse_as_ambiguous(table, slot->doubt.line, slot->doubt.text);
    return SPUME_OK;
}

static spume_status read_value(Table *table, size_t index, double *value) {
    const char *cell = table->cells.text[index];
    Slot *slot = &table->slots[index];
    if (!*cell)
        return refuse(table, "the row has no value for %s", slot->column->name);
    if (!to_number(cell, value) || !(fabs(*value) <= 1e9))
        return refuse(table, "%s must be a finite number up to 1e9, not '%s'", slot->column->name,
                      cell);
    const char *mark = strpbrk(cell, ".,");
    if (!mark)
        return SPUME_OK;
    if (table->decimal_mark && table->decimal_mark != *mark)
        return refuse_as_ambiguous(table, table->reader.line, cell);
    table->decimal_mark = *mark;
    if (!may_be_grouped(cell)) {
        slot->shows_decimal = true;
    } else if (!slot->doubt.line) {
        memcpy(slot->doubt.text, cell, sizeof slot->doubt.text);
        slot->doubt.line = table->reader.line;
    }
    return SPUME_OK;
}

static spume_status append_row(Table *table, TableRow row) {
    Rows *rows = table->rows;
    if (rows->count && row.time <= rows->at[rows->count - 1].time) {
        TRY(check_doubts(table)); /* as in 500 and then 1.000 */
        return refuse(table, "time must increase from row to row, but %.12g follows %.12g",
                      row.time, rows->at[rows->count - 1].time);
    }
    if (rows->count == MAX_TABLE_ROWS)
        return refuse(table, "the table has more than the limit of %d rows", MAX_TABLE_ROWS);
    if (rows->count == table->capacity) {
        table->capacity = 2 * table->capacity + 64;
        TableRow *grown = realloc(rows->at, table->capacity * sizeof *grown);
        if (!grown)
            return OUT_OF_MEMORY(table->error);
        rows->at = grown;
    }
    rows->at[rows->count++] = row;
    return SPUME_OK;
}

static spume_status read_row(Table *table) {
    if (is_row_of_units(table))
        return read_row_of_units(table);
    TableRow row = {.line = table->reader.line};
    if (table->cells.filled > MAX_CELLS)
        return refuse(table, "the row has more cells than the header");
    for (size_t i = 0; i < MAX_CELLS; i++) {
        const Slot *slot = &table->slots[i];
        double value = 0;
        if (slot->column) {
            TRY(read_value(table, i, &value));
            bool is_time = slot->column == &time_column;
            *(is_time ? &row.time : &row.value[slot->column->channel]) = value * slot->scale;
            table->rows->has[slot->column->channel] |= !is_time;
        } else if (table->cells.text[i][0] && !slot->ignored) {
            return refuse(table, "the row has more cells than the header: '%s' is in no column",
                          table->cells.text[i]);
        }
    }
    return append_row(table, row);
}

/* Above the header, any line with two numbers is. */
static bool is_data(const void *user, const Cells *cells) {
    const Table *table = user;
    size_t numbers = 0;
    for (size_t i = 0; i < MAX_CELLS; i++) {
        double value = 0;
        if (to_number(cells->text[i], &value))
            numbers++;
        else if (table->slots[i].column)
            return false;
    }
    return table->has_header || numbers >= 2;
}

static spume_status read_lines(Table *table) {
    CellReader *reader = &table->reader;
    while (reader->text < reader->end &&
           (table->has_header || reader->lines_read < MAX_TITLE_LINES)) {
        if (!cells_read_row(reader, &table->cells))
            return OUT_OF_MEMORY(table->error);
        if (table->cells.filled)
            TRY(table->has_header ? read_row(table) : read_header(table));
    }
    return check_doubts(table);
}

/* Lists the columns that mean nothing in `passed_over`. Messages start with "path:line: ". */
static spume_status parse(const NamedFile *file, int dimensions, const Column *columns, Rows *rows,
                          Text *passed_over, spume_error *error) {
    const char *path = file->path, *text = file->data;
    size_t size = file->size;
    const char *end = text + size;
    if (memchr(text, 0, size))
        return FAIL(error, SPUME_ERROR_INPUT, "%s:1: this is not UTF-8 text; save it as CSV UTF-8",
                    path);
    if (size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3;
    for (const char *separator = ",;\t"; *separator; separator++) {
        Table table = {.path = path,
                       .dimensions = dimensions,
                       .reader = {text, end, *separator, is_data, &table},
                       .columns = columns,
                       .rows = rows,
                       .passed_over = passed_over,
                       .error = error};
        TRY(read_lines(&table));
        if (table.has_header)
            return rows->count ? SPUME_OK : refuse(&table, "the table has no rows");
    }
    Suggestion names = {.typed = ""};
    for (const Column *column = columns; column->name; column++)
        if (applies(column, dimensions))
            suggestion_offer(&names, column->name);
    return FAIL(error, SPUME_ERROR_INPUT,
                "%s:1: found no header with the column time and any of %s, separated by commas, "
                "semicolons or tabs",
                path, names.offered);
}

spume_status table_read(const Reader *reader, const Node *node, NamedFile *file,
                        const Column *columns, Rows *rows) {
    spume_error cause;
    Text passed_over = {0};
    TRY(named_file_load(reader, node, MAX_TABLE_BYTES, file));
    spume_status status =
        parse(file, reader->scene->dimensions, columns, rows, &passed_over, &cause);
    if (status == SPUME_OK && passed_over.length > 0)
        reader_tell(reader, SPUME_NOTE_WARNING, node, "%s has columns that are not used: %s",
                    file->path, passed_over.data);
    text_free(&passed_over);
    return status == SPUME_OK ? status : REFUSE_AS(reader, status, node, "%s", cause.message);
}

Knot *rows_spline(const Rows *rows, int channel) {
    Knot *knots = malloc(rows->count * sizeof *knots);
    for (size_t i = 0; knots && i < rows->count; i++)
        knots[i] = (Knot){rows->at[i].time, rows->at[i].value[channel], 0};
    if (knots && spline_fit(knots, rows->count))
        return knots;
    free(knots);
    return NULL;
}

/* Such a table is valid, as a longer run may reach it, but more often its clock or unit is off. */
void table_review_times(const Reader *reader, const Node *node, const char *path, TableRow first,
                        TableRow last, const char *happens) {
    double duration = reader->scene->duration;
    if (first.time > 0 && first.time >= duration)
        reader_tell(reader, SPUME_NOTE_WARNING, node,
                    "%s:%d: the table starts at %.12g s, after the run's %g s, so nothing %s; its "
                    "times count from the start of the run",
                    path, first.line, first.time, duration, happens);
    else if (first.time < 0 && last.time <= 0)
        reader_tell(reader, SPUME_NOTE_WARNING, node,
                    "%s:%d: the table ends at %.12g s, before the run, so nothing %s; its times "
                    "count from the start of the run",
                    path, last.line, last.time, happens);
}
