/* The panel. It changes the look at once, and leaves requests for the simulation. */
#include "app/viewer/viewer.h"

#include "base/sized.h"
#include "base/system_path.h"

#include <string.h>

enum { MOST_SCENES = 64, PROBES_WIDTH = 250 };

static const double SLOWEST_RATE = 0.01;

/* Notes where the last widget is, in pixels, for scripts that drive the window. */
static bool placed(const Viewer *viewer, const char *label, bool result) {
    Rect at = ui_last_item();
    double scale = viewer->surface.scale;
    double corners[] = {at.min.x * scale, at.min.y * scale, at.max.x * scale, at.max.y * scale};
    journal_add_numbers(viewer->controls, label, corners, 4);
    return result;
}

static bool button(const Viewer *viewer, const char *label, bool lit, int index, int count,
                   const char *tip) {
    bool clicked = placed(viewer, label, ui_button(label, lit, index, count));
    ui_tip(tip);
    return clicked;
}

static bool section(const Viewer *viewer, const char *label, bool starts_open) {
    return placed(viewer, label, ui_section(label, starts_open));
}

static int choice(const Viewer *viewer, const char *label, int chosen, const char *const *names,
                  int count) {
    chosen = ui_choice(label, chosen, names, count);
    placed(viewer, label, true);
    return chosen;
}

PRINTF_LIKE(2, 3) static void figure(const char *label, const char *format, ...) {
    char value[96];
    va_list values;
    va_start(values, format);
    text_vformat(value, sizeof value, format, values);
    va_end(values);
    ui_pair(label, COLOR_TEXT, value);
}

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
        text_format(text, sizeof text, "%.0f fps  ·  %.2g× real time", viewer->meter.frame_rate,
                    viewer->meter.speed);
    ui_draw_text((Point){line.max.x, line.max.y - 2}, (Point){1, 1}, COLOR_ACCENT, text);
}

static void draw_scene_choice(Viewer *viewer) {
    const char *sources[MOST_SCENES] = {viewer->first_source};
    const char *names[MOST_SCENES] = {system_file_name(viewer->first_source)};
    int count = 1;
    int present = 0;
    for (size_t k = 0; spume_builtin_name(k) && count < MOST_SCENES; k++) {
        if (strcmp(spume_builtin_name(k), viewer->first_source) == 0)
            continue;
        if (spume_builtin_name(k) == viewer->source)
            present = count;
        sources[count] = names[count] = spume_builtin_name(k);
        count++;
    }
    int chosen = choice(viewer, "Scene", present, names, count);
    if (chosen != present)
        viewer->requests.source = sources[chosen];
}

static void draw_playback(Viewer *viewer) {
    bool paused = viewer->session.paused;
    if (button(viewer, paused ? "Run" : "Pause", paused, 0, 3, "Space"))
        input_set_paused(viewer, !paused);
    if (button(viewer, "Step", false, 1, 3, "Right arrow: one frame"))
        input_step(viewer, true);
    viewer->requests.reset |= button(viewer, "Reset", false, 2, 3, "R");
    draw_scene_choice(viewer);
    char text[32];
    text_format(text, sizeof text, "up to %.2g× real time", viewer->pace.rate);
    double position = 1 - log(viewer->pace.rate) / log(SLOWEST_RATE);
    if (placed(viewer, "Playback", ui_slider("Playback", &position, text)))
        viewer->pace.rate = pow(SLOWEST_RATE, 1 - position);
}

static void draw_tools(Viewer *viewer) {
    static const char *const names[TOOL_COUNT] = {"Stir", "Pour", "Ball", "Box", "Tilt"};
    static const char *const keys[TOOL_COUNT] = {"Key 1", "Key 2", "Key 3", "Key 4", "Key 5"};
    Tools *tools = &viewer->tools;
    for (Tool tool = 0; tool < TOOL_COUNT; tool++)
        if (button(viewer, names[tool], tool == tools->tool, (int)tool, TOOL_COUNT, keys[tool]))
            tools->tool = tool;
    char text[32] = "";
    if (tools->tool != TOOL_TILT)
        text_format(text, sizeof text, "%.2g m across",
                    2 * tools_radius(tools, &viewer->session, tools->tool));
    placed(viewer, "Size", ui_slider("Size", &tools->size, text));
}

/* Resampling is slow and blurs the flow a little, so that slider acts when it is let go. */
static void draw_knob(Viewer *viewer, Knob knob) {
    const Session *session = &viewer->session;
    Slider *slider = &viewer->requests.sliders[knob];
    bool was_held = slider->held;
    if (!was_held && !slider->pending)
        slider->position = knob_position(session, knob);
    double before = knob_value_at(session, knob, slider->position);
    Phrase phrase =
        knob_phrase(knob, was_held || slider->pending ? before : knob_value(session, knob));
    const char *label = knob_label(knob);
    slider->held = placed(viewer, label, ui_slider(label, &slider->position, phrase.text));
    if (knob == KNOB_PARTICLES)
        slider->pending |= was_held && !slider->held;
    else
        slider->pending |=
            slider->held && (!was_held || knob_value_at(session, knob, slider->position) != before);
}

