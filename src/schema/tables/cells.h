/* Cuts CSV text into rows of cells, and counts its lines. */
#ifndef SPUME_SCHEMA_TABLES_CELLS_H
#define SPUME_SCHEMA_TABLES_CELLS_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_CELLS = 32, LONGEST_CELL = 64 };

typedef struct Cells {
    char text[MAX_CELLS][LONGEST_CELL]; /* a longer one ends in "..." */
    size_t filled;                      /* their number, up to the last that is not empty */
} Cells;

typedef struct CellReader {
    const char *text, *end; /* what is left; its only NUL is at `end` */
    char separator;
    /* A quoted cell may go on over several lines, but never into one that is a row of data. */
    bool (*is_data)(const void *user, const Cells *cells);
    const void *user;
    int line, lines_read; /* where the last row began, from 1; where it ended */
} CellReader;

/* Reads the next row. A quote that nothing closes is a letter like any other. False if memory runs
 * out. */
bool cells_read_row(CellReader *reader, Cells *cells);

#endif
