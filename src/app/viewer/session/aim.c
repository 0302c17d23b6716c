#include "app/viewer/session/aim.h"

#include "app/viewer/session/orbit.h"
#include "base/system.h"

#include <stdlib.h>

typedef struct Ray {
    Vec origin, direction;
} Ray;

static Vec vertex_at(const float *vertices, size_t index) {
    return vec(vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]);
}

spume_status survey_take(Survey *survey, const Session *session, spume_error *error) {
    double start = system_seconds();
    size_t count = session->state.particles;
    float *positions = realloc(survey->positions, (3 * count + 1) * sizeof(float));
    if (!positions)
        return OUT_OF_MEMORY(error);
    *survey = (Survey){.positions = positions};
    TRY(spume_read(session->sim, SPUME_FIELD_POSITION, positions, count, error));
    survey->count = count;
    survey->stale_at = start + 10 * (system_seconds() - start);
    return SPUME_OK;
}

Pose aim_solid_pose(const Session *session, int index) {
    spume_solid solid = {0};
    spume_get_solid(session->sim, index, &solid, sizeof solid, NULL);
    const double *q = solid.pose.rotation;
    return (Pose){vec_from(solid.pose.position), {q[0], q[1], q[2], q[3]}};
}

/* ---- Under the cursor ----------------------------------------------------------------------- */

static Ray ray_through(const Session *session, const spume_view *view, Pixel pixel) {
    Ray ray;
    spume_pixel_ray(session->sim, view, pixel.x, pixel.y, ray.origin.at, ray.direction.at);
    return ray;
}

/* Half the tank's sides, less the margin. In 2D that leaves only y = 0. */
static Vec inner_half(const Session *session, double margin) {
    Vec half;
    for (int axis = 0; axis < 3; axis++) {
        double side = session->settings.tank_max[axis] - session->settings.tank_min[axis];
        half.at[axis] = fmax(side / 2 - margin, 0);
    }
    half.y *= session->settings.dimensions == 3;
    return half;
}

static Vec clamp_to_box(Vec point, Vec half) {
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = fmin(fmax(point.at[axis], -half.at[axis]), half.at[axis]);
    return point;
}

Vec aim_in_tank(const Session *session, const spume_view *view, Pixel pixel, double depth,
                double margin) {
    Pose tank = aim_solid_pose(session, SPUME_TANK);
    Ray ray = ray_through(session, view, pixel);
    Vec from = pose_undo(tank, ray.origin);
    Vec along = quat_rotate(quat_inverse(tank.rotation), ray.direction);
    Vec half = inner_half(session, margin);
    double enter = 0;
    double leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(along.at[axis]) < 1e-9)
            continue;
        double middle = -from.at[axis] / along.at[axis];
        double reach = half.at[axis] / fabs(along.at[axis]);
        enter = fmax(enter, middle - reach);
        leave = fmin(leave, middle + reach);
    }
    Vec point = vec_add_scaled(from, along, enter + depth * (leave - enter));
    /* Projecting onto the ray and the box in turns ends where they are nearest. */
    for (int round = 0; enter > leave && round < 32; round++)
        point =
            vec_add_scaled(from, along, vec_dot(vec_sub(clamp_to_box(point, half), from), along));
    return pose_apply(tank, clamp_to_box(point, half));
}

Vec aim_in_liquid(const Session *session, const Survey *survey, const spume_view *view, Pixel pixel,
                  double sink) {
    Ray ray = ray_through(session, view, pixel);
    double spacing = session->settings.spacing;
    double first = INFINITY;
    double last = 0;
    for (size_t i = 0; session->settings.dimensions == 3 && i < survey->count; i++) {
        Vec offset = vec_sub(vertex_at(survey->positions, i), ray.origin);
        double distance = vec_dot(offset, ray.direction);
        if (distance > 0 && vec_dot(offset, offset) - distance * distance < spacing * spacing) {
            first = fmin(first, distance);
            last = fmax(last, distance);
        }
    }
    return first <= last ? vec_add_scaled(ray.origin, ray.direction, fmin(first + sink, last))
                         : aim_in_tank(session, view, pixel, 0.5, 0);
}

Vec aim_beside(const Session *session, const spume_view *view, Pixel pixel, Vec anchor) {
    Ray ray = ray_through(session, view, pixel);
    Vec forward = orbit_axes(&view->camera, session->settings.dimensions).forward;
    double distance =
        vec_dot(vec_sub(anchor, ray.origin), forward) / vec_dot(ray.direction, forward);
    return vec_add_scaled(ray.origin, ray.direction, distance);
}

/* ---- Room for a body ------------------------------------------------------------------------ */

/* From the origin: to the face if that is in front of it, and otherwise to the nearest edge. */
static double triangle_distance(const Vec corner[3]) {
    Vec normal = vec_cross(vec_sub(corner[1], corner[0]), vec_sub(corner[2], corner[0]));
    bool faces = true;
    double nearest = INFINITY;
    for (int k = 0; k < 3; k++) {
        Vec edge = vec_sub(corner[(k + 1) % 3], corner[k]);
        double along = fmin(fmax(-vec_dot(corner[k], edge) / vec_dot(edge, edge), 0), 1);
        nearest = fmin(nearest, vec_length(vec_add_scaled(corner[k], edge, along)));
        faces = faces && vec_dot(vec_cross(corner[k], edge), normal) > 0;
    }
    return faces ? fabs(vec_dot(corner[0], vec_unit(normal))) : nearest;
}

/* From the origin (Van Oosterom and Strackee 1983). */
static double solid_angle(Vec a, Vec b, Vec c) {
    a = vec_unit(a), b = vec_unit(b), c = vec_unit(c);
    return 2 *
           atan2(vec_dot(a, vec_cross(b, c)), 1 + vec_dot(a, b) + vec_dot(b, c) + vec_dot(c, a));
}

static bool touches_solid(const Session *session, int index, Vec center, double radius) {
    spume_solid solid = {0};
    spume_get_solid(session->sim, index, &solid, sizeof solid, NULL);
    Vec local = pose_undo(aim_solid_pose(session, index), center);
    double surrounded = 0; /* 4 pi inside and 0 outside; in 2D, the faces cover the inside */
    for (size_t i = 0; i < solid.triangle_count; i++) {
        Vec corner[3];
        for (int k = 0; k < 3; k++)
            corner[k] = vec_sub(vertex_at(solid.vertices, solid.triangles[3 * i + k]), local);
        if (triangle_distance(corner) < radius)
            return true;
        surrounded += solid_angle(corner[0], corner[1], corner[2]);
    }
    return fabs(surrounded) > 2 * PI;
}

bool aim_has_room(const Session *session, const Survey *survey, Vec center, double radius) {
    Vec local = pose_undo(aim_solid_pose(session, SPUME_TANK), center);
    Vec half = inner_half(session, radius);
    if (half.x * half.z * (session->settings.dimensions == 3 ? half.y : 1) == 0 ||
        vec_length(vec_sub(local, clamp_to_box(local, half))) > 1e-6 * radius)
        return false;
    double reach = radius + session->settings.spacing / 2;
    for (size_t i = 0; i < survey->count; i++) {
        Vec offset = vec_sub(vertex_at(survey->positions, i), center);
        if (vec_dot(offset, offset) < reach * reach)
            return false;
    }
    for (size_t i = 0; i < session->settings.solids; i++)
        if (touches_solid(session, (int)i, center, radius))
            return false;
    return true;
}