/* Sets *request if another of the words is chosen. */
static void choose_word(Viewer *viewer, const char *label, const char *const *words, int count,
                        const char *now, const char **request) {
    int present = 0;
    for (int k = 0; k < count; k++)
        if (strcmp(words[k], now) == 0)
            present = k;
    int chosen = choice(viewer, label, present, words, count);
    if (chosen != present)
        *request = words[chosen];
}

static void draw_liquid(Viewer *viewer) {
    static const char *const schemes[] = {"accurate", "fast"};
    static const char *const methods[] = {"wcsph", "pcisph", "dfsph"};
    const spume_settings *settings = &viewer->session.settings;
    Requests *requests = &viewer->requests;
    choose_word(viewer, "Scheme", schemes, COUNT_OF(schemes), settings->scheme, &requests->scheme);
    choose_word(viewer, "Solver", methods, COUNT_OF(methods), settings->method, &requests->method);
    for (Knob knob = 0; knob < KNOB_COUNT; knob++)
        draw_knob(viewer, knob);
}

static void draw_look(Viewer *viewer) {
    static const char *const styles[] = {"water", "particles"};
    static const char *const colors[] = {"the liquid's own", "speed", "pressure", "density"};
    static const char *const qualities[] = {"full", "basic"};
    spume_view *look = &viewer->look;
    look->style = (spume_style)choice(viewer, "Style", look->style, styles, COUNT_OF(styles));
    look->color = (spume_color)choice(viewer, "Colour", look->color, colors, COUNT_OF(colors));
    look->quality =
        (spume_quality)choice(viewer, "Quality", look->quality, qualities, COUNT_OF(qualities));
}

static void draw_state(const Viewer *viewer) {
    const Session *session = &viewer->session;
    const spume_state *state = &session->state;
    figure("Time", "%.3f s, in steps of %.2g ms", state->time, 1e3 * state->time_step);
    figure("Liquid", "%zu particles on the %s", state->particles, session->settings.backend);
    ui_tip(spume_get_device(session->sim));
    figure("Compression", "%.2f%%, at most %.2f%%", 100 * state->compression,
           100 * state->peak_compression);
}

static void draw_verdict(const Verdict *verdict) {
    char text[256];
    text_format(text, sizeof text,
                "At %.3f s, %d of %d comparisons agree. The worst (%s) is at %.2g%% of its "
                "tolerance.",
                verdict->time, verdict->rows - verdict->mismatches, verdict->rows,
                verdict->worst_name, 100 * verdict->worst);
    ui_text(verdict->mismatches ? COLOR_BAD : COLOR_GOOD, text);
}

static void draw_actions(Viewer *viewer) {
    Requests *requests = &viewer->requests;
    requests->screenshots += button(viewer, "Screenshot", false, 0, 3, "F12");
    requests->save |= button(viewer, "Save scene", false, 1, 3,
                             "The settings and the camera, as a new scene file");
    requests->verify |= button(viewer, "Cross-check", requests->verify, 2, 3,
                               "Compare each pass with the reference backend, from this state");
    if (viewer->verdict.rows > 0)
        draw_verdict(&viewer->verdict);
}

static void draw_probes(const Viewer *viewer) {
    if (section(viewer, "Probes", true))
        plots_draw_probes(&viewer->session);
}

/* In a wide window, the probes have a panel of their own. */
void panel_draw(Viewer *viewer) {
    float width = (float)(viewer->surface.width / viewer->surface.scale);
    float height = fmaxf((float)(viewer->surface.height / viewer->surface.scale), 3 * MARGIN);
    bool has_probes = viewer->session.history.columns > 0;
    bool probes_apart = has_probes && width >= 3 * PANEL_WIDTH;
    if (probes_apart) {
        ui_begin_panel("probes", (Rect){{width - MARGIN - PROBES_WIDTH, MARGIN},
                                        {width - MARGIN, 0.45f * height}});
        draw_probes(viewer);
        ui_end();
    }
    ui_begin_panel("panel", (Rect){{MARGIN, MARGIN}, {MARGIN + PANEL_WIDTH, height - MARGIN}});
    draw_heading(viewer);
    draw_playback(viewer);
    if (section(viewer, "Tools", true))
        draw_tools(viewer);
    if (section(viewer, "Physics", true))
        draw_liquid(viewer);
    if (section(viewer, "Look", true)) {
        draw_look(viewer);
        viewer->picture_size =
            choice(viewer, "Screenshots", viewer->picture_size, picture_size_names, PICTURE_SIZES);
    }
    if (section(viewer, "State", true)) {
        draw_state(viewer);
        draw_actions(viewer);
    }
    if (has_probes && !probes_apart)
        draw_probes(viewer);
    viewer->meter.wants_passes = section(viewer, "Time per pass", false);
    if (viewer->meter.wants_passes) {
        plots_draw_passes("A step", &viewer->meter.stepping);
        plots_draw_passes("A picture", &viewer->meter.drawing);
    }
    ui_end();
}
