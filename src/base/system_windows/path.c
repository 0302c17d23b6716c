/* Both slashes are separators. */
#include "base/system_path.h"

#include "base/system_windows/native.h"

#include <stdlib.h>
#include <string.h>

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

static size_t drive_length(const char *path) {
    int letter = path[0] | ('a' - 'A');
    return letter >= 'a' && letter <= 'z' && path[1] == ':' ? 2 : 0;
}

/* "\a" and "C:a" count too, as no folder can be put before them. */
bool system_path_is_absolute(const char *path) {
    return is_separator(path[0]) || drive_length(path) > 0;
}

const char *system_file_name(const char *path) {
    const char *name = path + drive_length(path);
    for (const char *at = name; *at; at++)
        if (is_separator(*at))
            name = at + 1;
    return name;
}

void system_trim_path(char *path) {
    size_t root = drive_length(path) + 1;
    for (size_t length = strlen(path); length > root && is_separator(path[length - 1]);)
        path[--length] = '\0';
}

bool system_ignores_case(void) {
    return true;
}

/* With forward slashes, which need no escape in YAML. */
char *system_absolute_path(const char *path) {
    wchar_t *full = native_full_path(path);
    char *absolute = full ? native_to_utf8(full) : NULL;
    free(full);
    for (char *at = absolute; at && (at = strchr(at, '\\'));)
        *at = '/';
    return absolute;
}
