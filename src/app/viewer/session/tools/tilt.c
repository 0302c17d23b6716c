/* Tilting the tank about its centre. */
#include "app/viewer/session/tools/tools.h"

#include "app/viewer/session/orbit.h"

static const double STEEPEST = 30 * RADIANS_PER_DEGREE;
/* A move takes at least as long as this turn does. */
static const double SHORTEST_TURN = 1.5 * RADIANS_PER_DEGREE;

static Vec at_most(Vec turn, double angle) {
    return vec_scale(vec_unit(turn), fmin(vec_length(turn), angle));
}

static Vec turn_of(Quat rotation) {
    Vec axis = vec_scale(vec(rotation.x, rotation.y, rotation.z), copysign(1, rotation.w));
    return vec_scale(vec_unit(axis), 2 * atan2(vec_length(axis), fabs(rotation.w)));
}

/* The side that the cursor moves towards goes down. A click gives the tank back to its own
 * motion, which levels it. */
void tilt_aim(Tilt *tilt, const Gesture *gesture, const Session *session, const spume_view *view) {
    if (gesture->fresh)
        tilt->grabbed = tilt->wanted = turn_of(aim_solid_pose(session, SPUME_TANK).rotation);
    Vec right = orbit_axes(&view->camera, session->settings.dimensions).right;
    Vec away = vec_cross(vec(0, 0, 1), right);
    Vec turn =
        vec_add_scaled(tilt->grabbed, away, (gesture->at.x - gesture->start.x) / view->height);
    if (session->settings.dimensions == 3)
        turn = vec_add_scaled(turn, right, (gesture->at.y - gesture->start.y) / view->height);
    tilt->letting_go = gesture->released && gesture_is_click(gesture, view);
    turn = at_most(turn, STEEPEST);
    tilt->moving |= vec_length(vec_sub(turn, tilt->wanted)) > 1e-9;
    tilt->wanted = turn;
}

spume_status tilt_follow(Tilt *tilt, Session *session, spume_error *error) {
    Tilt asked = *tilt;
    tilt->moving = tilt->letting_go = false;
    if (asked.letting_go)
        return spume_release_solid(session->sim, SPUME_TANK, error);
    if (!asked.moving)
        return SPUME_OK;
    const spume_settings *settings = &session->settings;
    Pose now = aim_solid_pose(session, SPUME_TANK);
    double angle = fmax(vec_length(vec_sub(tilt->wanted, turn_of(now.rotation))), SHORTEST_TURN);
    /* The corners move at a fifth of the flow's speed, which sloshes the liquid and no more. */
    Vec diagonal = vec_sub(vec_from(settings->tank_max), vec_from(settings->tank_min));
    double seconds = angle * vec_length(diagonal) / 2 / (0.2 * session->scale.speed);
    Vec at = now.position;
    Quat turn = quat_from_turn(tilt->wanted);
    spume_pose pose = {{at.x, at.y, at.z}, {turn.x, turn.y, turn.z, turn.w}};
    return spume_move_solid(session->sim, SPUME_TANK, &pose, seconds, error);
}
