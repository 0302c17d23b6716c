#include "bodies/leading.h"

#include "bodies/mass.h"

Vec turn_between(Quat from, Quat to) {
    Quat turn = quat_multiply(to, quat_inverse(from));
    Vec axis = vec_scale(vec(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    return vec_scale(vec_unit(axis), 2 * atan2(vec_length(axis), fabs(turn.w)));
}

Quat turned_by(Quat rotation, Vec turn) {
    Quat q = quat_multiply(quat_from_turn(turn), rotation);
    double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (Quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

static void head_for(BodyState *state, Pose pose, Vec period, double dt) {
    state->velocity =
        vec_scale(offset_within(vec_sub(pose.position, state->pose.position), period), 1 / dt);
    state->spin = vec_scale(turn_between(state->pose.rotation, pose.rotation), 1 / dt);
}

bool led_will_move(Led led, double time) {
    if (led.state->steered)
        return time < led.state->arrival;
    return time < led.state->lag.end || motion_goes_on(&led.solid->motion, time);
}

static Pose own_pose(Led led, double time) {
    const Lag *lag = &led.state->lag;
    Pose pose = motion_pose(led.solid, time);
    if (time >= lag->end)
        return pose;
    double left = (lag->end - time) / (lag->end - lag->start);
    double share = left * left * (3 - 2 * left);
    return (Pose){vec_add_scaled(pose.position, lag->offset, share),
                  turned_by(pose.rotation, vec_scale(lag->turn, share))};
}

Pose led_pose_after(Led led, Pose tank, double time, double dt) {
    const BodyState *state = led.state;
    if (!state->steered)
        return mount_carry(led.scene, led.solid->mount, tank, own_pose(led, time + dt));
    if (state->arrival <= time + dt)
        return state->goal;
    return (Pose){vec_add_scaled(state->pose.position, state->velocity, dt),
                  turned_by(state->pose.rotation, vec_scale(state->spin, dt))};
}

void led_plan(Led led, Pose tank, double time, double dt) {
    BodyState *state = led.state;
    if (state->steered && time >= state->arrival)
        state->pose = state->goal;
    Pose next = state->steered ? state->goal : led_pose_after(led, tank, time, dt);
    if (pose_equals(next, state->pose))
        state->velocity = state->spin = vec(0, 0, 0);
    else
        head_for(state, next, state->steered ? vec(0, 0, 0) : led.scene->period,
                 state->steered ? fmax(state->arrival - time, dt) : dt);
}

/* The blend's steepest slope is 1.5. */
void led_rejoin(Led led, Pose tank, double time, double speed) {
    Pose here = mount_uncarry(led.scene, led.solid->mount, tank, led.state->pose);
    Pose there = motion_pose(led.solid, time);
    Lag *lag = &led.state->lag;
    *lag = (Lag){.offset = vec_sub(here.position, there.position),
                 .turn = turn_between(there.rotation, here.rotation),
                 .start = time};
    lag->offset = offset_within(lag->offset, led.scene->period);
    double path = vec_length(lag->offset) + speed_of_spin(&led.solid->shape, there, lag->turn);
    if (path > 1e-6 * led.scene->spacing)
        lag->end = time + 1.5 * path / speed;
}
