/* Throwing a ball or a box. */
#include "app/viewer/session/tools/tools.h"

#include "app/viewer/session/tools/room.h"
#include "base/sized.h"

enum { MOST_RISES = 200 };

static const double RELATIVE_DENSITY = 0.6; /* so that it floats */

typedef struct Body {
    bool is_box;
    Vec center, velocity;
    double radius; /* of a ball around it */
} Body;

/* Under the cursor if there is room, and otherwise the lowest place with room above that. */
static bool find_room(const Room *room, const spume_view *view, Pixel pixel, Body *body) {
    const Session *session = room->session;
    static const double depths[] = {0.25, 0.5, 0, 0.75, 1};
    Vec up = quat_rotate(aim_solid_pose(session, SPUME_TANK).rotation, vec(0, 0, 1));
    size_t choices = session->settings.dimensions == 3 ? COUNT_OF(depths) : 1;
    for (int rise = 0; rise < MOST_RISES; rise++)
        for (size_t k = 0; k < choices; k++) {
            Vec under = aim_in_tank(session, view, pixel, depths[k], body->radius);
            body->center = vec_add_scaled(under, up, rise * body->radius / 2);
            if (room_holds(room, body->center, body->radius))
                return true;
        }
    return false;
}

/* Along the drag, and the harder the longer it is. A click tosses it away from the camera. */
static Vec launch_velocity(const Gesture *gesture, const Session *session, const spume_view *view,
                           Vec center) {
    double speed = session->scale.speed;
    if (gesture_is_click(gesture, view)) {
        Vec away = session->settings.dimensions == 2
                       ? session->scale.down
                       : vec_unit(vec_sub(center, vec_from(view->camera.position)));
        return vec_scale(away, speed / 4);
    }
    Vec drag = vec_sub(aim_beside(session, view, gesture->at, center),
                       aim_beside(session, view, gesture->start, center));
    return vec_scale(vec_unit(drag), speed * fmin(2 * vec_length(drag) / session->scale.length, 1));
}

static Text describe(const Body *body, const Session *session, unsigned serial) {
    static const char *const colors[] = {"0.9, 0.33, 0.22", "0.95, 0.72, 0.2", "0.42, 0.68, 0.33",
                                         "0.62, 0.42, 0.72", "0.95, 0.52, 0.2"};
    enum { DIGITS = 17 };
    int dimensions = session->settings.dimensions;
    Vec half = vec_scale(vec(1, 1, 1), body->radius / sqrt(dimensions));
    Text text = {0};
    if (body->is_box)
        text_append(&text, "{box: {min: %s, max: %s}, rotation: %s",
                    session_vector(session, vec_sub(body->center, half), DIGITS).text,
                    session_vector(session, vec_add(body->center, half), DIGITS).text,
                    dimensions == 2 ? "25" : "[20, 25, 30]");
    else
        text_append(&text, "{sphere: {center: %s, radius: %.17g}",
                    session_vector(session, body->center, DIGITS).text, body->radius);
    text_append(&text, ", velocity: %s, frame: world, density: %.17g, color: [%s]}",
                session_vector(session, body->velocity, DIGITS).text,
                RELATIVE_DENSITY * session->settings.density, colors[serial % COUNT_OF(colors)]);
    return text;
}

/* At the limit of solids, the oldest thrown body makes way. */
static spume_status add_solid(Session *session, const char *solid, spume_error *error) {
    size_t solids = session->settings.solids;
    spume_status status = spume_set(session->sim, "solids.+", solid, error);
    if (status == SPUME_ERROR_LIMIT && session->thrown > 0) {
        char oldest[32];
        text_format(oldest, sizeof oldest, "solids.%zu", solids - session->thrown);
        TRY(spume_set(session->sim, oldest, NULL, error));
        session->thrown--;
        solids--;
        status = spume_set(session->sim, "solids.+", solid, error);
    }
    TRY(status);
    session->thrown++;
    session->chosen = (int)solids;
    return SPUME_OK;
}

spume_status throw_body(Tools *tools, const Gesture *gesture, Session *session,
                        const spume_view *view, spume_error *error) {
    /* Up to a tenth smaller, by the golden ratio, so that no two look the same. */
    double variety = 1 - 0.1 * fmod(tools->throws * 0.618033988749895, 1);
    Body body = {.is_box = gesture->tool == TOOL_BOX,
                 .radius = variety * tools_radius(tools, session, gesture->tool)};
    TRY(survey_take(&tools->survey, session, error));
    Room room;
    TRY(room_measure(&room, session, &tools->survey, error));
    bool found = find_room(&room, view, gesture->start, &body);
    room_free(&room);
    if (!found)
        return FAIL(error, SPUME_ERROR_LIMIT, "there is no room here to throw a %s of this size",
                    body.is_box ? "box" : "ball");
    body.velocity = launch_velocity(gesture, session, view, body.center);
    Text solid = describe(&body, session, tools->throws++);
    spume_status status =
        solid.failed ? OUT_OF_MEMORY(error) : add_solid(session, solid.data, error);
    text_free(&solid);
    session_refresh(session);
    TRY(status);
    cJSON *entry = gesture_entry(session, view, "throw", body.center);
    cJSON_AddStringToObject(entry, "shape", body.is_box ? "box" : "ball");
    cJSON_AddNumberToObject(entry, "radius", body.radius);
    journal_add_numbers(entry, "velocity", body.velocity.at, 3);
    session_log(session, entry);
    return SPUME_OK;
}
