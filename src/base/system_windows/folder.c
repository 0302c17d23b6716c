#include "base/system_folder.h"

#include "base/system_windows/native.h"
#include "base/text.h"

#include <shlwapi.h>
#include <stdlib.h>
#include <wchar.h>

bool system_make_folder(const char *path) {
    wchar_t *native = native_path(path);
    if (!native)
        return false;
    for (wchar_t *slash = wcschr(native, L'\\'); slash; slash = wcschr(slash + 1, L'\\')) {
        *slash = L'\0';
        CreateDirectoryW(native, NULL); /* a failure that matters shows in the last one */
        *slash = L'\\';
    }
    bool made = native_check(CreateDirectoryW(native, NULL));
    free(native);
    return made || system_path_kind(path, NULL) == PATH_FOLDER;
}

bool system_remove_folder(const char *path) {
    wchar_t *native = native_path(path);
    bool removed = native && native_check(RemoveDirectoryW(native));
    free(native);
    return removed;
}

bool system_enter_folder(const char *path) {
    wchar_t *native = native_text(path);
    bool entered = native && native_check(SetCurrentDirectoryW(native));
    free(native);
    return entered;
}

typedef struct Names {
    wchar_t **names;
    size_t count, capacity;
} Names;

static bool add_name(Names *list, const wchar_t *name) {
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 64;
        wchar_t **names = realloc(list->names, capacity * sizeof *names);
        if (!names)
            return false;
        *list = (Names){names, list->count, capacity};
    }
    list->names[list->count] = _wcsdup(name);
    return list->names[list->count] && ++list->count;
}

static bool gather(const wchar_t *pattern, Names *list) {
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) /* an empty root has not even "." */
        return native_check(GetLastError() == ERROR_FILE_NOT_FOUND);
    bool added = false;
    do
        added = add_name(list, entry.cFileName);
    while (added && FindNextFileW(search, &entry));
    bool is_whole = added && native_check(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return is_whole;
}

/* Digits count as numbers. */
static int compare_names(const void *first, const void *second) {
    return StrCmpLogicalW(*(wchar_t *const *)first, *(wchar_t *const *)second);
}

bool system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    Text everything = {0};
    text_append(&everything, "%s/*", path);
    wchar_t *pattern = everything.failed ? NULL : native_path(everything.data);
    Names list = {0};
    bool listed = pattern && gather(pattern, &list);
    free(pattern);
    text_free(&everything);
    if (list.count > 0)
        qsort(list.names, list.count, sizeof *list.names, compare_names);
    for (size_t i = 0; i < list.count; i++) {
        char *name = listed ? native_to_utf8(list.names[i]) : NULL;
        listed = name != NULL;
        if (name)
            visit(user, name);
        free(name);
        free(list.names[i]);
    }
    free(list.names);
    return listed;
}
