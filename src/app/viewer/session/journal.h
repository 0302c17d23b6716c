/* --log: what happens in the window, as one JSON object a line (docs/viewer.md). */
#ifndef SPUME_APP_VIEWER_SESSION_JOURNAL_H
#define SPUME_APP_VIEWER_SESSION_JOURNAL_H

#include "base/error.h"
#include "base/vector.h"

#include <cJSON.h>
#include <stdio.h>

/* As {0}, it records nothing. */
typedef struct Journal {
    FILE *stream;
    const char *path;
    double opened_at;
    spume_error failure;
} Journal;

spume_status journal_open(Journal *journal, const char *path, spume_error *error);
/* Reports the first write that failed. */
spume_status journal_close(Journal *journal, spume_error *error);

/* An entry to add members to; NULL, which cJSON ignores, where nothing is recorded. */
cJSON *journal_begin(const Journal *journal, const char *event);
void journal_add_numbers(cJSON *entry, const char *name, const double *numbers, int count);
/* Writes the entry, and frees it. */
void journal_write(Journal *journal, cJSON *entry);

#endif
