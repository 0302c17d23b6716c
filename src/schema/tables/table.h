/* Tables of values over time: CSV as spreadsheets save it. */
#ifndef SPUME_SCHEMA_TABLES_TABLE_H
#define SPUME_SCHEMA_TABLES_TABLE_H

#include "schema/reader.h"

enum { MAX_TABLE_BYTES = 64 << 20, MAX_TABLE_ROWS = 1000000, TABLE_CHANNELS = 7 };

/* Decides a column's units. */
typedef enum Measure {
    MEASURE_TIME,
    MEASURE_LENGTH,
    MEASURE_ANGLE,
    MEASURE_ACCELERATION,
    MEASURE_RATE
} Measure;

/* One that a table may have besides `time`. A list of them ends with an empty one. */
typedef struct Column {
    const char *name;
    int channel; /* its place among a row's values */
    Measure measure;
    int dimensions; /* 0 for both */
    bool negated;
} Column;

typedef struct TableRow {
    double time, value[TABLE_CHANNELS]; /* SI, and radians */
    int line;
} TableRow;

typedef struct Rows {
    TableRow *at; /* to free(), also after a failure */
    size_t count;
    bool has[TABLE_CHANNELS]; /* the others are 0 */
} Rows;

/* Fills zeroed `rows` from the file that `node` names: at least one, at times that increase. */
spume_status table_read(const Reader *reader, const Node *node, NamedFile *file,
                        const Column *columns, Rows *rows);
/* Warns of a table that lies wholly before or after the run, so that nothing `happens`. */
void table_review_times(const Reader *reader, const Node *node, const char *path, TableRow first,
                        TableRow last, const char *happens);
/* The smooth curve through a channel, to free(); NULL if memory runs out. */
Knot *rows_spline(const Rows *rows, int channel);

#endif
