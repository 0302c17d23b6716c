/* Prescribed motion. A table follows a spline, and holds its first and last rows. */
#include "scene/scene.h"

#include "scene/spline.h"

#include <stdlib.h>

enum { CHANNELS = 6 }; /* of a table: the offset's components, then the angles */

static Knot knot_of(const MotionRow *row, int channel) {
    int axis = channel % 3;
    return channel < 3 ? (Knot){row->time, row->offset.at[axis], row->velocity.at[axis]}
                       : (Knot){row->time, row->angles.at[axis], row->angle_rates.at[axis]};
}

static void set_knot(MotionRow *row, int channel, Knot knot) {
    (channel < 3 ? &row->offset : &row->angles)->at[channel % 3] = knot.value;
    (channel < 3 ? &row->velocity : &row->angle_rates)->at[channel % 3] = knot.slope;
}

bool motion_smooth(Motion *motion) {
    Knot *knots = malloc(motion->row_count * sizeof *knots);
    bool fitted = knots != NULL;
    for (int channel = 0; fitted && channel < CHANNELS; channel++) {
        for (size_t i = 0; i < motion->row_count; i++)
            knots[i] = knot_of(&motion->rows[i], channel);
        fitted = spline_fit(knots, motion->row_count);
        for (size_t i = 0; i < motion->row_count; i++)
            set_knot(&motion->rows[i], channel, knots[i]);
    }
    free(knots);
    return fitted;
}

/* Between a row and the next. */
static MotionRow row_after(const MotionRow *from, double time) {
    MotionRow row = {.time = time};
    for (int channel = 0; channel < CHANNELS; channel++)
        set_knot(&row, channel,
                 spline_between(knot_of(from, channel), knot_of(from + 1, channel), time));
    return row;
}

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
    return row_after(low, time);
}

static Pose turned(Pose pose, Quat turn, Vec pivot) {
    return (Pose){pose_apply((Pose){pivot, turn}, vec_sub(pose.position, pivot)),
                  quat_multiply(turn, pose.rotation)};
}

Pose motion_apply(const Motion *motion, Pose pose, double time) {
    if (motion->kind == MOTION_SWAY) {
        pose.position =
            vec_add_scaled(pose.position, motion->sway, sin(2 * PI * time / motion->period));
    } else if (motion->kind == MOTION_SPIN) {
        pose = turned(pose, quat_from_turn(vec_scale(motion->spin, time)), motion->pivot);
    } else if (motion->kind == MOTION_TABLE) {
        MotionRow row = table_at(motion, time);
        pose = turned(pose, quat_from_angles(row.angles), motion->pivot);
        pose.position = vec_add(pose.position, row.offset);
    } else if (motion->kind == MOTION_WAVE) {
        pose.position.x += wave_offset(&motion->wave, time);
    }
    return pose;
}

bool motion_goes_on(const Motion *motion, double time) {
    if (motion->kind == MOTION_TABLE)
        return time < motion->rows[motion->row_count - 1].time;
    return motion->kind != MOTION_NONE;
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

/* A cubic's speed peaks within 3% of the highest of these samples. */
static double table_top_speed(const Solid *solid) {
    enum { STEPS = 6 };
    const Motion *motion = &solid->motion;
    double top = 0;
    for (const MotionRow *from = motion->rows; from + 1 < motion->rows + motion->row_count; from++)
        for (int k = 0; k <= STEPS; k++) {
            MotionRow row = row_after(from, from->time + (from[1].time - from->time) * k / STEPS);
            Pose pose = turned(solid->shape.pose, quat_from_angles(row.angles), motion->pivot);
            top = fmax(top, corner_speed(solid, pose, motion->pivot, row.velocity,
                                         spin_of(row.angles, row.angle_rates)));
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
    case MOTION_WAVE:
        return wave_top_speed(&motion->wave);
    default:
        return 0;
    }
}

static bool is_same_wave(const Wave *a, const Wave *b) {
    return a->height == b->height && a->period == b->period && a->ramp == b->ramp &&
           a->seed == b->seed && wave_top_speed(a) == wave_top_speed(b);
}

bool motion_is_same(const Motion *a, const Motion *b) {
    return a->kind == b->kind && a->period == b->period && a->source == b->source &&
           vec_equals(a->sway, b->sway) && vec_equals(a->spin, b->spin) &&
           vec_equals(a->pivot, b->pivot) && is_same_wave(&a->wave, &b->wave);
}

Pose mount_carry(const Scene *scene, Mount mount, Pose tank, Pose pose) {
    return mount == MOUNT_TANK ? pose_carried(scene->tank_home, tank, pose) : pose;
}

Pose mount_uncarry(const Scene *scene, Mount mount, Pose tank, Pose pose) {
    return mount == MOUNT_TANK ? pose_carried(tank, scene->tank_home, pose) : pose;
}

Pose mount_start(const Scene *scene, Mount mount, Pose pose) {
    return mount_carry(scene, mount, motion_pose(&scene->tank, 0), pose);
}
