/* The panel's page of figures, the cross-check and the time of each pass. */
#include "app/viewer/panel/controls.h"

static void draw_verdict(const Verdict *verdict) {
    char text[256];
    text_format(text, sizeof text,
                "At %.3f s, %d of %d comparisons agree. The worst (%s) is at %.2g%% of its "
                "tolerance.",
                verdict->time, verdict->rows - verdict->mismatches, verdict->rows,
                verdict->worst_name, 100 * verdict->worst);
    ui_text(verdict->mismatches ? COLOR_BAD : COLOR_GOOD, text);
}

static void draw_passes(const char *title, const Passes *passes) {
    double total = 0;
    for (size_t k = 0; k < passes->count; k++)
        total += passes->rows[k].seconds;
    char text[32];
    text_format(text, sizeof text, "%.3f ms", 1e3 * total);
    ui_pair(title, COLOR_ACCENT, passes->count ? text : "not measured yet");
    for (size_t k = 0; total > 0 && k < passes->count; k++) {
        Rect line;
        if (!ui_space((Point){0, 18}, &line))
            continue;
        Rect bar = line;
        bar.max.x = bar.min.x + (line.max.x - line.min.x) * (passes->rows[k].seconds / total);
        ui_draw_box(bar, 0x24789699, 3);
        text_format(text, sizeof text, "%.3f ms", 1e3 * passes->rows[k].seconds);
        ui_draw_text((Point){line.min.x + 6, line.min.y}, (Point){0, 0}, COLOR_TEXT,
                     passes->rows[k].name);
        ui_draw_text((Point){line.max.x, line.min.y}, (Point){1, 0}, COLOR_TEXT, text);
    }
}

void page_state(Viewer *viewer) {
    const Session *session = &viewer->session;
    const spume_state *state = &session->state;
    control_figure("Window", "%.0f frames a second", viewer->meter.frame_rate);
    if (session->replay.run) {
        control_figure("Liquid", "%zu particles", state->particles);
        control_figure("Run", "%zu frames, to %.4g s", session->replay.count,
                       session->replay.frames[session->replay.count - 1].time);
        return;
    }
    control_figure("Liquid", "%zu particles on the %s", state->particles,
                   session->settings.backend);
    ui_tip(session->device);
    control_figure("Time step", "%.2g ms", 1e3 * state->time_step);
    control_figure("Compression", "%.2f%%, at most %.2f%%", 100 * state->compression,
                   100 * state->peak_compression);
    viewer->requests.actions[ACTION_VERIFY] |=
        control_button(viewer, "Cross-check", false, 0, 1,
                       "Compare each pass with the reference backend, from this state");
    if (viewer->verdict.rows > 0)
        draw_verdict(&viewer->verdict);
    viewer->meter.wants_passes = control_section(viewer, "Time per pass", false);
    if (viewer->meter.wants_passes) {
        draw_passes("A step", &viewer->meter.stepping);
        draw_passes("A picture", &viewer->meter.drawing);
    }
}
