#include "app/viewer/panel/controls.h"

void control_note_place(const Viewer *viewer, const char *label, Rect place) {
    double scale = viewer->surface.scale;
    double corners[] = {place.min.x * scale, place.min.y * scale, place.max.x * scale,
                        place.max.y * scale};
    journal_add_numbers(viewer->controls, label, corners, 4);
}

static bool placed(const Viewer *viewer, const char *label, bool result) {
    control_note_place(viewer, label, ui_last_item());
    return result;
}

bool control_button(const Viewer *viewer, const char *label, bool lit, int index, int count,
                    const char *tip) {
    bool clicked = placed(viewer, label, ui_button(label, lit, index, count));
    if (tip)
        ui_tip(tip);
    return clicked;
}

bool control_section(const Viewer *viewer, const char *label, bool starts_open) {
    return placed(viewer, label, ui_section(label, starts_open));
}

bool control_choice(const Viewer *viewer, const char *label, int *chosen, const char *const *names,
                    int count) {
    return placed(viewer, label, ui_choice(label, chosen, names, count));
}

bool control_slider(const Viewer *viewer, const char *label, double *position, const char *value) {
    return placed(viewer, label, ui_slider(label, position, value));
}

void control_knob(Viewer *viewer, Knob knob) {
    const Session *session = &viewer->session;
    Slider *slider = &viewer->requests.sliders[knob];
    bool was_held = slider->held;
    bool is_ahead = was_held || slider->pending || slider->is_applied;
    if (!is_ahead)
        slider->position = knob_position(session, knob);
    double before = knob_value_at(session, knob, slider->position);
    Phrase phrase = knob_phrase(knob, is_ahead ? before : knob_value(session, knob));
    slider->held = control_slider(viewer, knob_label(knob), &slider->position, phrase.text);
    if (knob_waits(knob))
        slider->pending |= was_held && !slider->held;
    else
        slider->pending |=
            slider->held && (!was_held || knob_value_at(session, knob, slider->position) != before);
}

void control_figure(const char *label, const char *format, ...) {
    char value[96];
    va_list values;
    va_start(values, format);
    text_vformat(value, sizeof value, format, values);
    va_end(values);
    ui_pair(label, COLOR_TEXT, value);
}
