#include "harness/variant.h"

#include <stdio.h>

Variant variant = {.backend = SPUME_BACKEND_CPU, .dimensions = 2};

void variant_choose(int count, char **arguments) {
    for (int k = 1; k < count; k++) {
        if (strcmp(arguments[k], "gpu") == 0)
            variant.backend = SPUME_BACKEND_GPU;
        else if (strcmp(arguments[k], "3d") == 0)
            variant.dimensions = 3;
        else
            fail_msg("there is no variant '%s'", arguments[k]);
    }
}

static void resolve_brackets(char *text) {
    char *kept = text;
    for (const char *at = text; *at; at++) {
        if (*at == '<' && variant.dimensions == 2)
            at = strchr(at, '>');
        else if (*at != '<' && *at != '>')
            *kept++ = *at;
    }
    *kept = '\0';
}

spume_sim *variant_create(void **state, const char *format, ...) {
    char text[LONGEST_TEXT];
    va_list values;
    va_start(values, format);
    int length = vsnprintf(text, sizeof text, format, values);
    va_end(values);
    assert_in_range(length, 0, sizeof text - 1);
    resolve_brackets(text);
    variant.warnings[0] = '\0';
    return case_create((Case){.text = FORMATTED("dimensions: %d\nsolver: {method: %s}\n%s",
                                                variant.dimensions, method_of(state), text),
                              .backend = variant.backend,
                              .warnings = variant.warnings});
}
