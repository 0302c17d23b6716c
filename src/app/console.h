/* Notes, warnings and progress, on standard error. A terminal gets a bar, and a log gets a line now
 * and then. */
#ifndef SPUME_APP_CONSOLE_H
#define SPUME_APP_CONSOLE_H

#include "base/error.h"

typedef struct Console {
    bool quiet;
    int bar_length; /* characters on the screen; 0 while there is no bar */
    double shown_at;
} Console;

/* These two are spume_options' callbacks, with a Console as `user`. */
void console_note(void *console, spume_note kind, const char *text);
void console_progress(void *console, const char *text, double fraction);

PRINTF_LIKE(3, 4) void console_say(Console *console, spume_note kind, const char *format, ...);

/* Takes the bar off the screen. */
void console_clear(Console *console);

typedef struct Phrase {
    char text[32];
} Phrase;

Phrase phrase_duration(double seconds); /* "42.0 s", "3 min 05 s" */
Phrase phrase_bytes(double bytes);      /* "12.3 MiB" */

#endif
