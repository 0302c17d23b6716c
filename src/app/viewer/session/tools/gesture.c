/* Where and how widely a gesture acts, which every tool asks. */
#include "app/viewer/session/tools/tools.h"

double tools_radius(const Tools *tools, const Session *session, Tool tool) {
    static const double shares[TOOL_COUNT] = {
        [TOOL_STIR] = 0.2, [TOOL_POUR] = 0.06, [TOOL_BALL] = 0.08, [TOOL_BOX] = 0.11};
    double radius = shares[tool] * session->scale.length * pow(2, 1.6 * tools->size - 0.8);
    return fmax(radius, (tool == TOOL_POUR ? 1.5 : 2.5) * session->settings.spacing);
}

Vec tools_point(const Tools *tools, const Session *session, const spume_view *view, Tool tool,
                Pixel pixel) {
    double radius = tools_radius(tools, session, tool);
    if (tool == TOOL_STIR)
        return aim_in_liquid(session, &tools->survey, view, pixel, radius / 2);
    return aim_in_tank(session, view, pixel, tool == TOOL_POUR ? 0.5 : 0.25, radius);
}

cJSON *gesture_entry(const Session *session, const spume_view *view, const char *event, Vec point) {
    cJSON *entry = session_entry(session, event);
    double pixel[2];
    journal_add_numbers(entry, "point", point.at, 3);
    if (spume_project(session->sim, view, point.at, pixel))
        journal_add_numbers(entry, "pixel", pixel, 2);
    return entry;
}

bool gesture_is_click(const Gesture *gesture, const spume_view *view) {
    return hypot(gesture->at.x - gesture->start.x, gesture->at.y - gesture->start.y) <
           0.01 * view->height;
}

bool gesture_has_moved(const Gesture *gesture) {
    return gesture->at.x != gesture->acted.x || gesture->at.y != gesture->acted.y;
}
