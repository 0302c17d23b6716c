#include "base/error.h"

#include <string.h>

/* Messages quote users' text, which may hold line ends and terminal escapes. The arguments may
 * point into the message that is being replaced. */
PRINTF_LIKE(2, 0) static void format_line(spume_error *error, const char *format, va_list values) {
    char line[sizeof error->message] = "";
    text_vformat(line, sizeof line, format, values);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = ' ';
    memcpy(error->message, line, sizeof line);
}

void error_set(spume_error *error, spume_status status, const char *format, ...) {
    if (!error)
        return;
    va_list values;
    va_start(values, format);
    format_line(error, format, values);
    va_end(values);
    error->status = status;
}

void tell(const Listener *listener, spume_note kind, const char *format, ...) {
    if (!listener || !listener->note)
        return;
    spume_error remark;
    va_list values;
    va_start(values, format);
    format_line(&remark, format, values);
    va_end(values);
    listener->note(listener->user, kind, remark.message);
}

void tell_progress(const Listener *listener, const char *task, double fraction) {
    if (listener && listener->progress)
        listener->progress(listener->user, task, fraction);
}
