#include "app/viewer/session/orbit.h"

#include <string.h>

static const double STEEPEST = 88 * RADIANS_PER_DEGREE;

static Vec arm_of(const spume_camera *camera) {
    return vec_sub(vec_from(camera->position), vec_from(camera->target));
}

static void place(spume_camera *camera, Vec target, Vec arm) {
    Vec position = vec_add(target, arm);
    memcpy(camera->position, position.at, sizeof position.at);
    memcpy(camera->target, target.at, sizeof target.at);
}

Axes orbit_axes(const spume_camera *camera, int dimensions) {
    Vec forward = dimensions == 2 ? vec(0, 1, 0) : vec_scale(vec_unit(arm_of(camera)), -1);
    Vec right = vec_cross(forward, vec(0, 0, 1));
    right = vec_length(right) > 1e-9 ? vec_unit(right) : vec(1, 0, 0);
    return (Axes){right, vec_cross(right, forward), forward};
}

double orbit_span(const spume_camera *camera) {
    return 2 * tan(camera->fov / 2 * RADIANS_PER_DEGREE) * vec_length(arm_of(camera));
}

void orbit_turn(spume_camera *camera, double around, double upward) {
    Vec arm = arm_of(camera);
    Vec right = orbit_axes(camera, 3).right;
    double azimuth = atan2(-right.x, right.y) + around;
    double elevation = fmin(fmax(atan2(arm.z, hypot(arm.x, arm.y)) + upward, -STEEPEST), STEEPEST);
    Vec back = vec(cos(azimuth) * cos(elevation), sin(azimuth) * cos(elevation), sin(elevation));
    place(camera, vec_from(camera->target), vec_scale(back, vec_length(arm)));
}

void orbit_pan(spume_camera *camera, int dimensions, double right, double up) {
    Axes axes = orbit_axes(camera, dimensions);
    Vec shift = vec_add_scaled(vec_scale(axes.right, right), axes.up, up);
    place(camera, vec_add_scaled(vec_from(camera->target), shift, orbit_span(camera)),
          arm_of(camera));
}

void orbit_zoom(spume_camera *camera, double factor, double length) {
    double span = orbit_span(camera);
    double wanted = fmin(fmax(span * factor, fmin(length / 50, span)), fmax(length * 20, span));
    place(camera, vec_from(camera->target), vec_scale(arm_of(camera), wanted / span));
}

bool same_point(const double a[3], const double b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

bool same_camera(const spume_camera *a, const spume_camera *b) {
    return a->fov == b->fov && same_point(a->position, b->position) &&
           same_point(a->target, b->target);
}

spume_view view_scaled(const spume_view *view, double factor) {
    spume_view scaled = *view;
    factor = fmin(factor, SPUME_MAX_IMAGE_SIDE / fmax(view->width, view->height));
    scaled.width = (int)fmax(round(view->width * factor), 1);
    scaled.height = (int)fmax(round(view->height * factor), 1);
    return scaled;
}
