#include "schema/tables/cells.h"

#include <csv.h>
#include <string.h>

enum { MAX_LINES_IN_ROW = 100 };

/* One attempt at a row. libcsv counts no lines, so it is fed one at a time. */
typedef struct Attempt {
    struct csv_parser csv;
    Cells *cells;
    size_t count;
    bool ended, failed;
} Attempt;

static void on_cell(void *data, size_t length, void *user) {
    Attempt *attempt = user;
    const char *text = data;
    while (length && text[length - 1] == ' ')
        length--;
    if (length >= 2 && text[0] == '"' && text[length - 1] == '"') { /* a stray one's neighbour */
        text++;
        length -= 2;
    }
    if (attempt->count < MAX_CELLS && length) {
        char *cell = attempt->cells->text[attempt->count];
        size_t kept = length < LONGEST_CELL ? length : LONGEST_CELL - 1;
        for (size_t i = 0; i < kept; i++)
            cell[i] = text[i] == '\n' ? ' ' : text[i];
        if (kept < length)
            memcpy(cell + kept - 3, "...", 4);
    }
    attempt->count++;
    if (length)
        attempt->cells->filled = attempt->count;
}

static void on_row(int terminator, void *user) {
    (void)terminator;
    ((Attempt *)user)->ended = true;
}

static Attempt attempt_begin(const CellReader *reader, char quote, Cells *cells) {
    Attempt attempt = {.cells = cells};
    memset(cells, 0, sizeof *cells);
    csv_init(&attempt.csv, CSV_REPALL_NL);
    csv_set_delim(&attempt.csv, (unsigned char)reader->separator);
    csv_set_quote(&attempt.csv, (unsigned char)quote);
    return attempt;
}

/* Lines end in LF, CRLF or CR. */
static void feed_line(Attempt *attempt, CellReader *reader) {
    size_t length = strcspn(reader->text, "\r\n");
    struct csv_parser *csv = &attempt->csv;
    csv_set_blk_size(csv, length + 128);
    attempt->failed |= csv_parse(csv, reader->text, length, on_cell, on_row, attempt) != length ||
                       csv_parse(csv, "\n", 1, on_cell, on_row, attempt) != 1;
    reader->text += length;
    reader->text += strncmp(reader->text, "\r\n", 2) == 0 ? 2 : reader->text < reader->end;
    reader->lines_read++;
}

static bool read_without_quoting(CellReader *reader, Cells *cells) {
    Attempt attempt = attempt_begin(reader, '\0', cells);
    feed_line(&attempt, reader);
    csv_free(&attempt.csv);
    return !attempt.failed;
}

static bool may_continue(CellReader ahead) {
    Cells cells;
    return ahead.text < ahead.end && ahead.lines_read + 1 - ahead.line < MAX_LINES_IN_ROW &&
           read_without_quoting(&ahead, &cells) && !ahead.is_data(ahead.user, &cells);
}

bool cells_read_row(CellReader *reader, Cells *cells) {
    reader->line = reader->lines_read + 1;
    CellReader start = *reader;
    Attempt attempt = attempt_begin(reader, '"', cells);
    do
        feed_line(&attempt, reader);
    while (!attempt.ended && !attempt.failed && may_continue(*reader));
    csv_free(&attempt.csv);
    if (attempt.ended || attempt.failed)
        return !attempt.failed;
    *reader = start;
    return read_without_quoting(reader, cells);
}
