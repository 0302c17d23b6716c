/* STL, as binary or text. Binary files may start with "solid" too, so their size decides. */
#include "import/binary.h"
#include "import/reading.h"

/* In bytes. A record is a normal, three corners and two spare bytes. */
enum { TITLE = 80, HEADER = TITLE + 4, POINT = 12, RECORD = 4 * POINT + 2 };

/* The size of a binary file that starts with these bytes. */
static uint64_t declared_size(const char *bytes) {
    return HEADER + (uint64_t)RECORD * binary_uint32(bytes + TITLE);
}

static Vec binary_point(Reading *reading, const char *bytes) {
    Vec point;
    for (int axis = 0; axis < 3; axis++) {
        point.at[axis] = binary_number(bytes + 4 * axis, (NumberType){NUMBER_REAL, 4});
        reading_note_float(reading, point.at[axis]);
    }
    return point;
}

/* One binary file, or several that were joined. */
static bool is_binary(const MeshFile *file) {
    uint64_t end = 0;
    while (end + HEADER <= file->size)
        end += declared_size(file->bytes + end);
    return end == file->size;
}

static spume_status read_binary(Reading *reading) {
    const char *at = reading->file->bytes, *end = at + reading->file->size;
    while (at < end) {
        uint32_t count = binary_uint32(at + TITLE);
        TRY(reading_check_room(reading, count));
        for (at += HEADER; count-- > 0; at += RECORD)
            TRY(reading_add_triangle(reading, binary_point(reading, at + POINT),
                                     binary_point(reading, at + 2 * POINT),
                                     binary_point(reading, at + 3 * POINT)));
    }
    return SPUME_OK;
}

/* A solid's name may hold any word, and a file with no line ends goes on after it. */
static void skip_name(Words *words) {
    Words before = *words;
    for (Word word; (word = words_next(words)).length > 0; before = *words)
        if (word_is(word, "facet") && word_is(words_peek(words), "normal"))
            break;
    *words = before;
}

static spume_status read_vertex(Reading *reading) {
    Vec point;
    double extra = 0;
    TRY(reading_take_point(reading, &point));
    if (word_to_number(words_peek(&reading->words), &extra))
        return DAMAGED(reading, "a vertex has more than 3 numbers");
    return reading_add_point(reading, &reading->face, point);
}

static spume_status end_facet(Reading *reading) {
    if (reading->face.count == 1 || reading->face.count == 2)
        return DAMAGED(reading, "a facet has only %zu of its 3 vertices", reading->face.count);
    return reading_end_face(reading);
}

static spume_status read_text(Reading *reading) {
    Words *words = &reading->words;
    bool ended = false, has_facets = false;
    for (Word word; (word = words_next_anywhere(words)).length > 0;) {
        if (word_is(word, "vertex")) {
            TRY(read_vertex(reading));
            has_facets = true;
        } else if (word_is(word, "facet") || word_is(word, "endloop")) {
            TRY(end_facet(reading));
            ended = false;
        } else if (word_is(word, "solid")) {
            if (has_facets)
                return DAMAGED(reading, "a solid starts before the last one's 'endsolid'");
            skip_name(words);
            ended = false;
        } else if (word_is(word, "endsolid") ||
                   (word_is(word, "end") && word_is(words_peek(words), "solid"))) {
            TRY(end_facet(reading));
            skip_name(words);
            ended = true;
            has_facets = false;
        }
    }
    return ended && !has_facets ? SPUME_OK : DAMAGED(reading, "it does not end with 'endsolid'");
}

/* Text in UTF-16 has NULs too, but starts with a byte-order mark. */
static bool looks_binary(const MeshFile *file) {
    return strlen(file->bytes) < file->size && strncmp(file->bytes, "\xFF\xFE", 2) != 0 &&
           strncmp(file->bytes, "\xFE\xFF", 2) != 0;
}

spume_status stl_read(Reading *reading) {
    const MeshFile *file = reading->file;
    if (is_binary(file))
        return read_binary(reading);
    if (looks_binary(file) && file->size < HEADER)
        return DAMAGED(reading, "it ends within its header");
    if (looks_binary(file))
        return DAMAGED(reading, "it has %zu bytes, and its count of triangles needs %.0f",
                       file->size, (double)declared_size(file->bytes));
    TRY(reading_start_text(reading));
    return read_text(reading);
}
