#include "import/reading.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

void reading_free(Reading *reading) {
    free(reading->vertices.at);
    free(reading->face.at);
    free(reading->corners.at);
}

void reading_set_error(const Reading *reading, spume_status status, const char *format, ...) {
    char cause[400], line[24] = "";
    va_list values;
    va_start(values, format);
    text_vformat(cause, sizeof cause, format, values);
    va_end(values);
    if (reading->words.line > 0)
        text_format(line, sizeof line, ":%zu", reading->words.line);
    error_set(reading->error, status, "%s%s: %s", reading->file->path, line, cause);
}

spume_status reading_start_text(Reading *reading) {
    const char *text = reading->file->bytes;
    size_t length = strlen(text);
    for (size_t i = length; i < reading->file->size; i++)
        if (text[i])
            return REJECT(reading, "this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
    reading->words = words_of(text, length);
    return SPUME_OK;
}

spume_status reading_take_number(Reading *reading, const char *what, double *number) {
    Word word = words_next(&reading->words);
    if (word.length == 0)
        return DAMAGED(reading, "the line ends before %s", what);
    if (!word_to_number(word, number))
        return DAMAGED(reading, "%s is '%.*s', which is not a number", what, WORD_SHOWN(word));
    char mark = word_decimal_mark(word);
    if (mark && reading->decimal_mark && mark != reading->decimal_mark)
        return REJECT(reading,
                      "'%.*s' has '%c' where earlier numbers have '%c'; use one decimal mark, and "
                      "no thousands separator",
                      WORD_SHOWN(word), mark, reading->decimal_mark);
    if (mark)
        reading->decimal_mark = mark;
    return SPUME_OK;
}

spume_status reading_take_point(Reading *reading, Vec *point) {
    TRY(reading_take_number(reading, "a vertex's x", &point->x));
    TRY(reading_take_number(reading, "a vertex's y", &point->y));
    return reading_take_number(reading, "a vertex's z", &point->z);
}

void reading_note_float(Reading *reading, double coordinate) {
    double rounding = fabs(coordinate) * FLT_EPSILON / 2;
    if (rounding > reading->findings.rounding)
        reading->findings.rounding = rounding;
}

spume_status reading_add_point(Reading *reading, Points *points, Vec point) {
    if (points->count == MAX_MESH_VERTICES)
        return REJECT_AS(reading, SPUME_ERROR_LIMIT,
                         "the mesh has more than the limit of %d vertices", MAX_MESH_VERTICES);
    if (points->count == points->capacity) {
        size_t capacity = points->count + points->count / 2 + 64;
        Vec *grown = realloc(points->at, capacity * sizeof(Vec));
        if (!grown)
            return OUT_OF_MEMORY(reading->error);
        points->at = grown;
        points->capacity = capacity;
    }
    points->at[points->count++] = point;
    return SPUME_OK;
}

spume_status reading_check_room(const Reading *reading, double triangles) {
    if ((double)reading->corners.count / 3 + triangles > MAX_MESH_TRIANGLES)
        return REJECT_AS(reading, SPUME_ERROR_LIMIT,
                         "the mesh has more than the limit of %d triangles", MAX_MESH_TRIANGLES);
    return SPUME_OK;
}

spume_status reading_add_triangle(Reading *reading, Vec a, Vec b, Vec c) {
    TRY(reading_check_room(reading, 1));
    const Vec corners[] = {a, b, c};
    for (const Vec *v = corners; v < corners + 3; v++) {
        if (!(fabs(v->x) + fabs(v->y) + fabs(v->z) < 1e15))
            return REJECT(reading, "a face's vertex is not a finite number, or is beyond 1e15");
        TRY(reading_add_point(reading, &reading->corners, *v));
    }
    return SPUME_OK;
}
