/* What is drawn over the picture: the tool, messages, the legend and the list of keys. */
#include "app/viewer/viewer.h"

#include "app/viewer/session/axis.h"
#include "app/viewer/session/orbit.h"
#include "base/sized.h"
#include "base/system.h"

enum { LEGEND_WIDTH = 220, LEGEND_STRIPS = 110, WIDEST_MESSAGE = 620, KEY_COLUMN = 200 };

static const Color SHADE = 0x0c121a70; /* under white lines, so that they show on white */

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

static void draw_line(const Viewer *viewer, Pixel from, Pixel to) {
    Point line[] = {to_points(viewer, from.x, from.y), to_points(viewer, to.x, to.y)};
    ui_draw_line(line, 2, SHADE, 4);
    ui_draw_line(line, 2, 0xffffffff, 1.5f);
}

/* A leash from the point that was taken to the cursor. */
static void draw_grip(const Viewer *viewer) {
    const Grip *grip = &viewer->tools.grip;
    Vec taken = vec_sub(aim_solid_pose(&viewer->session, grip->solid).position, grip->offset);
    double at[2];
    if (!spume_project(viewer->session.sim, &viewer->view, taken.at, at))
        return;
    draw_line(viewer, (Pixel){at[0], at[1]}, viewer->tools.gesture.at);
    ui_draw_ring(to_points(viewer, at[0], at[1]), 3, SHADE, 7);
    ui_draw_ring(to_points(viewer, at[0], at[1]), 3, 0xffffffff, 4);
}

static void draw_tool(const Viewer *viewer) {
    const Gesture *gesture = &viewer->tools.gesture;
    if (viewer->tools.grip.holds)
        draw_grip(viewer);
    if (!gesture->held) {
        if (viewer->input.inside && viewer->drag == DRAG_NONE && !ui_wants_cursor() &&
            tools_have_size(viewer->tools.tool))
            draw_ring(viewer, viewer->tools.tool, viewer->input.cursor);
        return;
    }
    bool aims =
        gesture->tool == TOOL_BALL || gesture->tool == TOOL_BOX || gesture->tool == TOOL_TILT;
    if (tools_have_size(gesture->tool))
        draw_ring(viewer, gesture->tool, aims ? gesture->start : gesture->at);
    if (aims)
        draw_line(viewer, gesture->start, gesture->at);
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
    char text[96];
    if (viewer->recording) {
        text_format(text, sizeof text, "Recording: %.1f s of video  ·  V stops",
                    recording_seconds(viewer->recording));
        draw_message(&area, "recording", true, text, NULL);
    }
    if (session->blow_up.status != SPUME_OK)
        draw_message(&area, "blow-up", true, session->blow_up.message, "Press R to start again.");
    if (session->scene_error.status != SPUME_OK)
        draw_message(&area, "scene error", true, session->scene_error.message,
                     "The scene runs as it was, until the file is saved again.");
    if (session->notice.text[0] && system_seconds() < session->notice.at + NOTICE_SECONDS)
        draw_message(&area, "notice", session->notice.bad, session->notice.text, NULL);
}

static void draw_task(const Viewer *viewer, Rect area) {
    double progress = viewer->waiting.progress;
    char text[128];
    if (progress < 1)
        text_format(text, sizeof text, "%s…  %.0f%%", viewer->session.task->title, 100 * progress);
    else
        text_format(text, sizeof text, "%s…  %.0f s", viewer->session.task->title,
                    system_seconds() - viewer->waiting.began_at);
    ui_begin_card("task", (Point){(area.min.x + area.max.x) / 2, (area.min.y + area.max.y) / 2},
                  (Point){0.5f, 0.5f}, wrap_width(area), COLOR_CARD);
    ui_text(COLOR_ACCENT, text);
    ui_end();
}

static void describe_grip(const Viewer *viewer, char *text, size_t size) {
    const Grip *grip = &viewer->tools.grip;
    double most = fmax(fabs(grip->lift), grip->weight);
    Axis scale = axis_fit(0, most, 0, axis_unit("N", viewer->session.settings.dimensions), 10);
    text_format(text, size, "It weighs %s %s, and the liquid lifts it by %s %s%s",
                axis_label(&scale, grip->weight, 1).text, scale.unit.text,
                axis_label(&scale, grip->lift, 1).text, scale.unit.text,
                viewer->session.paused ? "  ·  paused, so it stays" : "");
}

