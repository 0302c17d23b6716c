/* The probes that look at the liquid along an upright line. */
#include "flow/probe_ways.h"

/* A kernel that a solid's side cuts holds less liquid, or liquid from beside the solid. So a point
 * moves level, away from the side, until its kernel is whole; one on the side counts as outside. */
static Vec clear_of_side(const Model *model, const Shape *shape, Pose pose, Vec up, Vec point) {
    int dimensions = model->scene->dimensions;
    double radius = model->settings.params.radius;
    Vec local = pose_undo(pose, point);
    double distance = shape_distance(shape, dimensions, local);
    if (fabs(distance) >= radius)
        return point;
    Vec normal = quat_rotate(pose.rotation, shape_normal(shape, dimensions, local));
    Vec level = vec_add_scaled(normal, up, -vec_dot(normal, up));
    double steepness = vec_dot(level, level);
    double wanted = distance > -0.5 * model->scene->spacing ? radius : -radius;
    return steepness > 0.9 ? vec_add_scaled(point, level, (wanted - distance) / steepness) : point;
}

/* The kernel sum, integrated along a line through the liquid, is its depth. The line runs on past
 * the floor and the lid by a radius, and keeps a radius from the side walls. */
static void place_height(const Model *model, const State *state, const Probe *probe,
                         Points *points) {
    const Scene *scene = model->scene;
    double radius = model->settings.params.radius;
    double half = scene->tank.shape.half.z + radius;
    Vec foot = probe_inside_tank(scene, probe->point, radius);
    foot.z = -half;
    foot = pose_apply(state_pose(state, 0), foot);
    Vec up = quat_rotate(state_pose(state, 0).rotation, vec(0, 0, 1));
    size_t first = points->count;
    for (size_t k = 0; k <= (size_t)ceil(2 * half / scene->spacing); k++)
        points_add(points, state, vec_add_scaled(foot, up, (double)k * scene->spacing));

    for (size_t solid = 0; solid < scene->solid_count; solid++) {
        const Shape *shape = &scene->solids[solid].shape;
        Pose pose = state_pose(state, 1 + solid);
        double aside = vec_length(vec_cross(up, vec_sub(pose.position, foot)));
        for (size_t k = first; aside < vec_length(shape->half) + radius && k < points->count; k++) {
            Vec point = vec_add(vec_of(points->position[k]), state->progress.origin);
            points->position[k] =
                float4_of(state_relative(state, clear_of_side(model, shape, pose, up, point)), 0);
        }
    }
}

static void read_height(const Model *model, const State *state, const Probe *probe,
                        const Sight *sight, double *values) {
    (void)state, (void)probe;
    double sum = 0;
    for (size_t k = 0; k < sight->points.count; k++)
        sum += sight->points.room[k].x;
    *values = sum * model->scene->spacing / model->settings.calibration.integral;
}

const ProbeWays height_ways = {"m", 1, .place = place_height, .read = read_height};

/* An unbroken stretch of liquid along the line, in spacings from its first point. */
typedef struct Stretch {
    double thickness, moment;
    bool rests; /* on a wall */
} Stretch;

/* A slab's top is half its thickness above its centre, whatever the kernel. The surface is that of
 * the highest stretch that rests on something, unless that is only a drop on a ledge. With no
 * liquid it is the bed. */
static void read_level(const Model *model, const State *state, const Probe *probe,
                       const Sight *sight, double *values) {
    (void)probe;
    const Points *points = &sight->points;
    double level = NAN, bed = NAN;
    Stretch stretch = {0};
    for (size_t k = 0; k < points->count; k++) {
        double fill = points->room[k].x / model->settings.calibration.integral,
               clearance = points->room[k].z;
        if (isnan(bed) && clearance > 0)
            bed = (double)k - clearance;
        if (stretch.thickness < 0.75 && fill > 0)
            stretch.rests |= clearance < 0.5;
        stretch.thickness += fill;
        stretch.moment += fill * (double)k;
        if (k + 1 < points->count &&
            !(fill < 0.1 && points->room[k + 1].x >= points->room[k].x && stretch.thickness > fill))
            continue;
        if (stretch.rests && stretch.thickness > (isnan(level) ? 0.2 : 1.5))
            level = stretch.moment / stretch.thickness + stretch.thickness / 2;
        stretch = (Stretch){0};
    }
    level = !isnan(level) ? level : !isnan(bed) ? bed : (double)points->count - 1;
    Vec up = quat_rotate(sight->tank.rotation, vec(0, 0, model->scene->spacing));
    *values = state->progress.origin.z + points->position[0].z + level * up.z;
}

const ProbeWays level_ways = {"m", 1, .place = place_height, .read = read_level};
