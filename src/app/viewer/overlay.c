/* What is drawn over the picture: the tool, messages, the legend and the list of keys. */
#include "app/viewer/viewer.h"

#include "app/viewer/session/orbit.h"
#include "base/sized.h"
#include "base/system.h"

enum { LEGEND_WIDTH = 220, LEGEND_STRIPS = 110, WIDEST_MESSAGE = 620, KEY_COLUMN = 200 };

static const Color SHADE = 0x0c121a70; /* under white lines, so that they show on white */

/* The part of the window beside the panel. */
static Rect free_area(const Viewer *viewer) {
    Point size = {viewer->surface.width / viewer->surface.scale,
                  viewer->surface.height / viewer->surface.scale};
    bool beside = framing_shows_panel(viewer) && size.x >= 2 * PANEL_WIDTH;
    return (Rect){{MARGIN + (beside ? MARGIN + PANEL_WIDTH : 0), MARGIN},
                  {size.x - MARGIN, size.y - MARGIN}};
}

static float wrap_width(Rect area) {
    return fminf(fmaxf(area.max.x - area.min.x - 2 * MARGIN, 60), WIDEST_MESSAGE);
}

static Point to_points(const Viewer *viewer, double x, double y) {
    return (Point){x / viewer->surface.scale, y / viewer->surface.scale};
}

static void draw_ring(const Viewer *viewer, Tool tool, Pixel pixel) {
    const Session *session = &viewer->session;
    const spume_view *view = &viewer->view;
    Vec center = tool == TOOL_STIR ? aim_in_tank(session, view, pixel, 0.5, 0)
                                   : tools_point(&viewer->tools, session, view, tool, pixel);
    Vec rim = vec_add_scaled(center, orbit_axes(&view->camera, session->settings.dimensions).right,
                             tools_radius(&viewer->tools, session, tool));
    double at[2];
    double edge[2];
    if (!spume_project(session->sim, view, center.at, at) ||
        !spume_project(session->sim, view, rim.at, edge))
        return;
    float radius = (float)((edge[0] - at[0]) / viewer->surface.scale);
    bool held = viewer->tools.gesture.held;
    if (!held && hypot(at[0] - pixel.x, at[1] - pixel.y) > edge[0] - at[0])
        return; /* the cursor is off the tank */
    ui_draw_ring(to_points(viewer, at[0], at[1]), radius, held ? SHADE : 0x0c121a30, 4);
    ui_draw_ring(to_points(viewer, at[0], at[1]), radius, held ? 0xffffffff : 0xffffffa0, 1.5f);
}

static void draw_tool(const Viewer *viewer) {
    const Gesture *gesture = &viewer->tools.gesture;
    if (!gesture->held) {
        if (viewer->input.inside && viewer->drag == DRAG_NONE && !ui_wants_cursor() &&
            viewer->tools.tool != TOOL_TILT)
            draw_ring(viewer, viewer->tools.tool, viewer->input.cursor);
        return;
    }
    bool aims = gesture->tool != TOOL_STIR && gesture->tool != TOOL_POUR;
    if (gesture->tool != TOOL_TILT)
        draw_ring(viewer, gesture->tool, aims ? gesture->start : gesture->at);
    Point line[] = {to_points(viewer, gesture->start.x, gesture->start.y),
                    to_points(viewer, gesture->at.x, gesture->at.y)};
    ui_draw_line(line, aims ? 2 : 0, SHADE, 4);
    ui_draw_line(line, aims ? 2 : 0, 0xffffffff, 1.5f);
}

/* Messages stack from the top of `area`, which shrinks. `advice` may be NULL. */
static void draw_message(Rect *area, const char *id, bool bad, const char *text,
                         const char *advice) {
    ui_begin_card(id, (Point){(area->min.x + area->max.x) / 2, area->min.y}, (Point){0.5f, 0},
                  wrap_width(*area), bad ? COLOR_ALARM : COLOR_CARD);
    ui_text(COLOR_TEXT, text);
    if (advice)
        ui_text(COLOR_BAD, advice);
    area->min.y = ui_end().max.y + MARGIN / 2.0f;
}

static void draw_messages(const Viewer *viewer, Rect area) {
    const Session *session = &viewer->session;
    if (session->blow_up.status != SPUME_OK)
        draw_message(&area, "blow-up", true, session->blow_up.message, "Press R to start again.");
    if (session->scene_error.status != SPUME_OK)
        draw_message(&area, "scene error", true, session->scene_error.message,
                     "The scene runs as it was, until the file is saved again.");
    if (session->notice.text[0] && system_seconds() < session->notice.at + NOTICE_SECONDS)
        draw_message(&area, "notice", session->notice.bad, session->notice.text, NULL);
}

