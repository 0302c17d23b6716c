#include "render/frame.h"

#include "render/camera.h"

#include <cglm/affine.h>
#include <cglm/cam.h>
#include <string.h>

#define WATER_TENSION 0.072 /* N/m */

/* Behind the default camera's subject and to its left: waves glint, and shadows fall into view. */
static const Vec towards_sun = {.at = {-0.52, 0.30, 0.80}};

static Placement make_placement(Quat rotation, Vec offset, double scale) {
    Placement placement = {
        .rotation = {(float)rotation.x, (float)rotation.y, (float)rotation.z, (float)rotation.w},
        .scale = (float)scale,
    };
    store_vec(placement.offset, offset);
    return placement;
}

static Vec point_to_tank(const Subject *subject, Vec point) {
    return vec_scale(pose_undo(subject->tank, point), 1 / subject->stage.scene->spacing);
}

Placement frame_placement(const Subject *subject, Pose pose) {
    return make_placement(quat_multiply(quat_inverse(subject->tank.rotation), pose.rotation),
                          point_to_tank(subject, pose.position), 1 / subject->stage.scene->spacing);
}

static void aim_lens(Lens *lens, const Subject *subject, const Viewpoint *from) {
    Quat to_tank = quat_inverse(subject->tank.rotation);
    store_vec(lens->right, quat_rotate(to_tank, from->right));
    store_vec(lens->up, quat_rotate(to_tank, from->up));
    store_vec(lens->back, quat_rotate(to_tank, from->back));
    store_vec(lens->eye, point_to_tank(subject, from->eye));
}

/* `near` and `far` are in spacings. */
static Lens make_lens(const Subject *subject, const Viewpoint *from, double near, double far) {
    Lens lens = {.near = (float)near};
    aim_lens(&lens, subject, from);
    /* The half sides of the picture, in spacings; with perspective, on the near plane. */
    double scale = from->parallel ? 1 / subject->stage.scene->spacing : near;
    float x = (float)(scale * from->half_width), y = (float)(scale * from->half_height);
    if (from->parallel)
        glm_ortho(-x, x, -y, y, (float)near, (float)far, lens.projection);
    else
        glm_frustum(-x, x, -y, y, (float)near, (float)far, lens.projection);
    return lens;
}

static Lens camera_lens(const Subject *subject, const spume_view *view) {
    const Scene *scene = subject->stage.scene;
    Viewpoint from = camera_viewpoint(&subject->stage, view);
    double radius = vec_length(scene->tank.shape.half) / scene->spacing;
    double distance = vec_length(point_to_tank(subject, from.eye));
    /* Particles any nearer than two spacings would each cover the picture. */
    double near = fmax(fmin(2, radius / 4), (distance - 2 * radius) / 4);
    return make_lens(subject, &from, near, 2 * (distance + 2 * radius));
}

/* A square of parallel light that holds the tank, with room to blur its shadow. */
static Lens sun_lens(const Subject *subject) {
    const Scene *scene = subject->stage.scene;
    double radius = 1.1 * vec_length(scene->tank.shape.half) + 8 * scene->spacing;
    Vec back = vec_unit(towards_sun);
    Viewpoint from = camera_look(vec_add_scaled(subject->tank.position, back, 2 * radius), back);
    from.parallel = true;
    from.half_width = from.half_height = radius;
    return make_lens(subject, &from, 0.1, 4 * radius / scene->spacing);
}

/* The ground lies under the tank wherever it goes, with its origin under the tank's first place. */
static Placement ground_placement(const Subject *subject) {
    const Scene *scene = subject->stage.scene;
    Pose tank = subject->tank;
    Vec origin = scene->tank.shape.pose.position;
    origin.z = fmin(camera_subject(scene).min.z,
                    shape_bounds(&scene->tank.shape, scene->dimensions, tank).min.z);
    return make_placement(tank.rotation,
                          vec_scale(vec_sub(tank.position, origin), 1 / scene->spacing), 1);
}

/* 1, 2 or 5 times a power of ten, so that tiles can be counted as a scale. */
static double round_length(double length) {
    double decade = pow(10, floor(log10(length)));
    double leading = length / decade;
    return decade * (leading < 1.5 ? 1 : leading < 3.5 ? 2 : leading < 7.5 ? 5 : 10);
}

static double mean_side(const Scene *scene, Vec half) {
    return 2 * (scene->dimensions == 2 ? sqrt(half.x * half.z) : cbrt(half.x * half.y * half.z));
}

