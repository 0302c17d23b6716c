/* Geometry in doubles, for the host. */
#ifndef SPUME_BASE_VECTOR_H
#define SPUME_BASE_VECTOR_H

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846
#define RADIANS_PER_DEGREE (PI / 180)

typedef union Vec {
    struct {
        double x, y, z;
    };
    double at[3];
} Vec;

typedef struct Bounds {
    Vec min, max;
} Bounds;

typedef struct Quat {
    double x, y, z, w;
} Quat;

/* Takes a point from a shape's own frame to the scene's. */
typedef struct Pose {
    Vec position;
    Quat rotation;
} Pose;

static inline Vec vec(double x, double y, double z) {
    return (Vec){.at = {x, y, z}};
}

static inline Vec vec_add(Vec a, Vec b) {
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec vec_from(const double numbers[3]) {
    return vec(numbers[0], numbers[1], numbers[2]);
}

static inline bool vec_equals(Vec a, Vec b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline Vec vec_sub(Vec a, Vec b) {
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec vec_scale(Vec a, double s) {
    return vec(a.x * s, a.y * s, a.z * s);
}

/* a + s b */
static inline Vec vec_add_scaled(Vec a, Vec b, double s) {
    return vec_add(a, vec_scale(b, s));
}

static inline double vec_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec vec_cross(Vec a, Vec b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec_length(Vec a) {
    return sqrt(vec_dot(a, a));
}

/* Zero stays zero. */
static inline Vec vec_unit(Vec a) {
    double length = vec_length(a);
    return length > 0 ? vec_scale(a, 1 / length) : a;
}

static inline Quat quat_identity(void) {
    return (Quat){0, 0, 0, 1};
}

static inline Quat quat_inverse(Quat q) {
    return (Quat){-q.x, -q.y, -q.z, q.w};
}

/* b, then a. */
static inline Quat quat_multiply(Quat a, Quat b) {
    Vec u = vec(a.x, a.y, a.z);
    Vec v = vec(b.x, b.y, b.z);
    Vec axis = vec_add_scaled(vec_add_scaled(vec_cross(u, v), v, a.w), u, b.w);
    return (Quat){axis.x, axis.y, axis.z, a.w * b.w - vec_dot(u, v)};
}

/* A right-handed turn about `turn`, by its length in radians. */
static inline Quat quat_from_turn(Vec turn) {
    double half = vec_length(turn) / 2;
    Vec axis = vec_scale(vec_unit(turn), sin(half));
    return (Quat){axis.x, axis.y, axis.z, cos(half)};
}

static inline Vec quat_rotate(Quat q, Vec v) {
    Vec u = vec(q.x, q.y, q.z);
    Vec t = vec_scale(vec_cross(u, v), 2);
    return vec_add(vec_add_scaled(v, t, q.w), vec_cross(u, t));
}

static inline Vec pose_apply(Pose pose, Vec local) {
    return vec_add(pose.position, quat_rotate(pose.rotation, local));
}

static inline Vec pose_undo(Pose pose, Vec point) {
    return quat_rotate(quat_inverse(pose.rotation), vec_sub(point, pose.position));
}

/* 2D has no y. */
static inline bool axis_used(int dimensions, int axis) {
    return dimensions == 3 || axis != 1;
}

#endif
