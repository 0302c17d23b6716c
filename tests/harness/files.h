/* Files for a scene to name, in the working folder. */
#ifndef SPUME_TESTS_HARNESS_FILES_H
#define SPUME_TESTS_HARNESS_FILES_H

#include "harness/expect.h"

#include <stdio.h>

static inline void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static inline void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

#endif
