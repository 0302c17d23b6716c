/* Notices when a file's content changes, however an editor saves it. */
#ifndef SPUME_APP_VIEWER_SESSION_WATCH_H
#define SPUME_APP_VIEWER_SESSION_WATCH_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Watch {
    const char *path;      /* NULL watches nothing */
    uint64_t loaded, seen; /* hashes of the content */
    double looked_at;
} Watch;

/* Takes the present content as loaded. What is no plain file is not watched. */
Watch watch_start(const char *path);
/* True once for each new content, when two looks agree, so that a half-written file is skipped. */
bool watch_changed(Watch *watch);

#endif
