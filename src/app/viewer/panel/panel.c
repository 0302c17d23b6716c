/* The panel. It changes the look at once, and leaves requests for the simulation. Its pages are
 * short, so that a small screen shows each whole. */
#include "app/viewer/panel/controls.h"

#include "base/system_path.h"

static const double SLOWEST_RATE = 0.01;

static void draw_heading(const Viewer *viewer) {
    const Session *session = &viewer->session;
    char text[96];
    Rect line;
    ui_title("Spume");
    ui_same_line(0);
    ui_space((Point){0, 28}, &line);
    if (session->paused)
        text_format(text, sizeof text, "%.3f s  ·  paused", session->state.time);
    else
        text_format(text, sizeof text, "%.2f s  ·  %.2g× real time", session->state.time,
                    fmax(viewer->meter.speed, 0));
    ui_draw_text((Point){line.max.x, line.max.y - 2}, (Point){1, 1}, COLOR_ACCENT, text);
}

static void draw_scene_choice(Viewer *viewer) {
    const Shelf *shelf = &viewer->shelf;
    const char *names[MOST_SOURCES];
    int chosen = 0;
    for (int k = 0; k < shelf->count; k++) {
        names[k] = system_file_name(shelf->sources[k]);
        chosen = shelf->sources[k] == viewer->source ? k : chosen;
    }
    if (control_choice(viewer, "Scene", &chosen, names, shelf->count))
        viewer->requests.source = shelf->sources[chosen];
}

static void draw_playback(Viewer *viewer) {
    bool paused = viewer->session.paused;
    if (control_button(viewer, paused ? "Run" : "Pause", paused, 0, 3, "Space"))
        input_toggle_pause(viewer);
    if (control_button(viewer, "Step", false, 1, 3, "Right arrow: one frame"))
        input_step(viewer, true);
    viewer->requests.actions[ACTION_RESET] |= control_button(viewer, "Reset", false, 2, 3, "R");
    draw_scene_choice(viewer);
    char text[32];
    text_format(text, sizeof text, "up to %.2g× real time", viewer->pace.rate);
    double position = 1 - log(viewer->pace.rate) / log(SLOWEST_RATE);
    if (control_slider(viewer, "Playback", &position, text))
        viewer->pace.rate = pow(SLOWEST_RATE, 1 - position);
}

static void draw_page(Viewer *viewer) {
    static const struct {
        const char *name;
        void (*draw)(Viewer *);
    } pages[PAGE_COUNT] = {[PAGE_PLAY] = {"Play", page_play},
                           [PAGE_LIQUID] = {"Liquid", page_liquid},
                           [PAGE_LOOK] = {"Look", page_look},
                           [PAGE_SAVE] = {"Save", page_save},
                           [PAGE_STATE] = {"State", page_state}};
    Page first = viewer->session.replay.run ? PAGE_LOOK : PAGE_PLAY;
    Page shown = viewer->page > first ? viewer->page : first;
    for (Page page = first; page < PAGE_COUNT; page++) {
        if (ui_tab(pages[page].name, page == shown, (int)(page - first), (int)(PAGE_COUNT - first)))
            viewer->page = page;
        control_note_place(viewer, pages[page].name, ui_last_item());
    }
    ui_space((Point){0, 2}, &(Rect){0});
    pages[shown].draw(viewer);
}

void panel_draw(Viewer *viewer) {
    float height = fmaxf((float)(viewer->surface.height / viewer->surface.scale), 3 * MARGIN);
    ui_begin_panel("panel", (Rect){{MARGIN, MARGIN}, {MARGIN + PANEL_WIDTH, height - MARGIN}});
    draw_heading(viewer);
    draw_playback(viewer);
    ui_space((Point){0, 2}, &(Rect){0});
    draw_page(viewer);
    ui_end();
}