/* It also names a slow task, since a new card would take a frame to appear. */
static Rect draw_hint(const Viewer *viewer, Rect area) {
    static const char *const hints[TOOL_COUNT] = {
        [TOOL_STIR] = "Drag with the right button to stir",
        [TOOL_POUR] = "Hold the right button to pour",
        [TOOL_BALL] = "Right-click to toss a ball, or drag to aim",
        [TOOL_BOX] = "Right-click to toss a box, or drag to aim",
        [TOOL_TILT] = "Drag with the right button to tilt, or click to level"};
    const char *task = requests_slow_task(&viewer->requests);
    char text[128];
    text_format(text, sizeof text, "%s  ·  H lists the keys", hints[viewer->tools.tool]);
    ui_begin_card("hint", (Point){(area.min.x + area.max.x) / 2, area.max.y}, (Point){0.5f, 1},
                  wrap_width(area), COLOR_CARD);
    ui_text(task ? COLOR_ACCENT : COLOR_DIM, task ? task : text);
    return ui_end();
}

static Color map_color(double fraction) {
    float rgb[3];
    spume_color_map(fraction, rgb);
    Color color = 0;
    for (int k = 0; k < 3; k++)
        color = (color | (Color)lroundf(255 * rgb[k])) << 8;
    return color | 0xff;
}

static void draw_legend(const spume_view *view, Point corner) {
    static const char *const titles[] = {"", "Speed, m/s", "Pressure, Pa", "Density, kg/m³"};
    Rect bar;
    Rect labels;
    ui_begin_card("legend", corner, (Point){1, 1}, 2 * LEGEND_WIDTH, COLOR_CARD);
    ui_text(COLOR_TEXT, titles[view->color]);
    ui_space((Point){LEGEND_WIDTH, 12}, &bar);
    for (int k = 0; k < LEGEND_STRIPS; k++) {
        Rect strip = bar;
        strip.min.x += (float)k * LEGEND_WIDTH / LEGEND_STRIPS;
        ui_draw_box(strip, map_color((k + 0.5) / LEGEND_STRIPS), 0);
    }
    ui_space((Point){LEGEND_WIDTH, 16}, &labels);
    for (int k = 0; k < 3; k++) {
        float share = (float)k / 2;
        double value = view->color_min + share * (view->color_max - view->color_min);
        char text[32];
        text_format(text, sizeof text, fabs(value) < 100 ? "%.3g" : "%.0f", value);
        ui_draw_text((Point){labels.min.x + share * LEGEND_WIDTH, labels.min.y - 2},
                     (Point){share, 0}, COLOR_DIM, text);
    }
    ui_end();
}

static void draw_help(Rect area) {
    static const char *const rows[][2] = {
        {"Left drag", "orbit; in 2D, pan"},
        {"Middle or Shift+left drag", "pan"},
        {"Wheel", "zoom"},
        {"F", "frame the tank"},
        {"Right or Ctrl+left", "use the tool"},
        {"1 to 5", "stir, pour, ball, box, tilt"},
        {"Space", "pause or run"},
        {"Right arrow", "one frame; with Shift, one step"},
        {"R", "reset"},
        {"F12", "save a screenshot"},
        {"Tab", "hide or show the panel"},
        {"H", "hide this list"},
        {"Esc", "quit"},
    };
    ui_begin_card("help", (Point){(area.min.x + area.max.x) / 2, (area.min.y + area.max.y) / 2},
                  (Point){0.5f, 0.5f}, fmaxf(wrap_width(area), KEY_COLUMN + 100), COLOR_CARD);
    ui_title("Keys");
    for (size_t k = 0; k < COUNT_OF(rows); k++) {
        ui_text(COLOR_ACCENT, rows[k][0]);
        ui_same_line(KEY_COLUMN);
        ui_text(COLOR_TEXT, rows[k][1]);
    }
    ui_end();
}

void overlay_draw(const Viewer *viewer) {
    Rect area = free_area(viewer);
    Point corner = area.max;
    draw_tool(viewer);
    if (framing_shows_panel(viewer) || requests_slow_task(&viewer->requests)) {
        Rect hint = draw_hint(viewer, area);
        if (hint.max.x > corner.x - LEGEND_WIDTH - 3 * MARGIN)
            corner.y = hint.min.y - MARGIN / 2.0f;
    }
    if (viewer->view.color != SPUME_COLOR_NONE)
        draw_legend(&viewer->view, corner);
    draw_messages(viewer, area);
    if (viewer->help)
        draw_help(area);
}