/* Plunging water starts to trap air near 1 m/s. A thick liquid needs far more, and in a large tank
 * only the fastest flow should stand out. */
static double foam_speed(const Stage *stage) {
    double thickness = stage->scene->material.viscosity / 1e-4;
    return fmax(1, 0.3 * stage->expected_speed) * (1 + thickness);
}

/* The width of the largest stream or body of liquid. */
static double flow_size(const Scene *scene) {
    double size = 0;
    for (size_t i = 0; i < scene->emitter_count; i++)
        size = fmax(size, scene->emitters[i].is_inlet
                              ? pow(scene->emitters[i].inlet.area, 1.0 / (scene->dimensions - 1))
                              : 2 * scene->emitters[i].radius);
    for (size_t i = 0; i < scene->fluid_count; i++)
        size = fmax(size, mean_side(scene, scene->fluids[i].shape.half));
    return size > 0 ? size : mean_side(scene, scene->tank.shape.half);
}

/* Surface tension keeps a small flow glassy, however it is stirred. White water sets in between
 * Weber numbers of 1,000 and 10,000: from a poured drink to a gushing pipe. */
static double usual_foam(const Stage *stage) {
    const Material *material = &stage->scene->material;
    double tension = material->surface_tension > 0 ? material->surface_tension : WATER_TENSION;
    double weber = material->density * stage->expected_speed * stage->expected_speed *
                   flow_size(stage->scene) / tension;
    return fmin(fmax(log10(weber) - 3, 0), 1);
}

static void set_material(Frame *frame, const Stage *stage) {
    const Scene *scene = stage->scene;
    Vec half = scene->tank.shape.half;
    /* Lengths that follow the tank's size make a cup and a harbour both look like the liquid. */
    double side = mean_side(scene, half);
    store_vec(frame->tank_half, vec_scale(half, 1 / scene->spacing));
    frame->tile = (float)(round_length(side / 10) / scene->spacing);
    frame->tint_length = (float)(0.4 * side / scene->spacing);
    store_vec(frame->material_color, color_to_linear(scene->material.color));
    frame->opacity = (float)scene->material.opacity;
    double foam = isnan(scene->material.foam) ? usual_foam(stage) : scene->material.foam;
    frame->foam_amount = (float)fmin(foam, 1);
    frame->foam_speed = (float)(foam_speed(stage) / fmax(foam, 1));
}

/* It leaves the side that the camera is not on. A 2D scene is a section along y already. */
static void set_section(Frame *frame, const Scene *scene, const spume_view *view) {
    memset(frame->liquid_center, 0, sizeof frame->liquid_center);
    memcpy(frame->liquid_half, frame->tank_half, sizeof frame->liquid_half);
    memcpy(frame->section, (float[]){0, 0, 0, -1e9f}, sizeof frame->section);
    int axis = (int)view->section - SPUME_SECTION_X;
    if (view->section == SPUME_SECTION_NONE || !axis_used(scene->dimensions, axis))
        return;
    double at = (view->section_at - scene->tank.shape.pose.position.at[axis]) / scene->spacing;
    double side = frame->camera.eye[axis] > at ? 1 : -1, half = frame->tank_half[axis];
    if (side * at >= half)
        return;
    double kept = fmax(half + side * at, 0);
    frame->section[axis] = (float)side;
    frame->section[3] = (float)fmin(-side * at, 1e9);
    frame->liquid_half[axis] = (float)(kept / 2);
    frame->liquid_center[axis] = (float)(side * (kept / 2 - half));
}

static void set_stage(Frame *frame, const Scene *scene, const spume_view *view) {
    const double *color = view->background_color;
    frame->tank_shown = scene->tank.visible;
    frame->transparent = view->background == SPUME_BACKGROUND_TRANSPARENT;
    if (view->background != SPUME_BACKGROUND_STAGE)
        store_vec(frame->backdrop, frame->transparent
                                       ? vec(1, 1, 1)
                                       : color_to_linear(vec(color[0], color[1], color[2])));
}

