/* Failures and remarks on their way to the caller. */
#ifndef SPUME_BASE_ERROR_H
#define SPUME_BASE_ERROR_H

#include "base/text.h"

#include <spume.h>

/* Records the message, if `error` is not NULL. */
PRINTF_LIKE(3, 4)
void error_set(spume_error *error, spume_status status, const char *format, ...);

/* error_set() as an expression whose value is the status. */
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), (spume_status)(status))
#define OUT_OF_MEMORY(error) FAIL(error, SPUME_ERROR_MEMORY, "out of memory")

/* Returns a failed call's status from the calling function. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        spume_status tried = (call);                                                               \
        if (tried != SPUME_OK)                                                                     \
            return tried;                                                                          \
    } while (0)

/* The caller's callbacks; either may be NULL. */
typedef struct Listener {
    void (*note)(void *user, spume_note kind, const char *text);
    void (*progress)(void *user, const char *task, double fraction);
    void *user;
} Listener;

PRINTF_LIKE(3, 4) void tell(const Listener *listener, spume_note kind, const char *format, ...);
void tell_progress(const Listener *listener, const char *task, double fraction);

#endif
