/* What the panel offers to open: the command's own source, the states that are saved in the current
 * folder, and the built-in scenes. Sources keep their addresses, by which they are told apart. */
#ifndef SPUME_VIEWER_SHELF_H
#define SPUME_VIEWER_SHELF_H

#include "base/error.h"

enum { MOST_SOURCES = 256 };

typedef struct Shelf {
    char *sources[MOST_SOURCES];
    int count, saved;
} Shelf;

spume_status shelf_fill(Shelf *shelf, const char *first, spume_error *error);
/* A full shelf leaves it out. */
void shelf_add_state(Shelf *shelf, const char *folder);
void shelf_clear(Shelf *shelf);

#endif