static void set_paint(Frame *frame, const Subject *subject, const spume_view *view) {
    const Stage *stage = &subject->stage;
    if (view->color == SPUME_COLOR_NONE)
        return;
    double min;
    double max;
    color_range(stage, view, &min, &max);
    /* The buffers hold pressure and density divided by the rest density. */
    double unit = view->color == SPUME_COLOR_SPEED ? 1 : stage->scene->material.density;
    frame->paint_weights[view->color - SPUME_COLOR_SPEED] = (float)(unit / (max - min));
    frame->paint_offset = (float)(-min / (max - min));
    Vec gravity = quat_rotate(quat_inverse(subject->tank.rotation), stage->scene->gravity);
    store_vec(frame->paint_slope,
              vec_scale(gravity, frame->paint_weights[1] * stage->scene->spacing));
    for (int stop = 0; stop < COLOR_MAP_STOPS; stop++)
        spume_color_map((double)stop / (COLOR_MAP_STOPS - 1), frame->color_map[stop]);
}

Frame frame_create(const Subject *subject, const spume_view *view) {
    const Stage *stage = &subject->stage;
    const double *origin = subject->particles.origin;
    Pose particles = {vec(origin[0], origin[1], origin[2]), quat_identity()};
    Frame frame = {
        .camera = camera_lens(subject, view),
        .sun = sun_lens(subject),
        .particle_to_tank = frame_placement(subject, particles),
        .tank_to_ground = ground_placement(subject),
        .depth_mapping = {0.5f, 0.5f},
    };
    set_material(&frame, stage);
    set_section(&frame, stage->scene, view);
    set_stage(&frame, stage->scene, view);
    set_paint(&frame, subject, view);
    return frame;
}

/* A view matrix may also scale, evenly; `scale` takes its units per metre. */
static Viewpoint decompose_view(const float view[16], double *scale) {
    mat4 to_eye, to_scene;
    memcpy(to_eye, view, sizeof to_eye);
    glm_mat4_inv(to_eye, to_scene);
    *scale = 1 / glm_vec3_norm(to_scene[0]);
    return (Viewpoint){.right = vec_unit(load_vec(to_scene[0])),
                       .up = vec_unit(load_vec(to_scene[1])),
                       .back = vec_unit(load_vec(to_scene[2])),
                       .eye = load_vec(to_scene[3])};
}

static bool is_finite(mat4 matrix) {
    for (int column = 0; column < 4; column++)
        if (!glm_vec4_isvalid(matrix[column]))
            return false;
    return true;
}

spume_status frame_use_matrices(Frame *frame, const Subject *subject, const spume_view *view,
                                const HostTarget *target, const float view_matrix[16],
                                const float projection[16], spume_error *error) {
    double scale;
    Viewpoint from = decompose_view(view_matrix, &scale);
    Lens *lens = &frame->camera;
    aim_lens(lens, subject, &from);
    vec4 *p = lens->projection;
    memcpy(p, projection, sizeof lens->projection);
    glm_scale_uni(p, (float)(scale * subject->stage.scene->spacing));
    bool finite = isfinite(vec_length(from.eye)) && is_finite(p);
    /* Nearer must be less: the projected z grows with depth. */
    bool ordered = p[3][2] * p[2][3] > p[2][2] * p[3][3];
    if (!finite || p[0][0] == 0 || p[1][1] == 0 || p[2][3] > 0 || !ordered)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "the matrices must be a view that looks along -z and a perspective or "
                    "orthographic projection in which nearer is less, column-major");

    double z = -target->depth_offset / target->depth_scale;
    double near = (p[3][2] - z * p[3][3]) / (p[2][2] - z * p[2][3]);
    if (p[2][3] == 0) { /* depths must be positive, so the eye goes behind the near plane */
        float step = (float)(1 - near);
        glm_vec3_muladds(lens->back, step, lens->eye);
        glm_translate_z(p, step);
        near = 1;
    }
    lens->near = (float)fmax(near, 1);
    set_section(frame, subject->stage.scene, view);
    frame->depth_mapping[0] = (float)target->depth_scale;
    frame->depth_mapping[1] = (float)target->depth_offset;
    return SPUME_OK;
}

double frame_spacings_high(const Frame *frame) {
    const Lens *lens = &frame->camera;
    Vec back = load_vec(lens->back), corner = load_vec(frame->tank_half);
    for (int axis = 0; axis < 3; axis++)
        corner.at[axis] = copysign(corner.at[axis], -back.at[axis]);
    double depth = fmax(vec_dot(back, vec_sub(load_vec(lens->eye), corner)), lens->near);
    double w = lens->projection[3][3] - lens->projection[2][3] * depth;
    return 2 * w / fabsf(lens->projection[1][1]);
}
