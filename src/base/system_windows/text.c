/* Numbers as text, whatever the locale. MinGW's printf, scanf and strtod are linked in, and learn
 * the decimal point from localeconv(). The linker's --wrap sends those calls here, and cJSON's. */
#include "base/system.h"

#include <locale.h>
#include <stdlib.h>

const struct lconv *plain_conventions(void) __asm__("__wrap_localeconv");

const struct lconv *plain_conventions(void) {
    static const struct lconv plain = {.decimal_point = ".", .thousands_sep = "", .grouping = ""};
    return &plain;
}

int system_vformat(char *buffer, size_t size, const char *format, va_list values) {
    return __mingw_vsnprintf(buffer, size, format, values);
}

double system_strtod(const char *text, char **end) {
    return __mingw_strtod(text, end);
}
