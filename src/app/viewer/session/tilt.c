/* Tilting the tank about its centre, with the solids that stand in it. */
#include "app/viewer/session/tools.h"

#include "app/viewer/session/orbit.h"

#include <stdlib.h>

static const double STEEPEST = 30 * RADIANS_PER_DEGREE;
/* A solid moves along a chord, which stays near its arc over this much. */
static const double LONGEST_LEG = 6 * RADIANS_PER_DEGREE;

static Vec at_most(Vec turn, double angle) {
    return vec_scale(vec_unit(turn), fmin(vec_length(turn), angle));
}

/* The side that the cursor moves towards goes down. A click levels the tank. */
void tilt_aim(Tilt *tilt, const Gesture *gesture, const Session *session, const spume_view *view) {
    if (gesture->fresh)
        tilt->grabbed = tilt->wanted;
    Vec right = orbit_axes(&view->camera, session->settings.dimensions).right;
    Vec away = vec_cross(vec(0, 0, 1), right);
    Vec turn =
        vec_add_scaled(tilt->grabbed, away, (gesture->at.x - gesture->start.x) / view->height);
    if (session->settings.dimensions == 3)
        turn = vec_add_scaled(turn, right, (gesture->at.y - gesture->start.y) / view->height);
    if (gesture->released && gesture_is_click(gesture, view))
        turn = vec(0, 0, 0);
    turn = at_most(turn, STEEPEST);
    tilt->moving |= vec_length(vec_sub(turn, tilt->wanted)) > 1e-9;
    tilt->wanted = turn;
}

static spume_status find_carried(Tilt *tilt, const Session *session, spume_error *error) {
    const spume_settings *settings = &session->settings;
    tilt->carried = calloc(settings->solids + 1, sizeof *tilt->carried);
    if (!tilt->carried)
        return OUT_OF_MEMORY(error);
    Vec center = aim_solid_pose(session, SPUME_TANK).position;
    tilt->carried[tilt->count++] = (Carried){SPUME_TANK, {center, quat_identity()}};
    for (int index = 0; (size_t)index < settings->solids; index++) {
        spume_solid solid;
        TRY(spume_get_solid(session->sim, index, &solid, sizeof solid, error));
        if (!solid.free &&
            vec_length(vec_from(solid.velocity)) + vec_length(vec_from(solid.spin)) == 0)
            tilt->carried[tilt->count++] = (Carried){index, aim_solid_pose(session, index)};
    }
    return SPUME_OK;
}

static Vec turn_of(Quat rotation) {
    Vec axis = vec_scale(vec(rotation.x, rotation.y, rotation.z), copysign(1, rotation.w));
    return vec_scale(vec_unit(axis), 2 * atan2(vec_length(axis), fabs(rotation.w)));
}

static spume_status carry(const Session *session, const Carried *carried, Vec center, Quat rotation,
                          double seconds, spume_error *error) {
    Vec at = pose_apply((Pose){center, rotation}, vec_sub(carried->rest.position, center));
    Quat turned = quat_multiply(rotation, carried->rest.rotation);
    spume_pose pose = {{at.x, at.y, at.z}, {turned.x, turned.y, turned.z, turned.w}};
    return spume_move_solid(session->sim, carried->index, &pose, seconds, error);
}

spume_status tilt_follow(Tilt *tilt, Session *session, spume_error *error) {
    if (!tilt->moving)
        return SPUME_OK;
    if (!tilt->carried)
        TRY(find_carried(tilt, session, error));
    const spume_settings *settings = &session->settings;
    Vec now = turn_of(aim_solid_pose(session, SPUME_TANK).rotation);
    Vec left = vec_sub(tilt->wanted, now);
    Vec leg = at_most(left, LONGEST_LEG);
    /* The corners move at a fifth of the flow's speed, which sloshes the liquid and no more. */
    Vec diagonal = vec_sub(vec_from(settings->tank_max), vec_from(settings->tank_min));
    double seconds = fmax(vec_length(leg), LONGEST_LEG / 4) * vec_length(diagonal) / 2 /
                     (0.2 * session->scale.speed);
    Quat rotation = quat_from_turn(vec_add(now, leg));
    for (size_t k = 0; k < tilt->count; k++)
        TRY(carry(session, &tilt->carried[k], tilt->carried[0].rest.position, rotation, seconds,
                  error));
    tilt->moving = vec_length(left) > LONGEST_LEG;
    return SPUME_OK;
}
