/* Assimp trusts a PLY file's header: given less than it declares, it hangs, aborts or makes up the
 * rest. So the body is measured against the header before Assimp sees it. */
#include "import/import.h"

#include "base/sized.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_PROPERTIES = 64 };

/* Sizes in bytes; `count_size` is 0 unless the property is a list. */
typedef struct Property {
    size_t size, count_size;
} Property;

typedef struct Element {
    unsigned long long count;
    Property properties[MAX_PROPERTIES];
    size_t property_count;
} Element;

typedef struct Body {
    const char *at, *end;
    bool text, big_endian;
} Body;

static size_t type_size(const char *type) {
    static const char *const types[] = {" char uchar int8 uint8 ", " short ushort int16 uint16 ",
                                        " int uint float int32 uint32 float32 ",
                                        " double float64 "};
    char word[40];
    text_format(word, sizeof word, " %s ", type);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strstr(types[i], word))
            return (size_t)1 << i;
    return 0;
}

/* Steps over one value, and gives it as a whole number. */
static bool take_value(Body *body, size_t size, uint64_t *value) {
    if (body->text) {
        body->at += strspn(body->at, " \t\r\n");
        size = strcspn(body->at, " \t\r\n");
    }
    if (size == 0 || size > (size_t)(body->end - body->at))
        return false;
    *value = body->text ? strtoull(body->at, NULL, 10) : 0;
    for (size_t i = 0; !body->text && i < size; i++)
        *value = *value << 8 | (unsigned char)body->at[body->big_endian ? i : size - 1 - i];
    body->at += size;
    return true;
}

static bool take_property(Body *body, Property property) {
    uint64_t length = 1, value = 0;
    if (property.count_size && (!take_value(body, property.count_size, &length) || length == 0))
        return false;
    while (length-- > 0)
        if (!take_value(body, property.size, &value))
            return false;
    return true;
}

static bool take_element(Body *body, const Element *element) {
    if (element->count > 0 && element->property_count == 0)
        return false;
    for (unsigned long long i = 0; i < element->count; i++)
        for (size_t p = 0; p < element->property_count; p++)
            if (!take_property(body, element->properties[p]))
                return false;
    return true;
}

const char *ply_defect(const char *bytes, size_t size) {
    static const char *const short_body = "it holds less than its header declares";
    const char *header_end = strstr(bytes, "end_header");
    const char *last_line_end = header_end ? strchr(header_end, '\n') : NULL;
    if (!last_line_end)
        return "its header has no end";
    Body body = {last_line_end + 1, bytes + size, false, false};
    Element element = {0};
    for (const char *at = bytes; at < header_end; at = strchr(at, '\n') + 1) {
        char line[128], words[4][32] = {"", "", "", ""};
        text_format(line, sizeof line, "%.*s", (int)strcspn(at, "\n"), at);
        if (sscanf(line, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]) < 3)
            continue;
        if (strcmp(words[0], "format") == 0) {
            body.text = strcmp(words[1], "ascii") == 0;
            body.big_endian = strcmp(words[1], "binary_big_endian") == 0;
        } else if (strcmp(words[0], "element") == 0) {
            if (!take_element(&body, &element))
                return short_body;
            element = (Element){.count = strtoull(words[2], NULL, 10)};
        } else if (strcmp(words[0], "property") == 0) {
            bool list = strcmp(words[1], "list") == 0;
            Property property = {type_size(words[list ? 3 : 1]), type_size(list ? words[2] : "?")};
            if (!property.size || element.property_count == MAX_PROPERTIES)
                return "its header has a property that cannot be read";
            element.properties[element.property_count++] = property;
        }
    }
    return take_element(&body, &element) ? NULL : short_body;
}
