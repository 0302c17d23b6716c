/* Taking hold of a free body, leading it about, and letting it go. */
#include "app/viewer/session/tools/tools.h"

#include "app/viewer/session/orbit.h"

/* Each move is checked for obstacles, so it must be short against the solids' curves. */
static double longest_move(const Session *session) {
    return fmax(3 * session->settings.spacing, session->scale.length / 20);
}

static double top_speed(const Session *session) {
    return session->scale.speed / 3;
}

/* No move takes less, so the body slows as it nears the cursor. */
static double shortest_time(const Session *session) {
    return session->scale.length / 20 / top_speed(session);
}

double grab_longest_slice(const Session *session) {
    return 0.8 * shortest_time(session);
}

/* The body follows on an upright plane, so that dragging down is pushing under. */
static Vec point_under(const Grip *grip, const Session *session, const spume_view *view,
                       Pixel pixel) {
    Vec facing = orbit_axes(&view->camera, session->settings.dimensions).forward;
    if (fabs(facing.z) < 0.8)
        facing.z = 0;
    return aim_on_plane(session, view, pixel, grip->taken_at, facing);
}

static bool take_hold(Grip *grip, const Gesture *gesture, Session *session,
                      const spume_view *view) {
    Vec point;
    int solid = aim_at_body(session, view, gesture->start, &point);
    if (solid < 0)
        return false;
    *grip = (Grip){.holds = true,
                   .solid = solid,
                   .taken_at = point,
                   .offset = vec_sub(aim_solid_pose(session, solid).position, point),
                   .led_at = -INFINITY};
    session->chosen = solid;
    session->changed = true;
    cJSON *entry = gesture_entry(session, view, "grab", point);
    cJSON_AddNumberToObject(entry, "solid", solid);
    session_log(session, entry);
    return true;
}

/* The force changes from step to step by more than a reader could follow. */
static spume_status weigh(Grip *grip, const Session *session, const spume_solid *solid,
                          spume_error *error) {
    Vec force;
    TRY(spume_read_force(session->sim, grip->solid, force.at, NULL, error));
    double memory = 0.3 * session->scale.length / session->scale.speed;
    double share = 1 - exp((grip->led_at - session->state.time) / memory);
    grip->lift += share * (-vec_dot(force, session->scale.down) - grip->lift);
    grip->weight = solid->mass * vec_length(vec_from(session->settings.gravity));
    return SPUME_OK;
}

static void log_body(const Grip *grip, Session *session, const char *event) {
    spume_solid solid;
    spume_get_solid(session->sim, grip->solid, &solid, sizeof solid, NULL);
    cJSON *entry = session_entry(session, event);
    cJSON_AddNumberToObject(entry, "solid", grip->solid);
    journal_add_numbers(entry, "position", solid.pose.position, 3);
    journal_add_numbers(entry, "velocity", solid.velocity, 3);
    cJSON_AddNumberToObject(entry, "lift", grip->lift);
    cJSON_AddNumberToObject(entry, "weight", grip->weight);
    session_log(session, entry);
}

static spume_status lead(Grip *grip, Gesture *gesture, Session *session, const spume_view *view,
                         spume_error *error) {
    if (grip->led_at == session->state.time && !gesture_has_moved(gesture))
        return SPUME_OK;
    spume_solid solid;
    TRY(spume_get_solid(session->sim, grip->solid, &solid, sizeof solid, error));
    TRY(weigh(grip, session, &solid, error));
    grip->led_at = session->state.time;
    gesture->acted = gesture->at;
    Vec goal = vec_add(point_under(grip, session, view, gesture->at), grip->offset);
    Vec move = vec_sub(goal, vec_from(solid.pose.position));
    move = vec_scale(vec_unit(move), fmin(vec_length(move), longest_move(session)));
    move.y *= session->settings.dimensions == 3;
    TRY(spume_limit_move(session->sim, grip->solid, move.at, error));
    for (int axis = 0; axis < 3; axis++)
        solid.pose.position[axis] += move.at[axis];
    double seconds = fmax(vec_length(move) / top_speed(session), shortest_time(session));
    TRY(spume_move_solid(session->sim, grip->solid, &solid.pose, seconds, error));
    log_body(grip, session, "hold");
    return SPUME_OK;
}

spume_status grab_act(Grip *grip, Gesture *gesture, Session *session, const spume_view *view,
                      spume_error *error) {
    if (gesture->fresh && !take_hold(grip, gesture, session, view))
        session_say(session, false, "%s",
                    session->body_count ? "There is no free body under the cursor"
                                        : "This scene has no free body; throw in a ball or a box");
    if (!grip->holds)
        return SPUME_OK;
    spume_error failure = {0};
    if (!gesture->released && lead(grip, gesture, session, view, &failure) == SPUME_OK)
        return SPUME_OK;
    grip->holds = false;
    session->changed = true;
    TRY(spume_release_solid(session->sim, grip->solid, error));
    log_body(grip, session, "release");
    return failure.status ? FAIL(error, failure.status, "%s", failure.message) : SPUME_OK;
}
