#include "app/viewer/session/tools/aim.h"

#include "app/viewer/session/orbit.h"
#include "base/system.h"

#include <stdlib.h>

typedef struct Ray {
    Vec origin, direction;
} Ray;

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

Vec aim_on_plane(const Session *session, const spume_view *view, Pixel pixel, Vec anchor,
                 Vec normal) {
    Ray ray = ray_through(session, view, pixel);
    double approach = vec_dot(ray.direction, normal);
    if (approach < 1e-6)
        return anchor;
    return vec_add_scaled(ray.origin, ray.direction,
                          vec_dot(vec_sub(anchor, ray.origin), normal) / approach);
}

Vec aim_beside(const Session *session, const spume_view *view, Pixel pixel, Vec anchor) {
    return aim_on_plane(session, view, pixel, anchor,
                        orbit_axes(&view->camera, session->settings.dimensions).forward);
}

/* Along the ray's line, or infinity (Moller and Trumbore 1997). */
static double distance_to_triangle(Ray ray, Vec a, Vec b, Vec c) {
    Vec first = vec_sub(b, a), second = vec_sub(c, a), offset = vec_sub(ray.origin, a);
    Vec across = vec_cross(ray.direction, second), turned = vec_cross(offset, first);
    double area = vec_dot(first, across);
    double u = vec_dot(offset, across) / area, v = vec_dot(ray.direction, turned) / area;
    return u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9 ? vec_dot(second, turned) / area
                                                         : INFINITY;
}

int aim_at_body(const Session *session, const spume_view *view, Pixel pixel, Vec *point) {
    Ray ray = ray_through(session, view, pixel);
    double nearest = INFINITY;
    int found = -1;
    for (size_t k = 0; k < session->body_count; k++) {
        int index = session->bodies[k].index;
        spume_solid solid = {0};
        spume_get_solid(session->sim, index, &solid, sizeof solid, NULL);
        Pose pose = aim_solid_pose(session, index);
        Ray local = {pose_undo(pose, ray.origin),
                     quat_rotate(quat_inverse(pose.rotation), ray.direction)};
        for (size_t i = 0; i < solid.triangle_count; i++) {
            const uint32_t *corners = &solid.triangles[3 * i];
            double distance = distance_to_triangle(local, vertex_at(solid.vertices, corners[0]),
                                                   vertex_at(solid.vertices, corners[1]),
                                                   vertex_at(solid.vertices, corners[2]));
            if (distance < nearest && (distance > 0 || session->settings.dimensions == 2)) {
                nearest = distance;
                found = index;
            }
        }
    }
    *point = vec_add_scaled(ray.origin, ray.direction, nearest);
    return found;
}

bool aim_fits_in_tank(const Session *session, Vec center, double radius) {
    Vec local = pose_undo(aim_solid_pose(session, SPUME_TANK), center);
    Vec half = inner_half(session, radius);
    return half.x * half.z * (session->settings.dimensions == 3 ? half.y : 1) > 0 &&
           vec_length(vec_sub(local, clamp_to_box(local, half))) <= 1e-6 * radius;
}
