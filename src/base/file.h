/* Whole files: read at once, and visible under their name only when complete. */
#ifndef SPUME_BASE_FILE_H
#define SPUME_BASE_FILE_H

#include "base/error.h"

/* The bytes, followed by a NUL, to free(). A file over `limit` bytes is refused unread. */
spume_status file_read(const char *path, uint64_t limit, char **data, size_t *size,
                       spume_error *error);

typedef struct FileWriter FileWriter;

/* Ends the name of a file while it is being written. */
#define FILE_PARTIAL_SUFFIX ".spume-part"

/* Writes to a temporary file beside `path`, after waiting for any other writer of that path. A file
 * that is durable, or replaces another, is on the disk before it gets its name. */
spume_status file_begin(const char *path, bool durable, FileWriter **writer, spume_error *error);
/* A failure is remembered, and reported by file_commit(). */
void file_write(FileWriter *writer, const void *data, size_t size);
/* Both free the writer. After a failure or file_abandon(), `path` is as it was. */
spume_status file_commit(FileWriter *writer, spume_error *error);
void file_abandon(FileWriter *writer);

/* Before work whose result goes there. Found so early, a path that cannot be written is bad input.
 */
spume_status file_try_writing(const char *path, spume_error *error);

/* Fails with "path: cannot write: " and what errno says. */
spume_status file_write_failed(const char *path, spume_error *error);

#endif
