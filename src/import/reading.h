/* What the readers of all formats share: the triangles so far, and how to refuse a file. */
#ifndef SPUME_IMPORT_READING_H
#define SPUME_IMPORT_READING_H

#include "import/import.h"
#include "import/words.h"

enum { MAX_MESH_VERTICES = 3 * MAX_MESH_TRIANGLES };

typedef struct Points {
    Vec *at;
    size_t count, capacity;
} Points;

typedef struct Reading {
    const MeshFile *file;
    spume_error *error;
    Words words;       /* of a text; errors name its line, unless that is 0 */
    char decimal_mark; /* the first that was met, or 0 */
    Points vertices;   /* for faces that number theirs */
    Points face;       /* the corners of the one being read */
    Points corners;    /* the result: three for each triangle */
    Findings findings;
} Reading;

spume_status stl_read(Reading *reading);
spume_status obj_read(Reading *reading);
spume_status ply_read(Reading *reading);
spume_status gltf_read(Reading *reading);
spume_status gltf_sum_links(Reading *reading, uint32_t *checksum);
spume_status gltf_relink(Reading *reading, LinkStore *store, void *user, Text *bytes);

void reading_free(Reading *reading);

PRINTF_LIKE(3, 4)
void reading_set_error(const Reading *reading, spume_status status, const char *format, ...);
/* Expressions whose value is the status. */
#define REJECT_AS(reading, status, ...)                                                            \
    (reading_set_error(reading, status, __VA_ARGS__), (spume_status)(status))
#define REJECT(reading, ...) REJECT_AS(reading, SPUME_ERROR_INPUT, __VA_ARGS__)
#define DAMAGED(reading, ...) REJECT(reading, "the file is truncated or damaged: " __VA_ARGS__)

/* Starts `words` on a file that is text throughout. */
spume_status reading_start_text(Reading *reading);
/* The next word of the line, with a decimal point or comma. `what` names it in an error. */
spume_status reading_take_number(Reading *reading, const char *what, double *number);
spume_status reading_take_point(Reading *reading, Vec *point);
/* Notes that the file holds a coordinate of this size as a float. */
void reading_note_float(Reading *reading, double coordinate);

spume_status reading_add_point(Reading *reading, Points *points, Vec point);
/* Fails unless this many more triangles are within the limit. */
spume_status reading_check_room(const Reading *reading, double triangles);
spume_status reading_add_triangle(Reading *reading, Vec a, Vec b, Vec c);
/* polygon.c: cuts `face` into triangles, and empties it. */
spume_status reading_end_face(Reading *reading);

#endif
