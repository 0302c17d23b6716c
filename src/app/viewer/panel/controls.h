/* The panels' widgets, which also note where they are, for scripts that drive the window. */
#ifndef SPUME_VIEWER_PANEL_CONTROLS_H
#define SPUME_VIEWER_PANEL_CONTROLS_H

#include "app/viewer/viewer.h"

void control_note_place(const Viewer *viewer, const char *label, Rect place);

/* As their ui_ namesakes. */
bool control_button(const Viewer *viewer, const char *label, bool lit, int index, int count,
                    const char *tip);
bool control_section(const Viewer *viewer, const char *label, bool starts_open);
bool control_choice(const Viewer *viewer, const char *label, int *chosen, const char *const *names,
                    int count);
bool control_slider(const Viewer *viewer, const char *label, double *position, const char *value);

/* A slider that leaves a request. */
void control_knob(Viewer *viewer, Knob knob);
PRINTF_LIKE(2, 3) void control_figure(const char *label, const char *format, ...);

#endif
