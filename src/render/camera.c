#include "render/camera.h"

#define FRAMING_FOV 30.0
#define FRAMING_FILL 0.93 /* of the picture, along its tighter side */

enum { MOTION_SAMPLES = 64, FRAMING_ROUNDS = 8 };

/* A time by which the motion has been everywhere that it goes. */
static double motion_span(const Motion *motion) {
    switch (motion->kind) {
    case MOTION_SWAY:
        return motion->period;
    case MOTION_SPIN:
        return vec_length(motion->spin) > 0 ? 2 * PI / vec_length(motion->spin) : 0;
    case MOTION_TABLE:
        return motion->row_count ? motion->rows[motion->row_count - 1].time : 0;
    default:
        return 0;
    }
}

Bounds camera_subject(const Scene *scene) {
    const Solid *tank = &scene->tank;
    Bounds swept = shape_bounds(&tank->shape, scene->dimensions, tank->shape.pose);
    double span = motion_span(&tank->motion);
    for (int i = 0; span > 0 && i <= MOTION_SAMPLES; i++) {
        Pose pose = motion_pose(tank, span * i / MOTION_SAMPLES);
        Bounds now = shape_bounds(&tank->shape, scene->dimensions, pose);
        for (int axis = 0; axis < 3; axis++) {
            swept.min.at[axis] = fmin(swept.min.at[axis], now.min.at[axis]);
            swept.max.at[axis] = fmax(swept.max.at[axis], now.max.at[axis]);
        }
    }
    return swept;
}

Viewpoint camera_look(Vec eye, Vec back) {
    Viewpoint look = {.eye = eye, .back = vec_unit(back)};
    Vec right = vec_cross(vec(0, 0, 1), look.back);
    look.right = vec_length(right) > 1e-9 ? vec_unit(right) : vec(1, 0, 0);
    look.up = vec_cross(look.back, look.right);
    return look;
}

static spume_camera camera_at(Vec target, Vec back, double distance) {
    Vec eye = vec_add_scaled(target, back, distance);
    return (spume_camera){{eye.x, eye.y, eye.z}, {target.x, target.y, target.z}, FRAMING_FOV};
}

/* From a target, along `look`'s axes. */
static Vec corner_offset(Bounds bounds, int corner, Vec target, const Viewpoint *look) {
    Vec point;
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = (corner >> axis & 1 ? bounds.max : bounds.min).at[axis];
    Vec offset = vec_sub(point, target);
    return vec(vec_dot(offset, look->right), vec_dot(offset, look->up),
               vec_dot(offset, look->back));
}

/* How far from a target the eye must be for every corner to fit. */
static double fitting_distance(Bounds bounds, Vec target, const Viewpoint *look, double aspect) {
    double slope = FRAMING_FILL * tan(FRAMING_FOV / 2 * RADIANS_PER_DEGREE);
    double distance = 0;
    for (int corner = 0; corner < 8; corner++) {
        Vec at = corner_offset(bounds, corner, target, look);
        distance = fmax(distance, at.z + fmax(fabs(at.x) / aspect, fabs(at.y)) / slope);
    }
    return distance;
}

static Vec turn_about_z(Vec v, double angle) {
    return quat_rotate(quat_from_turn(vec(0, 0, angle)), v);
}

/* Far enough for the bounds to fit from every side. */
static spume_camera frame_orbit(Bounds bounds, Vec back, double aspect) {
    Vec target = bounds_middle(bounds);
    double distance = 0;
    for (int i = 0; i < MOTION_SAMPLES; i++) {
        Viewpoint look = camera_look(target, turn_about_z(back, 2 * PI * i / MOTION_SAMPLES));
        distance = fmax(distance, fitting_distance(bounds, target, &look, aspect));
    }
    return camera_at(target, vec_unit(back), distance);
}

/* Backs away until every corner fits, and then centres what it sees, in turns. */
static spume_camera frame_bounds(Bounds bounds, Vec back, double aspect) {
    Vec target = bounds_middle(bounds);
    Viewpoint look = camera_look(target, back);
    for (int round = 0;; round++) {
        double distance = fitting_distance(bounds, target, &look, aspect);
        if (round == FRAMING_ROUNDS)
            return camera_at(target, look.back, distance);

        double low[2] = {INFINITY, INFINITY};
        double high[2] = {-INFINITY, -INFINITY};
        for (int corner = 0; corner < 8; corner++) {
            Vec at = corner_offset(bounds, corner, target, &look);
            for (int axis = 0; axis < 2; axis++) {
                double seen = at.at[axis] * distance / (distance - at.z);
                low[axis] = fmin(low[axis], seen);
                high[axis] = fmax(high[axis], seen);
            }
        }
        target = vec_add_scaled(target, look.right, (low[0] + high[0]) / 2);
        target = vec_add_scaled(target, look.up, (low[1] + high[1]) / 2);
    }
}

