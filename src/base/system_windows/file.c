#include "base/system_folder.h"
#include "base/system_windows/native.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

/* Of what a link leads to. */
static bool describe(const wchar_t *path, DWORD *attributes, uint64_t *bytes) {
    WIN32_FILE_ATTRIBUTE_DATA own;
    if (!GetFileAttributesExW(path, GetFileExInfoStandard, &own))
        return false;
    *attributes = own.dwFileAttributes;
    *bytes = (uint64_t)own.nFileSizeHigh << 32 | own.nFileSizeLow;
    if (!(*attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return true;
    HANDLE file =
        CreateFileW(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    LARGE_INTEGER size;
    if (GetFileSizeEx(file, &size))
        *bytes = (uint64_t)size.QuadPart;
    CloseHandle(file);
    return true;
}

PathKind system_path_kind(const char *path, uint64_t *bytes) {
    wchar_t *native = native_path(path);
    DWORD attributes = 0;
    uint64_t size = 0;
    PathKind kind = PATH_NOTHING;
    if (native && native_is_device(native))
        kind = PATH_STREAM;
    else if (native && describe(native, &attributes, &size))
        kind = attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
    free(native);
    if (bytes)
        *bytes = kind == PATH_FILE ? size : 0;
    return kind;
}

static bool is_folder(const wchar_t *path) {
    DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

/* Others may read, write, rename and remove it meanwhile. No child inherits it. */
static HANDLE open_shared(const char *path, DWORD access, DWORD disposition, bool is_patient) {
    wchar_t *native = native_path(path);
    if (!native)
        return INVALID_HANDLE_VALUE;
    HANDLE file = INVALID_HANDLE_VALUE;
    int attempts = 0;
    do
        file = CreateFileW(native, access, SHARE_ALL, NULL, disposition, 0, NULL);
    while (!native_check(file != INVALID_HANDLE_VALUE) && is_patient &&
           native_try_again(&attempts));
    free(native);
    return file;
}

FILE *system_open(const char *path, const char *mode) {
    bool updates = strchr(mode, '+') != NULL;
    DWORD access = mode[0] == 'r' ? GENERIC_READ : GENERIC_WRITE;
    DWORD disposition = mode[0] == 'r' ? OPEN_EXISTING : OPEN_ALWAYS;
    HANDLE file = open_shared(path, updates ? GENERIC_READ | GENERIC_WRITE : access,
                              mode[0] == 'w' ? CREATE_ALWAYS : disposition, true);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    int descriptor = _open_osfhandle((intptr_t)file, mode[0] == 'a' ? _O_APPEND : 0);
    FILE *stream =
        descriptor < 0 ? NULL : _fdopen(descriptor, (char[]){mode[0], 'b', updates ? '+' : 0, 0});
    if (descriptor < 0)
        CloseHandle(file);
    else if (!stream)
        _close(descriptor);
    return stream;
}

bool system_remove(const char *path) {
    wchar_t *native = native_path(path);
    bool removed = false;
    if (native && is_folder(native))
        errno = EISDIR;
    else if (native)
        for (int attempts = 0;
             !(removed = native_check(DeleteFileW(native))) && native_try_again(&attempts);) {
        }
    free(native);
    return removed;
}

bool system_replace(const char *from, const char *to) {
    wchar_t *source = native_path(from);
    wchar_t *target = source ? native_path(to) : NULL;
    bool replaced = false;
    int attempts = 0;
    if (target)
        do
            replaced = native_check(MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING));
        while (!replaced && native_try_again(&attempts));
    free(source);
    free(target);
    return replaced;
}

bool system_seek(FILE *stream, uint64_t offset) {
    return fseeko64(stream, (off64_t)offset, SEEK_SET) == 0;
}

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

bool system_truncate(FILE *stream, uint64_t bytes) {
    LARGE_INTEGER end = {.QuadPart = (LONGLONG)bytes};
    return native_check(SetFilePointerEx(handle_of(stream), end, NULL, FILE_BEGIN) &&
                        SetEndOfFile(handle_of(stream)));
}

bool system_sync(FILE *stream) {
    return fflush(stream) == 0 && native_check(FlushFileBuffers(handle_of(stream)));
}

/* NTFS keeps a journal of a folder's names. Only a writer can sync a file, and a program that is
 * showing a frame may allow none; that must not fail a run. */
bool system_sync_path(const char *path) {
    if (system_path_kind(path, NULL) == PATH_FOLDER)
        return true;
    HANDLE file = open_shared(path, GENERIC_WRITE, OPEN_EXISTING, false);
    if (file == INVALID_HANDLE_VALUE)
        return errno == EACCES;
    bool synced = native_check(FlushFileBuffers(file));
    CloseHandle(file);
    return synced;
}
