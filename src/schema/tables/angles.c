/* A step of over half a turn is a wrap in a log, but is meant as written in keyframes such as 0,
 * 270. The rows around it tell which. */
#include "schema/tables/angles.h"

#include <stdlib.h>
#include <string.h>

#define TURN (2 * PI)
#define SMALL_STEP (45 * RADIANS_PER_DEGREE)
#define ROUNDING 0.01     /* rad: a log may have 6.29 for a turn */
#define SUDDEN (5 * TURN) /* rad/s: nothing starts and stops within one row at this speed */

enum { ROWS_AROUND = 2 };

typedef struct Log {
    const MotionRow *rows;
    size_t count;
    int axis;
} Log;

/* From the row before `i`. */
static double step_to(const Log *log, size_t i) {
    return log->rows[i].angles.at[log->axis] - log->rows[i - 1].angles.at[log->axis];
}

static double time_to(const Log *log, size_t i) {
    return log->rows[i].time - log->rows[i - 1].time;
}

static bool is_leap(const Log *log, size_t i) {
    return fabs(step_to(log, i)) > PI + ROUNDING;
}

static bool is_within_a_turn(const Log *log) {
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < log->count; i++) {
        least = fmin(least, log->rows[i].angles.at[log->axis]);
        most = fmax(most, log->rows[i].angles.at[log->axis]);
    }
    return most - least <= TURN + ROUNDING;
}

/* The short way round must go on as a step nearby does, or the long way be absurd. */
static bool is_wrap(const Log *log, size_t i) {
    double time = time_to(log, i), short_step = remainder(step_to(log, i), TURN);
    double long_way = step_to(log, i) / time, short_way = short_step / time;
    bool is_absurd = fabs(long_way) > SUDDEN && fabs(short_step) < SMALL_STEP;
    bool is_full_turn = fabs(short_step) < 1e-5; /* rad */
    for (size_t k = i > ROWS_AROUND ? i - ROWS_AROUND : 1; k <= i + ROWS_AROUND; k++) {
        if (k == i || k >= log->count)
            continue;
        double nearby = remainder(step_to(log, k), TURN) / time_to(log, k);
        if (is_absurd && time_to(log, k) < 2 * time && fabs(nearby) < fabs(long_way) / 4)
            return true;
        if (!is_leap(log, k) && !is_full_turn && fabs(short_way) <= 3 * fabs(nearby) &&
            fabs(short_way - nearby) < fabs(long_way - nearby) / 4)
            return true;
    }
    return false;
}

/* 350 and then 10 may be a wrap; 0 and then 350 is how one writes most of a turn. */
static bool is_doubtful(const Log *log, size_t i) {
    double short_step = fabs(remainder(step_to(log, i), TURN));
    for (size_t k = i - 1; k <= i; k++)
        if (fabs(remainder(log->rows[k].angles.at[log->axis], TURN)) < ROUNDING)
            return false;
    return short_step > ROUNDING && short_step < SMALL_STEP;
}

/* Returns the first doubtful row, or 0. */
static size_t unwrap_axis(Log log, MotionRow *rows) {
    if (!is_within_a_turn(&log))
        return 0;
    size_t doubtful = 0;
    double added = 0;
    for (size_t i = 1; i < log.count; i++) {
        if (is_leap(&log, i) && is_wrap(&log, i))
            added -= copysign(TURN, step_to(&log, i));
        else if (is_leap(&log, i) && !doubtful && is_doubtful(&log, i))
            doubtful = i;
        rows[i].angles.at[log.axis] += added;
    }
    return doubtful;
}

static double distance_between(Vec a, Vec b) {
    return vec_length(
        vec(remainder(a.x - b.x, TURN), remainder(a.y - b.y, TURN), remainder(a.z - b.z, TURN)));
}

/* The other three angles that give the same rotation. */
static Vec twin_of(Vec angles) {
    return vec(angles.x + PI, PI - angles.y, angles.z + PI);
}

static Vec nearest_to(Vec near, Vec angles) {
    for (int axis = 0; axis < 3; axis++)
        near.at[axis] += remainder(angles.at[axis] - near.at[axis], TURN);
    return near;
}

/* Angles that come from a rotation keep ry within a quarter turn. Where it would pass that, rx and
 * rz leap by half a turn each. Such a table is a log, so from there on each step takes the short
 * way. */
static void pass_poles(Motion *motion) {
    bool has_passed = false;
    for (MotionRow *row = motion->rows + 1; row < motion->rows + motion->row_count; row++) {
        Vec before = row[-1].angles, twin = twin_of(row->angles);
        bool is_twin = distance_between(twin, before) < SMALL_STEP &&
                       distance_between(row->angles, before) > PI;
        has_passed |= is_twin;
        if (has_passed)
            row->angles = nearest_to(before, is_twin ? twin : row->angles);
    }
}

bool angles_unwrap(Motion *motion, size_t *doubtful) {
    size_t bytes = motion->row_count * sizeof(MotionRow);
    MotionRow *written = malloc(bytes);
    if (!written)
        return false;
    memcpy(written, motion->rows, bytes);
    *doubtful = 0;
    for (int axis = 0; axis < 3; axis++) {
        size_t row = unwrap_axis((Log){written, motion->row_count, axis}, motion->rows);
        *doubtful = *doubtful ? *doubtful : row;
    }
    free(written);
    pass_poles(motion);
    return true;
}
