#define _XOPEN_SOURCE 700
#include "base/system_path.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

bool system_path_is_absolute(const char *path) {
    return path[0] == '/';
}

const char *system_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void system_trim_path(char *path) {
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
        path[--length] = '\0';
}

bool system_ignores_case(void) {
    return false;
}

char *system_absolute_path(const char *path) {
    if (system_path_is_absolute(path))
        return text_copy(path);
    char *folder = realpath(".", NULL);
    Text whole = {0};
    if (folder)
        text_append(&whole, "%s/%s", folder, path);
    free(folder);
    if (whole.failed)
        text_free(&whole);
    return whole.data;
}
