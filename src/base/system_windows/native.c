#include "base/system_windows/native.h"

#include <errno.h>
#include <stdlib.h>
#include <wchar.h>

enum { MOST_ATTEMPTS = 80 }; /* each waits a millisecond longer: 3 s in all */

static int errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_PARAMETER:
        return EINVAL;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    default:
        return EIO;
    }
}

bool native_check(bool succeeded) {
    if (!succeeded)
        errno = errno_of(GetLastError());
    return succeeded;
}

bool native_try_again(int *attempts) {
    if (errno_of(GetLastError()) != EACCES || ++*attempts > MOST_ATTEMPTS)
        return false;
    Sleep((DWORD)*attempts);
    return true;
}

wchar_t *native_text(const char *text) {
    int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = native_check(length > 0) ? calloc((size_t)length, sizeof *wide) : NULL;
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

char *native_to_utf8(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = native_check(size > 0) ? malloc((size_t)size) : NULL;
    if (narrow)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

wchar_t *native_full_path(const char *path) {
    if (!path[0]) {
        errno = ENOENT;
        return NULL;
    }
    wchar_t *typed = native_text(path);
    DWORD length = typed ? GetFullPathNameW(typed, 0, NULL, NULL) : 0;
    wchar_t *full = typed && native_check(length > 0) ? calloc(length, sizeof *full) : NULL;
    if (full)
        GetFullPathNameW(typed, length, full, NULL);
    free(typed);
    return full;
}

bool native_is_device(const wchar_t *path) {
    return wcsncmp(path, L"\\\\.\\", 4) == 0;
}

static wchar_t *joined(const wchar_t *first, const wchar_t *second) {
    wchar_t *whole = calloc(wcslen(first) + wcslen(second) + 1, sizeof *whole);
    if (whole)
        wcscat(wcscpy(whole, first), second);
    return whole;
}

wchar_t *native_path(const char *path) {
    wchar_t *full = native_full_path(path);
    if (!full || native_is_device(full) || wcsncmp(full, L"\\\\?\\", 4) == 0)
        return full;
    wchar_t *marked = NULL;
    if (wcschr(full + 2, L':')) /* NTFS would hide "a:b.png" inside an empty file "a" */
        errno = EINVAL;
    else
        marked = full[0] == L'\\' ? joined(L"\\\\?\\UNC", full + 1) : joined(L"\\\\?\\", full);
    free(full);
    return marked;
}
