#include "base/text.h"

#include "base/suggest.h"
#include "base/system.h"

#include <stdlib.h>
#include <string.h>

int text_vformat(char *buffer, size_t size, const char *format, va_list values) {
    return system_vformat(buffer, size, format, values);
}

int text_format(char *buffer, size_t size, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = text_vformat(buffer, size, format, values);
    va_end(values);
    return length;
}

bool text_to_number(const char *text, double *number) {
    char *end = NULL;
    *number = system_strtod(text, &end);
    return end != text && *end == '\0';
}

static bool reserve(Text *text, size_t extra) {
    size_t needed = text->length + extra + 1;
    if (needed <= text->capacity)
        return true;
    char *data = realloc(text->data, 2 * needed);
    if (!data)
        return false;
    text->data = data;
    text->capacity = 2 * needed;
    return true;
}

void text_append(Text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = text_vformat(NULL, 0, format, values);
    va_end(values);
    text->failed = text->failed || length < 0 || !reserve(text, (size_t)length);
    if (text->failed)
        return;
    va_start(values, format);
    text_vformat(text->data + text->length, (size_t)length + 1, format, values);
    va_end(values);
    text->length += (size_t)length;
}

void text_free(Text *text) {
    free(text->data);
    *text = (Text){0};
}

char *text_copy(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool text_to_color(const char *text, double rgb[3]) {
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return false;
    unsigned long bits = strtoul(text + 1, NULL, 16);
    for (int i = 0; i < 3; i++)
        rgb[i] = (double)(bits >> (16 - 8 * i) & 255) / 255;
    return true;
}

bool text_has_ending(const char *text, const char *ending) {
    size_t length = strlen(ending), whole = strlen(text);
    for (size_t i = 0; i < length; i++)
        if (whole < length || ascii_lower(text[whole - length + i]) != ending[i])
            return false;
    return true;
}
