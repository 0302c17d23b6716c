/* Prescribed motion. A table is interpolated linearly, and holds its first and last rows. */
#include "scene/scene.h"

static MotionRow table_at(const Motion *motion, double time) {
    const MotionRow *low = motion->rows, *high = low + motion->row_count - 1;
    if (time <= low->time)
        return *low;
    if (time >= high->time)
        return *high;
    while (high - low > 1) {
        const MotionRow *middle = low + (high - low) / 2;
        *(middle->time <= time ? &low : &high) = middle;
    }
    double t = (time - low->time) / (high->time - low->time);
    return (MotionRow){time, vec_add_scaled(low->offset, vec_sub(high->offset, low->offset), t),
                       vec_add_scaled(low->angles, vec_sub(high->angles, low->angles), t)};
}

static Pose turned(Pose pose, Quat turn, Vec pivot) {
    return (Pose){pose_apply((Pose){pivot, turn}, vec_sub(pose.position, pivot)),
                  quat_multiply(turn, pose.rotation)};
}

Pose motion_pose(const Solid *solid, double time) {
    const Motion *motion = &solid->motion;
    Pose pose = solid->shape.pose;
    if (motion->kind == MOTION_SWAY) {
        pose.position =
            vec_add_scaled(pose.position, motion->sway, sin(2 * PI * time / motion->period));
    } else if (motion->kind == MOTION_SPIN) {
        pose = turned(pose, quat_from_turn(vec_scale(motion->spin, time)), motion->pivot);
    } else if (motion->kind == MOTION_TABLE) {
        MotionRow row = table_at(motion, time);
        pose = turned(pose, quat_from_angles(row.angles), motion->pivot);
        pose.position = vec_add(pose.position, row.offset);
    }
    return pose;
}

/* The highest speed at the corners of the solid's bounds, when its pivot has this velocity. */
static double corner_speed(const Solid *solid, Pose pose, Vec pivot, Vec velocity, Vec spin) {
    Vec half = solid->shape.half;
    double top = 0;
    for (int i = 0; i < 8; i++) {
        Vec corner =
            vec(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z);
        Vec arm = vec_sub(pose_apply(pose, corner), pivot);
        top = fmax(top, vec_length(vec_add(velocity, vec_cross(spin, arm))));
    }
    return top;
}

/* The angular velocity that changing angles about x, then y, then z amount to. */
static Vec spin_of(Vec angles, Vec rates) {
    Vec spin = quat_rotate(quat_from_turn(vec(0, angles.y, 0)), vec(rates.x, rates.y, 0));
    return quat_rotate(quat_from_turn(vec(0, 0, angles.z)), vec_add(spin, vec(0, 0, rates.z)));
}

static double table_top_speed(const Solid *solid) {
    const Motion *motion = &solid->motion;
    double top = 0;
    for (size_t i = 1; i < motion->row_count; i++) {
        const MotionRow *from = &motion->rows[i - 1], *to = &motion->rows[i];
        double rate = 1 / (to->time - from->time);
        Vec velocity = vec_scale(vec_sub(to->offset, from->offset), rate);
        Vec spin = spin_of(from->angles, vec_scale(vec_sub(to->angles, from->angles), rate));
        Pose pose = turned(solid->shape.pose, quat_from_angles(from->angles), motion->pivot);
        top = fmax(top, corner_speed(solid, pose, motion->pivot, velocity, spin));
    }
    return top;
}

double motion_top_speed(const Solid *solid) {
    const Motion *motion = &solid->motion;
    switch (motion->kind) {
    case MOTION_SWAY:
        return 2 * PI * vec_length(motion->sway) / motion->period;
    case MOTION_SPIN:
        return corner_speed(solid, solid->shape.pose, motion->pivot, vec(0, 0, 0), motion->spin);
    case MOTION_TABLE:
        return table_top_speed(solid);
    default:
        return 0;
    }
}
