/* Numbers to and from text, the same in every locale. */
#ifndef SPUME_BASE_TEXT_H
#define SPUME_BASE_TEXT_H

#include "base/system.h"

#define PRINTF_LIKE(format_index, first) __attribute__((format(PRINTF_STYLE, format_index, first)))

/* As snprintf and vsnprintf. */
PRINTF_LIKE(3, 4) int text_format(char *buffer, size_t size, const char *format, ...);
PRINTF_LIKE(3, 0) int text_vformat(char *buffer, size_t size, const char *format, va_list values);

/* True if the whole of `text` is a number. It may be infinite or NaN. */
bool text_to_number(const char *text, double *number);

/* A string that grows; start it as {0}. After a failed allocation, `failed` stays set. */
typedef struct Text {
    char *data;
    size_t length, capacity;
    bool failed;
} Text;

PRINTF_LIKE(2, 3) void text_append(Text *text, const char *format, ...);
void text_free(Text *text);

/* A copy to free(), or NULL. */
char *text_copy(const char *text);

/* From "#rrggbb" to components from 0 to 1. */
bool text_to_color(const char *text, double rgb[3]);
/* In any letter case; `ending` is in lower case. */
bool text_has_ending(const char *text, const char *ending);

#endif