static void draw_hint(const Viewer *viewer, Rect area) {
    static const char *const hints[TOOL_COUNT] = {
        [TOOL_STIR] = "Drag with the right button to stir",
        [TOOL_POUR] = "Hold the right button to pour",
        [TOOL_BALL] = "Right-click to toss a ball, or drag to aim",
        [TOOL_BOX] = "Right-click to toss a box, or drag to aim",
        [TOOL_TILT] = "Drag with the right button to tilt, or click to level",
        [TOOL_GRAB] = "Hold a free body with the right button, and drag it"};
    bool holds = viewer->tools.grip.holds;
    char text[192];
    text_format(text, sizeof text, "%s  ·  H lists the keys",
                viewer->session.replay.run ? "The arrow keys go frame by frame"
                                           : hints[viewer->tools.tool]);
    if (holds)
        describe_grip(viewer, text, sizeof text);
    ui_begin_card("hint", (Point){(area.min.x + area.max.x) / 2, area.max.y}, (Point){0.5f, 1},
                  wrap_width(area), COLOR_CARD);
    ui_text(holds ? COLOR_ACCENT : COLOR_DIM, text);
    ui_end();
}

static Color map_color(double fraction) {
    float rgb[3];
    spume_color_map(fraction, rgb);
    Color color = 0;
    for (int k = 0; k < 3; k++)
        color = (color | (Color)lroundf(255 * rgb[k])) << 8;
    return color | 0xff;
}

static Rect draw_legend(const spume_view *view, Point corner) {
    static const char *const titles[] = {"", "Speed", "Pressure", "Density"};
    static const char *const units[] = {"", "m/s", "Pa", "kg/m³"};
    Axis axis = axis_fit(view->color_min, view->color_max, 0, units[view->color], 5);
    char title[64];
    text_format(title, sizeof title, "%s, %s", titles[view->color], axis.unit.text);
    Rect bar;
    Rect labels;
    ui_begin_card("legend", corner, (Point){1, 0}, 2 * LEGEND_WIDTH, COLOR_CARD);
    ui_text(COLOR_TEXT, title);
    ui_space((Point){LEGEND_WIDTH, 12}, &bar);
    for (int k = 0; k < LEGEND_STRIPS; k++) {
        Rect strip = bar;
        strip.min.x += (float)k * LEGEND_WIDTH / LEGEND_STRIPS;
        ui_draw_box(strip, map_color((k + 0.5) / LEGEND_STRIPS), 0);
    }
    ui_space((Point){LEGEND_WIDTH, 16}, &labels);
    for (int k = 0; !isnan(axis_tick(&axis, k)); k++) {
        float x = (float)((axis_tick(&axis, k) - axis.low) / (axis.high - axis.low) * LEGEND_WIDTH);
        Phrase label = axis_label(&axis, axis_tick(&axis, k), 0);
        float width = ui_small_width(label.text);
        float left =
            fminf(fmaxf(x - width / 2, -MARGIN / 2.0f), LEGEND_WIDTH + MARGIN / 2.0f - width);
        x = bar.min.x + fminf(roundf(x), LEGEND_WIDTH - 1);
        ui_draw_box((Rect){{x, bar.max.y}, {x + 1, bar.max.y + 3}}, COLOR_DIM, 0);
        ui_draw_small((Point){bar.min.x + left, labels.min.y}, (Point){0, 0}, COLOR_DIM,
                      label.text);
    }
    return ui_end();
}

static void draw_help(Rect area) {
    static const char *const rows[][2] = {
        {"Left drag", "orbit; in 2D, pan"},
        {"Middle or Shift+left drag", "pan"},
        {"Wheel", "zoom"},
        {"F", "frame the tank"},
        {"Right or Ctrl+left", "use the tool"},
        {"1 to 6", "stir, pour, ball, box, tilt, grab"},
        {"Space", "pause or run"},
        {"Right arrow", "one frame; with Shift, one step"},
        {"Left arrow, Home, End", "in a finished run: back, first, last"},
        {"R", "reset"},
        {"F12", "save a screenshot"},
        {"V", "start or stop a video"},
        {"Tab, P", "hide or show the panel, the plots"},
        {"H", "hide this list"},
        {"Esc", "close this list; then, quit"},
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
    const Session *session = &viewer->session;
    Rect area = framing_free_area(viewer);
    if (session->task)
        draw_task(viewer, area);
    else if (!session->replay.run)
        draw_tool(viewer);
    if (framing_shows_panel(viewer) || viewer->tools.grip.holds)
        draw_hint(viewer, area);
    Rect rest = area;
    if (viewer->view.color != SPUME_COLOR_NONE)
        rest.min.y =
            draw_legend(&viewer->view, (Point){area.max.x, area.min.y}).max.y + MARGIN / 2.0f;
    draw_messages(viewer, rest);
    if (viewer->help)
        draw_help(area);
}
