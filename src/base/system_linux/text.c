/* Numbers as text, whatever the locale. */
#define _GNU_SOURCE
#include "base/system.h"

#include <locale.h>
#include <stdlib.h>

int system_vformat(char *buffer, size_t size, const char *format, va_list values) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t previous = uselocale(plain);
    int length = vsnprintf(buffer, size, format, values);
    uselocale(previous);
    freelocale(plain);
    return length;
}

double system_strtod(const char *text, char **end) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    double number = strtod_l(text, end, plain);
    freelocale(plain);
    return number;
}
