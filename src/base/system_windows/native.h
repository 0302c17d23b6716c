/* Between Spume's UTF-8 and errno, and Windows' UTF-16 and error codes. The C library and the "A"
 * functions would read a path in the user's code page, which a DLL cannot choose. */
#ifndef SPUME_BASE_SYSTEM_WINDOWS_NATIVE_H
#define SPUME_BASE_SYSTEM_WINDOWS_NATIVE_H

#include <stdbool.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* Each gives a string to free(), or NULL with errno set. */
wchar_t *native_text(const char *text);
char *native_to_utf8(const wchar_t *text);
/* Absolute, with no "." or "..". */
wchar_t *native_full_path(const char *path);
/* The same, in the form that may be longer than MAX_PATH. */
wchar_t *native_path(const char *path);

/* Whether a path from native_path() is NUL, CON, a pipe or the like. */
bool native_is_device(const wchar_t *path);

/* Sets errno from GetLastError() unless `succeeded`, which it returns. */
bool native_check(bool succeeded);

/* After a call on a file has failed. Virus scanners, indexers and plotting scripts hold files open
 * for a moment, and meanwhile none can replace or remove them. If that may be the cause, this waits
 * a little and returns true, for some seconds in all. `attempts` starts at 0. */
bool native_try_again(int *attempts);

#endif
