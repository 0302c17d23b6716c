/* The panel's two pages that change the simulation. */
#include "app/viewer/panel/controls.h"

#include "base/sized.h"

#include <stdlib.h>
#include <string.h>

static void draw_tools(Viewer *viewer) {
    static const char *const names[TOOL_COUNT] = {"Stir", "Pour", "Ball", "Box", "Tilt", "Grab"};
    enum { IN_A_ROW = 3 };
    Tools *tools = &viewer->tools;
    char text[48];
    for (Tool tool = 0; tool < TOOL_COUNT; tool++) {
        text_format(text, sizeof text, "Key %d, and then the right button", 1 + (int)tool);
        if (control_button(viewer, names[tool], tool == tools->tool, (int)tool % IN_A_ROW, IN_A_ROW,
                           text))
            tools->tool = tool;
    }
    text[0] = '\0';
    if (tools_have_size(tools->tool))
        text_format(text, sizeof text, "%.2g m across",
                    2 * tools_radius(tools, &viewer->session, tools->tool));
    control_slider(viewer, "Size", &tools->size, text);
}

static void draw_bodies(Viewer *viewer) {
    Session *session = &viewer->session;
    const FreeBody *body = session_chosen_body(session);
    const char **names = body ? (const char **)malloc(session->body_count * sizeof *names) : NULL;
    if (!names)
        return;
    for (size_t k = 0; k < session->body_count; k++)
        names[k] = session->bodies[k].name;
    int chosen = (int)(body - session->bodies);
    ui_rule();
    if (control_choice(viewer, "Body", &chosen, names, (int)session->body_count))
        session->chosen = session->bodies[chosen].index;
    free((void *)names);
    control_knob(viewer, KNOB_BODY_DENSITY);
    double ratio = session->bodies[chosen].density / session->settings.density;
    control_figure("Over the liquid's", "%.3g, so it %s", ratio,
                   ratio < 1   ? "floats"
                   : ratio > 1 ? "sinks"
                               : "hovers");
}

void page_play(Viewer *viewer) {
    draw_tools(viewer);
    ui_rule();
    control_knob(viewer, KNOB_SHAKE);
    control_knob(viewer, KNOB_FREQUENCY);
    double own = knob_sloshing_frequency(&viewer->session);
    if (own > 0) {
        control_figure("Resonance", "near %.3g Hz", own);
        ui_tip("The slowest wave in a tank of this length and depth with no solids");
    }
    draw_bodies(viewer);
}

/* Sets *request if one of the words is chosen. */
static void choose_word(Viewer *viewer, const char *label, const char *const *words, int count,
                        const char *now, const char **request) {
    int chosen = 0;
    for (int k = 0; k < count; k++)
        if (strcmp(words[k], now) == 0)
            chosen = k;
    if (control_choice(viewer, label, &chosen, words, count) && strcmp(words[chosen], now) != 0)
        *request = words[chosen];
}

void page_liquid(Viewer *viewer) {
    static const char *const schemes[] = {"accurate", "fast"};
    static const char *const methods[] = {"wcsph", "pcisph", "dfsph"};
    const spume_settings *settings = &viewer->session.settings;
    Requests *requests = &viewer->requests;
    for (Knob knob = KNOB_DENSITY; knob <= KNOB_GRAVITY; knob++)
        control_knob(viewer, knob);
    ui_rule();
    control_knob(viewer, KNOB_PARTICLES);
    choose_word(viewer, "Scheme", schemes, COUNT_OF(schemes), settings->scheme, &requests->scheme);
    choose_word(viewer, "Solver", methods, COUNT_OF(methods), settings->method, &requests->method);
}
