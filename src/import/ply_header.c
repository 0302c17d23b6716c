#include "import/ply_header.h"

#include "base/sized.h"

static spume_status read_format(Reading *reading, PlyHeader *header) {
    Word format = words_next(&reading->words);
    header->has_format = true;
    header->big_endian = word_is(format, "binary_big_endian");
    header->binary = header->big_endian || word_is(format, "binary_little_endian");
    if (!header->binary && !word_is(format, "ascii"))
        return DAMAGED(reading, "'%.*s' is no format of PLY", WORD_SHOWN(format));
    return SPUME_OK;
}

static spume_status read_element(Reading *reading, PlyHeader *header) {
    if (header->element_count == PLY_MAX_ELEMENTS)
        return REJECT_AS(reading, SPUME_ERROR_LIMIT,
                         "the header has more than the limit of %d elements", PLY_MAX_ELEMENTS);
    Word name = words_next(&reading->words);
    double count = 0;
    TRY(reading_take_number(reading, "an element's count", &count));
    if (word_is(name, "face"))
        TRY(reading_check_room(reading, count));
    if (!(count >= 0 && count <= (double)reading->file->size) || count != floor(count))
        return DAMAGED(reading, "it cannot hold %.15g of '%.*s'", count, WORD_SHOWN(name));
    header->elements[header->element_count++] =
        (PlyElement){name, (uint64_t)count, header->property_count, header->property_count};
    return SPUME_OK;
}

static spume_status read_type(Reading *reading, const PlyHeader *header, NumberType *type) {
    static const struct {
        const char *name, *sized_name;
        NumberType type;
    } types[] = {
        {"char", "int8", {NUMBER_SIGNED, 1}},   {"uchar", "uint8", {NUMBER_UNSIGNED, 1}},
        {"short", "int16", {NUMBER_SIGNED, 2}}, {"ushort", "uint16", {NUMBER_UNSIGNED, 2}},
        {"int", "int32", {NUMBER_SIGNED, 4}},   {"uint", "uint32", {NUMBER_UNSIGNED, 4}},
        {"int64", "int64", {NUMBER_SIGNED, 8}}, {"uint64", "uint64", {NUMBER_UNSIGNED, 8}},
        {"float", "float32", {NUMBER_REAL, 4}}, {"double", "float64", {NUMBER_REAL, 8}},
    };
    Word word = words_next(&reading->words);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (word_is(word, types[i].name) || word_is(word, types[i].sized_name)) {
            *type = types[i].type;
            type->big_endian = header->big_endian;
            return SPUME_OK;
        }
    return DAMAGED(reading, "'%.*s' is no type of PLY", WORD_SHOWN(word));
}

static PlyUse use_of(Word element, Word name, bool is_list) {
    static const char *const axes[] = {"x", "y", "z"};
    for (int axis = 0; axis < 3; axis++)
        if (!is_list && word_is(element, "vertex") && word_is(name, axes[axis]))
            return (PlyUse)axis;
    if (!is_list || !(word_is(name, "vertex_indices") || word_is(name, "vertex_index")))
        return PLY_UNUSED;
    if (word_is(element, "tristrips"))
        return PLY_STRIPS;
    return word_is(element, "face") ? PLY_FACE : PLY_UNUSED;
}

static spume_status read_property(Reading *reading, PlyHeader *header) {
    if (header->element_count == 0 || !header->has_format)
        return DAMAGED(reading, "a property comes before the format or any element");
    if (header->property_count == PLY_MAX_PROPERTIES)
        return REJECT_AS(reading, SPUME_ERROR_LIMIT,
                         "the header has more than the limit of %d properties", PLY_MAX_PROPERTIES);
    PlyElement *element = &header->elements[header->element_count - 1];
    PlyProperty *property = &header->properties[header->property_count];
    element->end = ++header->property_count;
    bool is_list = word_is(words_peek(&reading->words), "list");
    if (is_list) {
        words_next(&reading->words);
        TRY(read_type(reading, header, &property->count_type));
    }
    TRY(read_type(reading, header, &property->type));
    property->use = use_of(element->name, words_next(&reading->words), is_list);
    return SPUME_OK;
}

static spume_status check_element(const Reading *reading, const PlyHeader *header,
                                  const PlyElement *element) {
    bool has[PLY_UNUSED + 1] = {false};
    for (size_t i = element->first; i < element->end; i++)
        has[header->properties[i].use] = true;
    if (element->count == 0)
        return SPUME_OK;
    if (element->first == element->end)
        return DAMAGED(reading, "the element '%.*s' has no property", WORD_SHOWN(element->name));
    /* With two of them, it is a flat sheet. */
    if (word_is(element->name, "vertex") && has[PLY_X] + has[PLY_Y] + has[PLY_Z] < 2)
        return REJECT(reading, "its vertices lack the properties x, y and z");
    if (word_is(element->name, "face") && !has[PLY_FACE])
        return REJECT(reading, "its faces lack the list 'vertex_indices'");
    return SPUME_OK;
}

/* A binary body may start with a line feed, so the header's own line ends say where it does. */
static spume_status skip_to_body(Reading *reading, bool has_line_feeds) {
    Words *words = &reading->words;
    const char *last =
        memchr(words->at, has_line_feeds ? '\n' : '\r', (size_t)(words->end - words->at));
    if (!last)
        return DAMAGED(reading, "nothing follows its header");
    words->at = last + 1;
    words->line++;
    return SPUME_OK;
}

spume_status ply_read_header(Reading *reading, PlyHeader *header) {
    Words *words = &reading->words;
    memset(header, 0, sizeof *header);
    if (!word_is(words_next_anywhere(words), "ply"))
        return DAMAGED(reading, "it does not start with 'ply' in ASCII");
    for (;;) {
        if (!words_next_line(words))
            return DAMAGED(reading, "its header has no end");
        bool has_line_feeds = words->at[-1] == '\n';
        Word keyword = words_next(words);
        if (word_is(keyword, "format")) {
            TRY(read_format(reading, header));
        } else if (word_is(keyword, "element")) {
            TRY(read_element(reading, header));
        } else if (word_is(keyword, "property")) {
            TRY(read_property(reading, header));
        } else if (word_is(keyword, "end_header")) {
            for (size_t i = 0; i < header->element_count; i++)
                TRY(check_element(reading, header, &header->elements[i]));
            return skip_to_body(reading, has_line_feeds);
        }
    }
}
