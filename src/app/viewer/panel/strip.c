/* Along the bottom of the window: a finished run's time slider, and the probes' plots. */
#include "app/viewer/panel/controls.h"

#include "app/viewer/session/replay.h"

enum { PLOT_GAP = 14 };

static void mark_bad_frames(const Replay *replay, Rect bar) {
    double last = fmax((double)replay->count - 1, 1);
    float marked = -INFINITY;
    for (size_t k = 0; k < replay->count; k++) {
        float x = (float)(bar.min.x + 4 + (bar.max.x - bar.min.x - 8) * ((double)k / last));
        if (!replay->frames[k].is_bad || x < marked + 1)
            continue;
        ui_draw_box((Rect){{x - 1, bar.max.y - 6}, {x + 1, bar.max.y}}, COLOR_BAD, 0);
        marked = x;
    }
}

static void draw_timeline(Viewer *viewer) {
    Replay *replay = &viewer->session.replay;
    const ReplayFrame *frame = &replay->frames[replay->wanted];
    char text[96];
    text_format(text, sizeof text, "%.3f s of %.3f s  ·  frame %lld%s", frame->time,
                replay->frames[replay->count - 1].time, (long long)frame->number,
                frame->is_bad ? " cannot be read" : "");
    double last = (double)replay->count - 1, position = (double)replay->wanted / fmax(last, 1);
    if (ui_bar("Time", &position, text)) {
        session_pause(&viewer->session, true);
        replay_seek(replay, position * last);
    }
    control_note_place(viewer, "Time", ui_last_item());
    mark_bad_frames(replay, ui_last_item());
}

static void draw_plots(Viewer *viewer, size_t across) {
    const History *history = &viewer->session.history;
    Rect row = {0};
    bool is_in_sight = false;
    size_t index = 0;
    for (size_t k = 1; k < history->width; k += history_probe_width(history, k), index++) {
        if (index % across == 0)
            is_in_sight = ui_space((Point){0, PLOT_HEIGHT}, &row);
        float pitch = (row.max.x - row.min.x + PLOT_GAP) / (float)across;
        float left = roundf(row.min.x + pitch * (float)(index % across));
        if (is_in_sight)
            plot_draw(viewer, k, (Rect){{left, row.min.y}, {left + pitch - PLOT_GAP, row.max.y}});
    }
}

void strip_draw(Viewer *viewer) {
    Rect strip = framing_strip(viewer);
    if (framing_shows_timeline(viewer)) {
        ui_begin_panel("timeline", (Rect){{strip.min.x, strip.max.y - TIMELINE_HEIGHT}, strip.max});
        draw_timeline(viewer);
        ui_end();
        strip.max.y -= TIMELINE_HEIGHT + STRIP_GAP;
    }
    if (framing_plots_across(viewer) > 0) {
        ui_begin_panel("plots", strip);
        draw_plots(viewer, framing_plots_across(viewer));
        ui_end();
    }
}
