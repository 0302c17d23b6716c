/* The body of a PLY file, as text or binary. */
#include "import/ply_header.h"

#include <stdlib.h>

typedef struct Body {
    Reading *reading;
    const PlyHeader *header;
    bool wants_faces; /* or else vertices */
} Body;

static spume_status ends_early(const Reading *reading) {
    return DAMAGED(reading, "it holds less than its header declares");
}

static spume_status take_value(const Body *body, NumberType type, double *value) {
    Words *words = &body->reading->words;
    if (!body->header->binary)
        return reading_take_number(body->reading, "a value that the header declares", value);
    if (type.size > (size_t)(words->end - words->at))
        return ends_early(body->reading);
    *value = binary_number(words->at, type);
    words->at += type.size;
    return SPUME_OK;
}

static spume_status add_corner(Reading *reading, double vertex) {
    if (!(vertex >= 0 && vertex < (double)reading->vertices.count) || vertex != floor(vertex))
        return DAMAGED(reading, "a face names the vertex %.15g, and there are %zu, numbered from 0",
                       vertex, reading->vertices.count);
    return reading_add_point(reading, &reading->face, reading->vertices.at[(size_t)vertex]);
}

/* Each vertex makes a triangle with the two before it, and -1 starts a new strip. */
static spume_status extend_strip(Reading *reading, double vertex) {
    Points *strip = &reading->face;
    if (vertex == -1) {
        strip->count = 0;
        return SPUME_OK;
    }
    TRY(add_corner(reading, vertex));
    if (strip->count < 3)
        return SPUME_OK;
    const Vec *last = strip->at + strip->count - 3;
    size_t turned = 1 - strip->count % 2;
    return reading_add_triangle(reading, last[turned], last[1 - turned], last[2]);
}

static spume_status read_list(const Body *body, const PlyProperty *list) {
    Reading *reading = body->reading;
    PlyUse use = body->wants_faces ? list->use : PLY_UNUSED;
    double length = 0, value = 0;
    TRY(take_value(body, list->count_type, &length));
    if (!(length >= 0 && length <= (double)reading->file->size) || length != floor(length))
        return DAMAGED(reading, "a list cannot have %.15g values", length);
    for (size_t i = 0; i < (size_t)length; i++) {
        TRY(take_value(body, list->type, &value));
        if (use != PLY_UNUSED)
            TRY(use == PLY_FACE ? add_corner(reading, value) : extend_strip(reading, value));
    }
    return use == PLY_FACE ? reading_end_face(reading) : extend_strip(reading, -1);
}

/* In a text, each record has a line. */
static spume_status find_record(Reading *reading) {
    Words *words = &reading->words;
    while (words_peek(words).length == 0 || word_is(words_peek(words), "comment"))
        if (!words_next_line(words))
            return ends_early(reading);
    return SPUME_OK;
}

static spume_status read_record(const Body *body, const PlyElement *element) {
    Reading *reading = body->reading;
    bool binary = body->header->binary;
    double values[PLY_UNUSED + 1] = {0};
    if (!binary)
        TRY(find_record(reading));
    for (size_t i = element->first; i < element->end; i++) {
        const PlyProperty *property = &body->header->properties[i];
        TRY(property->count_type.size ? read_list(body, property)
                                      : take_value(body, property->type, &values[property->use]));
        if (binary && property->use <= PLY_Z && is_float(property->type))
            reading_note_float(reading, values[property->use]);
    }
    if (!binary)
        words_next_line(&reading->words);
    if (body->wants_faces || !word_is(element->name, "vertex"))
        return SPUME_OK;
    return reading_add_point(reading, &reading->vertices,
                             vec(values[PLY_X], values[PLY_Y], values[PLY_Z]));
}

/* Faces may come before vertices, so there is a pass for each. The first ends with the vertices. */
static spume_status read_pass(const Body *body) {
    for (size_t i = 0; i < body->header->element_count; i++) {
        const PlyElement *element = &body->header->elements[i];
        for (uint64_t record = 0; record < element->count; record++)
            TRY(read_record(body, element));
        if (!body->wants_faces && word_is(element->name, "vertex"))
            break;
    }
    return SPUME_OK;
}

static spume_status read_one_file(Reading *reading, PlyHeader *header) {
    TRY(ply_read_header(reading, header));
    if (header->binary)
        reading->words.line = 0;
    Words start = reading->words;
    reading->vertices.count = 0;
    TRY(read_pass(&(Body){reading, header, .wants_faces = false}));
    reading->words = start;
    return read_pass(&(Body){reading, header, .wants_faces = true});
}

static spume_status read_joined_files(Reading *reading, PlyHeader *header) {
    Word rest;
    do {
        TRY(read_one_file(reading, header));
        Words ahead = reading->words;
        rest = words_next_anywhere(&ahead);
    } while (word_is(rest, "ply"));
    if (rest.length > 0)
        text_format(reading->findings.caveat, sizeof reading->findings.caveat,
                    "holds more than its header declares; its last %zu bytes are left out",
                    (size_t)(reading->words.end - rest.text));
    return SPUME_OK;
}

spume_status ply_read(Reading *reading) {
    PlyHeader *header = malloc(sizeof *header);
    if (!header)
        return OUT_OF_MEMORY(reading->error);
    reading->words = words_of(reading->file->bytes, reading->file->size);
    spume_status status = read_joined_files(reading, header);
    free(header);
    return status;
}
