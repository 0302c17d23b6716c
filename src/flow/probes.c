#include "flow/probes.h"

#include "coupling/seepage.h"

#include <string.h>

/* In the tank's own frame, no nearer than `margin` to its walls. */
static Vec inside_tank(const Scene *scene, Vec point, double margin) {
    Vec local = pose_undo(scene->tank.shape.pose, point);
    for (int axis = 0; axis < 3; axis++) {
        double most = fmax(scene->tank.shape.half.at[axis] - margin, 0);
        local.at[axis] = fmin(fmax(local.at[axis], -most), most);
    }
    return local;
}

/* The nearest place to a point of the tank that is `margin` from its walls and the solids. */
static Vec clear_of_walls(const Model *model, const State *state, Vec point, double margin) {
    const Scene *scene = model->scene;
    point = pose_apply(state_pose(state, 0), inside_tank(scene, point, margin));
    for (size_t k = 0; k < scene->solid_count; k++) {
        const Shape *shape = &scene->solids[k].shape;
        Pose pose = state_pose(state, 1 + k);
        Vec local = pose_undo(pose, point);
        double distance = shape_distance(shape, scene->dimensions, local);
        if (distance < margin && distance > -scene->spacing)
            point = pose_apply(pose,
                               vec_add_scaled(local, shape_normal(shape, scene->dimensions, local),
                                              margin - distance));
    }
    return point;
}

static size_t pressure_point_count(const Model *model) {
    bool is_smooth = model_has(model, OPTION_ACCURATE);
    return 1 + (is_smooth ? 1 : (size_t)1 << model->scene->dimensions);
}

/* The first point is the probe itself, which tells whether it is wet. The accurate scheme's
 * pressure is smooth up to a wall, so one more does, in the first layer. In the fast one,
 * neighbours differ by up to a tenth, so it takes the corners of a cube, away from walls, which
 * bend the pressure. */
static void place_pressure(const Model *model, const State *state, const Probe *probe,
                           Points *points) {
    const Scene *scene = model->scene;
    points_add(points, state,
               pose_apply(state_pose(state, 0), inside_tank(scene, probe->point, 0)));
    if (pressure_point_count(model) == 2) {
        points_add(points, state, clear_of_walls(model, state, probe->point, scene->spacing / 2));
        return;
    }
    Vec center = clear_of_walls(model, state, probe->point, 2 * scene->spacing);
    for (size_t k = 0; k + 1 < pressure_point_count(model); k++) {
        Vec corner = vec(k & 1 ? 1 : -1,
                         scene->dimensions == 2 ? 0
                         : k & 4                ? 1
                                                : -1,
                         k & 2 ? 1 : -1);
        points_add(points, state, vec_add_scaled(center, corner, 0.75 * scene->spacing));
    }
}

/* A kernel-weighted mean, carried hydrostatically from the centre of its particles to the probe. */
static double pressure_of(const Model *model, const Points *points) {
    double fill = 0;
    double sum = 0;
    Vec to_probe = {0};
    for (size_t k = 1; k < points->count; k++) {
        Vec offset = vec_sub(vec_of(points->position[0]), vec_of(points->position[k]));
        to_probe =
            vec_add(to_probe, vec_add_scaled(vec_of(points->liquid[k]), offset, points->room[k].x));
        fill += points->room[k].x;
        sum += points->liquid[k].w;
    }
    if (points->room[0].x < 0.05 || fill < 0.05)
        return 0;
    /* Liquid in free fall has no pressure, and so no head either. */
    double head = fmin(vec_dot(model->scene->gravity, to_probe), 3 * fabs(sum));
    return model->scene->material.density *
           fmax((sum + head) / fill, model->settings.params.min_pressure);
}

static void read_pressure(const Model *model, const State *state, const Probe *probe,
                          const Sight *sight, double *values) {
    (void)state, (void)probe;
    *values = pressure_of(model, &sight->points);
}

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
    Vec foot = inside_tank(scene, probe->point, radius);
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

/* Free bodies take one step at a time, so their seepage is that of the step which was seen. */
static void read_force(const Model *model, const State *state, const Probe *probe,
                       const Sight *sight, double *values) {
    Vec force = vec_add_scaled(seepage_load(model, state, probe_body(probe)).force,
                               vec_of(sight->load), model->settings.mass);
    memcpy(values, force.at, sizeof force.at);
}

static void read_position(const Model *model, const State *state, const Probe *probe,
                          const Sight *sight, double *values) {
    (void)model, (void)state, (void)probe;
    memcpy(values, sight->pose.position.at, sizeof sight->pose.position.at);
}

const ProbeWays *probe_ways(const Probe *probe) {
    static const ProbeWays ways[] = {
        [PROBE_PRESSURE] = {"Pa", 1, .is_mean = true, .place = place_pressure,
                            .read = read_pressure},
        [PROBE_HEIGHT] = {"m", 1, .place = place_height, .read = read_height},
        [PROBE_FORCE] = {"N", 3, .is_mean = true, .weighs = true, .read = read_force},
        [PROBE_POSITION] = {"m", 3, .read = read_position}};
    return &ways[probe->kind];
}

size_t probes_column_count(const Scene *scene) {
    size_t count = scene->probe_count ? 1 : 0;
    for (size_t k = 0; k < scene->probe_count; k++)
        count += probe_ways(&scene->probes[k])->width;
    return count;
}

spume_column probes_column(const Scene *scene, size_t index) {
    static const char *const axes[] = {"x", "y", "z"};
    if (index-- == 0)
        return (spume_column){"time", "", "s"};
    for (size_t k = 0; k < scene->probe_count; k++) {
        const ProbeWays *ways = probe_ways(&scene->probes[k]);
        if (index < ways->width)
            return (spume_column){scene->probes[k].name, ways->width == 3 ? axes[index] : "",
                                  ways->unit};
        index -= ways->width;
    }
    return (spume_column){"", "", ""};
}

static size_t first_column_like(const Scene *scene, const Probe *probe) {
    size_t column = 1;
    for (size_t k = 0; k < scene->probe_count; k++) {
        const Probe *other = &scene->probes[k];
        if (other->kind == probe->kind && strcmp(other->name, probe->name) == 0)
            return column;
        column += probe_ways(other)->width;
    }
    return SIZE_MAX;
}

void probes_match_columns(const Scene *scene, const Scene *before, size_t *sources) {
    *sources++ = 0;
    for (size_t k = 0; k < scene->probe_count; k++) {
        size_t first = first_column_like(before, &scene->probes[k]);
        for (size_t axis = 0; axis < probe_ways(&scene->probes[k])->width; axis++)
            *sources++ = first == SIZE_MAX ? first : first + axis;
    }
}
