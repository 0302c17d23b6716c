#include "bodies/joint.h"

/* The velocity of the centre of mass, and the spin, at a rate of 1. */
typedef struct Mode {
    Vec center, point, axis;
    Vec velocity, spin;
    Vec momentum, angular_momentum; /* at unit density */
} Mode;

static Mode mode_of(Jointed body) {
    const Joint *joint = &body.solid->joint;
    Pose pose = body.state->pose;
    Pose placed = pose_carried(body.solid->shape.pose, pose, (Pose){joint->point, quat_identity()});
    Mode mode = {.center = pose_apply(pose, body.bulk->center),
                 .point = placed.position,
                 .axis = quat_rotate(placed.rotation, joint->axis)};
    if (joint->kind == JOINT_HINGE)
        mode.spin = mode.axis;
    mode.velocity = joint->kind == JOINT_HINGE
                        ? vec_cross(mode.axis, vec_sub(mode.center, mode.point))
                        : mode.axis;
    mode.momentum = vec_scale(mode.velocity, body.bulk->volume);
    mode.angular_momentum = quat_rotate(
        pose.rotation,
        matrix_apply(body.bulk->inertia.rows, quat_rotate(quat_inverse(pose.rotation), mode.spin)));
    return mode;
}

static double momentum_along(const Mode *mode, Vec velocity, Vec spin) {
    return vec_dot(mode->momentum, velocity) + vec_dot(mode->angular_momentum, spin);
}

/* The damper and a quarter of the spring are implicit, which is stable for any step, and takes no
 * energy from the spring. */
static double inertia_of(Jointed body, const Mode *mode) {
    const Joint *joint = &body.solid->joint;
    return body.solid->density * body.burden * momentum_along(mode, mode->velocity, mode->spin) +
           body.dt * (joint->damping + body.dt * joint->stiffness / 4);
}

static BodyState carrier_of(Jointed body) {
    return body.solid->mount == MOUNT_TANK ? *body.tank : (BodyState){.steered = false};
}

/* The one that keeps its momentum along the joint, whatever the carrier has done meanwhile. */
static double rate_of(Jointed body, const Mode *mode) {
    BodyState carrier = carrier_of(body);
    Vec velocity = vec_sub(body_velocity_at(body.state, mode->center),
                           body_velocity_at(&carrier, mode->center));
    return momentum_along(mode, velocity, vec_sub(body.state->spin, carrier.spin)) /
           momentum_along(mode, mode->velocity, mode->spin);
}

/* `carried` is the carrier's part of the centre's velocity. */
static void set_rate(Jointed body, const Mode *mode, Vec carried, double rate) {
    BodyState *state = body.state;
    state->spin = vec_add_scaled(carrier_of(body).spin, mode->spin, rate);
    state->velocity = vec_add(vec_add_scaled(carried, mode->velocity, rate),
                              vec_cross(state->spin, vec_sub(state->pose.position, mode->center)));
}

static void push(Jointed body, const Mode *mode, double impulse) {
    BodyState carrier = carrier_of(body);
    set_rate(body, mode, body_velocity_at(&carrier, mode->center),
             rate_of(body, mode) + impulse / inertia_of(body, mode));
}

void joint_limit_mobility(Jointed body, Mobility *mobility) {
    Mode mode = mode_of(body);
    double inverse = 1 / inertia_of(body, &mode);
    mobility->joint = body.solid->joint.kind;
    mobility->axis = mode.axis;
    if (mobility->joint == JOINT_HINGE)
        mobility->center = mode.point;
    else
        mobility->inverse_mass = inverse;
    for (int row = 0; row < 3; row++)
        mobility->inverse_inertia[row] = vec_scale(mode.spin, mode.spin.at[row] * inverse);
}

void joint_drive(Jointed body) {
    const Joint *joint = &body.solid->joint;
    Mode mode = mode_of(body);
    push(body, &mode,
         body.dt * (joint->drive - joint->stiffness * body.state->travel -
                    joint->damping * rate_of(body, &mode)));
}

void joint_kick(Jointed body, Vec gravity, Load load, double dt) {
    Mode mode = mode_of(body);
    Vec torque = vec_add(load.torque,
                         vec_cross(vec_sub(body.state->pose.position, mode.center), load.force));
    push(body, &mode,
         dt * (vec_dot(load.force, mode.velocity) + vec_dot(torque, mode.spin) +
               body.solid->density * vec_dot(gravity, mode.momentum)));
}

static Pose pose_at(Jointed body, double travel) {
    const Joint *joint = &body.solid->joint;
    Pose rest = {joint->point, quat_identity()}, moved = rest;
    travel = fmin(fmax(travel, joint->limits[0]), joint->limits[1]);
    if (joint->kind == JOINT_HINGE)
        moved.rotation = quat_from_turn(vec_scale(joint->axis, travel));
    else
        moved.position = vec_add_scaled(moved.position, joint->axis, travel);
    return mount_carry(body.scene, body.solid->mount, body.tank->pose,
                       pose_carried(rest, moved, body.solid->shape.pose));
}

/* The carrier's part of its velocity stays as it was, so that the next kick feels the change. */
void joint_move(Jointed body, double dt) {
    const double *limits = body.solid->joint.limits;
    BodyState carrier = carrier_of(body);
    carrier.pose.position = vec_add_scaled(carrier.pose.position, carrier.velocity, -dt);
    Jointed before = body;
    before.tank = &carrier;
    Mode mode = mode_of(body);
    double rate = rate_of(before, &mode);
    Vec carried = body_velocity_at(&carrier, mode.center);
    body.state->travel = fmin(fmax(body.state->travel + rate * dt, limits[0]), limits[1]);
    body.state->pose = pose_at(body, body.state->travel);
    mode = mode_of(body);
    set_rate(body, &mode, carried, rate);
}

/* Of a hinge, by the way that its centre has gone around it, or else by its rotation. */
static double travel_to(Jointed body, Pose pose) {
    const Joint *joint = &body.solid->joint;
    Pose rest = body.solid->shape.pose;
    pose = mount_uncarry(body.scene, body.solid->mount, body.tank->pose, pose);
    if (joint->kind == JOINT_SLIDE)
        return vec_dot(vec_sub(pose.position, rest.position), joint->axis);
    Vec from = vec_cross(joint->axis, vec_sub(rest.position, joint->point));
    Vec to = vec_cross(joint->axis, vec_sub(pose.position, joint->point));
    Quat turn = quat_multiply(pose.rotation, quat_inverse(rest.rotation));
    double angle = vec_length(from) > body.scene->spacing
                       ? atan2(vec_dot(vec_cross(from, to), joint->axis), vec_dot(from, to))
                       : 2 * atan2(vec_dot(vec(turn.x, turn.y, turn.z), joint->axis), turn.w);
    return body.state->travel + remainder(angle - body.state->travel, 2 * PI);
}

Pose joint_nearest(Jointed body, Pose pose) {
    return pose_at(body, travel_to(body, pose));
}

void joint_note_travel(Jointed body) {
    body.state->travel = travel_to(body, body.state->pose);
}
