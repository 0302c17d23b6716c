#include "app/console.h"

#include "base/system_program.h"

#include <math.h>
#include <string.h>

static const double BAR_INTERVAL = 0.1, LOG_INTERVAL = 10; /* s */

void console_clear(Console *console) {
    if (console->bar_length > 0)
        fprintf(stderr, "\r%*s\r", console->bar_length, "");
    fflush(stderr);
    console->bar_length = 0;
}

void console_say(Console *console, spume_note kind, const char *format, ...) {
    bool warning = kind == SPUME_NOTE_WARNING;
    if (console->quiet && !warning)
        return;
    console_clear(console);
    fputs(warning ? "warning: " : "", stderr);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
    fflush(stderr);
}

void console_note(void *console, spume_note kind, const char *text) {
    console_say(console, kind, "%s", text);
}

static void draw_bar(Console *console, const char *text, double fraction, int columns) {
    const char *full = "################";
    int width = (int)strlen(full);
    char line[256];
    text_format(line, sizeof line, "[%-*.*s] %3.0f%%  %s", width, (int)(fraction * width), full,
                floor(100 * fraction), text);
    /* A line that wrapped could not be drawn over. */
    console->bar_length = fprintf(stderr, "\r%-*.*s", console->bar_length, columns - 1, line) - 1;
}

void console_progress(void *console, const char *text, double fraction) {
    Console *self = console;
    if (fraction >= 1) {
        console_clear(self);
        return;
    }
    int columns = system_terminal_columns();
    double now = system_seconds();
    if (self->shown_at == 0)
        self->shown_at = now;
    if (self->quiet || now - self->shown_at < (columns > 0 ? BAR_INTERVAL : LOG_INTERVAL))
        return;
    self->shown_at = now;
    if (columns > 0)
        draw_bar(self, text, fraction, columns);
    else
        fprintf(stderr, "%3.0f%%  %s\n", floor(100 * fraction), text);
    fflush(stderr);
}

Phrase phrase_duration(double seconds) {
    Phrase phrase;
    double whole = round(seconds);
    if (whole < 60)
        text_format(phrase.text, sizeof phrase.text, "%.1f s", seconds);
    else if (whole < 3600)
        text_format(phrase.text, sizeof phrase.text, "%.0f min %02.0f s", floor(whole / 60),
                    fmod(whole, 60));
    else
        text_format(phrase.text, sizeof phrase.text, "%.0f h %02.0f min", floor(whole / 3600),
                    floor(fmod(whole, 3600) / 60));
    return phrase;
}

Phrase phrase_bytes(double bytes) {
    const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    int power = (int)fmin(log2(fmax(bytes, 1)) / 10, 4);
    Phrase phrase;
    text_format(phrase.text, sizeof phrase.text, "%.*f %s", power > 0, ldexp(bytes, -10 * power),
                units[power]);
    return phrase;
}