static double channel_now(const Stage *stage, int channel, double otherwise) {
    const CameraMotion *motion = &stage->scene->camera_motion;
    const Knot *knots = motion->knots[channel];
    return knots ? spline_value(knots, motion->row_count, stage->time) : otherwise;
}

static spume_camera move_camera(const Stage *stage, spume_camera still) {
    const Scene *scene = stage->scene;
    const CameraMotion *motion = &scene->camera_motion;
    Vec target, arm, still_arm;
    for (int axis = 0; axis < 3; axis++) {
        target.at[axis] = channel_now(stage, CHANNEL_TARGET + axis, still.target[axis]);
        arm.at[axis] =
            channel_now(stage, CHANNEL_POSITION + axis, still.position[axis]) - target.at[axis];
        still_arm.at[axis] = still.position[axis] - still.target[axis];
    }
    if (scene->dimensions == 2 || vec_length(arm) == 0)
        arm = still_arm;
    if (motion->follows) {
        size_t body = (size_t)motion->followed + 1;
        Vec start = solid_start(scene, scene_body(scene, body)).position;
        target = vec_add(target, vec_sub(stage->poses[body].position, start));
    }
    spume_camera moved = camera_at(target, turn_about_z(arm, motion->orbit * stage->time), 1);
    double fov = channel_now(stage, CHANNEL_FOV, still.fov * RADIANS_PER_DEGREE);
    moved.fov = fmin(fmax(fov / RADIANS_PER_DEGREE, 1), 170);
    return moved;
}

static bool camera_moves(const Scene *scene, const spume_camera *camera) {
    const CameraMotion *motion = &scene->camera_motion;
    bool is_own = camera->fov == scene->camera.fov;
    for (int axis = 0; camera->fov != 0 && axis < 3; axis++)
        is_own = is_own && camera->position[axis] == scene->camera.position[axis] &&
                 camera->target[axis] == scene->camera.target[axis];
    return is_own && (motion->orbit != 0 || motion->follows || motion->row_count > 0);
}

spume_camera camera_resolve(const Stage *stage, const spume_view *view) {
    const Scene *scene = stage->scene;
    bool moves = camera_moves(scene, &view->camera);
    spume_camera camera = view->camera;
    Vec back = scene->dimensions == 2 ? vec(0, -1, 0) : vec(0.40, -0.82, 0.41);
    if (camera.fov == 0)
        camera = (moves ? frame_orbit : frame_bounds)(camera_subject(scene), back,
                                                      fmax(view->width, 1) / fmax(view->height, 1));
    return moves ? move_camera(stage, camera) : camera;
}

Viewpoint camera_viewpoint(const Stage *stage, const spume_view *view) {
    const Scene *scene = stage->scene;
    spume_camera camera = camera_resolve(stage, view);
    Vec eye = vec(camera.position[0], camera.position[1], camera.position[2]);
    Vec target = vec(camera.target[0], camera.target[1], camera.target[2]);
    Vec back = vec_sub(eye, target);
    double slope = tan(camera.fov / 2 * RADIANS_PER_DEGREE);

    Viewpoint viewpoint = camera_look(eye, back);
    viewpoint.half_height = slope;
    if (scene->dimensions == 2) {
        double clear = vec_length(scene->tank.shape.half) + 16 * scene->spacing;
        viewpoint = camera_look(vec(target.x, -clear, target.z), vec(0, -1, 0));
        viewpoint.parallel = true;
        viewpoint.half_height = slope * vec_length(back);
    }
    viewpoint.half_width = viewpoint.half_height * view->width / view->height;
    return viewpoint;
}

void camera_ray(const Stage *stage, const spume_view *view, double x, double y, Vec *origin,
                Vec *direction) {
    Viewpoint from = camera_viewpoint(stage, view);
    Vec offset = vec_add_scaled(vec_scale(from.right, (2 * x / view->width - 1) * from.half_width),
                                from.up, (1 - 2 * y / view->height) * from.half_height);
    *origin = from.parallel ? vec_add(from.eye, offset) : from.eye;
    *direction = from.parallel ? vec_scale(from.back, -1) : vec_unit(vec_sub(offset, from.back));
}

bool camera_project(const Stage *stage, const spume_view *view, Vec point, double pixel[2]) {
    Viewpoint from = camera_viewpoint(stage, view);
    Vec offset = vec_sub(point, from.eye);
    double depth = from.parallel ? 1 : -vec_dot(offset, from.back);
    if (!(depth > 0))
        return false;
    pixel[0] = view->width * (1 + vec_dot(offset, from.right) / (depth * from.half_width)) / 2;
    pixel[1] = view->height * (1 - vec_dot(offset, from.up) / (depth * from.half_height)) / 2;
    return true;
}
