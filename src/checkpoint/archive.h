/* A checkpoint's file: a header, named and typed arrays, and a checksum. See docs/output.md. */
#ifndef SPUME_CHECKPOINT_ARCHIVE_H
#define SPUME_CHECKPOINT_ARCHIVE_H

#include "base/file.h"

enum { FORMAT_VERSION = 2, NAME_BYTES = 48 };

typedef enum Type { TYPE_U8, TYPE_U32, TYPE_U64, TYPE_F32, TYPE_F64, TYPE_COUNT } Type;

/* `count` rows of `width` numbers, in memory or in a file that has been read. */
typedef struct Array {
    char name[NAME_BYTES];
    Type type;
    void *values;
    size_t count, width;
    size_t stride; /* from row to row, in bytes */
} Array;

size_t type_bytes(Type type);

typedef struct ArchiveWriter {
    FileWriter *file;
    unsigned long checksum;
} ArchiveWriter;

spume_status archive_begin(ArchiveWriter *writer, const char *path, uint32_t fingerprint,
                           spume_error *error);
void archive_put(ArchiveWriter *writer, const Array *array);
/* The same in pieces: the array's name and shape, and then its rows. */
void archive_put_title(ArchiveWriter *writer, const Array *array);
void archive_put_rows(ArchiveWriter *writer, const Array *rows);
spume_status archive_commit(ArchiveWriter *writer, spume_error *error);

enum { MAX_ARRAYS = 256 };

typedef struct Archive {
    const char *path;
    uint32_t version, fingerprint;
    char *data;
    char *body; /* between the header and the checksum */
    size_t body_bytes;
    Array arrays[MAX_ARRAYS];
    size_t count;
} Archive;

/* Reads and checks the file, and lists the arrays of the present format. Free `data` afterwards. */
spume_status archive_open(Archive *archive, const char *path, spume_error *error);
void archive_list(Archive *archive, Array array);
/* NULL if it has none of that name. */
const Array *archive_find(const Archive *archive, const char *name);
/* Fills `wanted` from the array of its name, which has to be there if `is_needed`. */
spume_status archive_get(const Archive *archive, const Array *wanted, bool is_needed,
                         spume_error *error);
spume_status archive_damaged(const Archive *archive, const char *part, spume_error *error);

#endif
