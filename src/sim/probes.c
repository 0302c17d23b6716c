#include "sim/probes.h"

#include "sim/world.h"

static size_t width_of(const Probe *probe) {
    return probe->kind == PROBE_FORCE || probe->kind == PROBE_POSITION ? 3 : 1;
}

size_t probes_column_count(const Scene *scene) {
    size_t count = scene->probe_count ? 1 : 0;
    for (size_t k = 0; k < scene->probe_count; k++)
        count += width_of(&scene->probes[k]);
    return count;
}

spume_column probes_column(const Scene *scene, size_t index) {
    static const char *const units[] = {
        [PROBE_PRESSURE] = "Pa", [PROBE_HEIGHT] = "m", [PROBE_FORCE] = "N", [PROBE_POSITION] = "m"};
    static const char *const axes[] = {"x", "y", "z"};
    if (index-- == 0)
        return (spume_column){"time", "", "s"};
    for (size_t k = 0; k < scene->probe_count; index -= width_of(&scene->probes[k++])) {
        const Probe *probe = &scene->probes[k];
        if (index < width_of(probe))
            return (spume_column){probe->name, width_of(probe) == 3 ? axes[index] : "",
                                  units[probe->kind]};
    }
    return (spume_column){"", "", ""};
}

double probes_next_time(const World *world) {
    if (!world->samples || world->scene->probe_count == 0)
        return INFINITY;
    double rate = world->scene->output.probe_rate;
    return ceil(world->progress.sampled_until * rate) / rate;
}

/* In the tank's own frame, no nearer than `margin` to its walls. */
static Vec inside_tank(const Scene *scene, Vec point, double margin) {
    Vec local = pose_undo(scene->tank.shape.pose, point);
    for (int axis = 0; axis < 3; axis++) {
        double most = fmax(scene->tank.shape.half.at[axis] - margin, 0);
        local.at[axis] = fmin(fmax(local.at[axis], -most), most);
    }
    return local;
}

static Pose tank_pose(const World *world) {
    return bodies_state(world->bodies, 0)->pose;
}

/* The nearest place to a point of the tank that is `margin` from its walls and the solids. */
static Vec clear_of_walls(const World *world, Vec point, double margin) {
    const Scene *scene = world->scene;
    point = pose_apply(tank_pose(world), inside_tank(scene, point, margin));
    for (size_t k = 0; k < scene->solid_count; k++) {
        const Shape *shape = &scene->solids[k].shape;
        Pose pose = bodies_state(world->bodies, 1 + k)->pose;
        Vec local = pose_undo(pose, point);
        double distance = shape_distance(shape, scene->dimensions, local);
        if (distance < margin && distance > -scene->spacing)
            point = pose_apply(pose,
                               vec_add_scaled(local, shape_normal(shape, scene->dimensions, local),
                                              margin - distance));
    }
    return point;
}

static size_t pressure_point_count(const World *world) {
    bool is_smooth = settings_have(&world->settings, OPTION_ACCURATE);
    return 1 + (is_smooth ? 1 : (size_t)1 << world->scene->dimensions);
}

/* The first point is the probe itself, which tells whether it is wet. The accurate scheme's
 * pressure is smooth up to a wall, so one more does, in the first layer. In the fast one,
 * neighbours differ by up to a tenth, so it takes the corners of a cube, away from walls, which
 * bend the pressure. */
static void add_pressure_points(World *world, const Probe *probe) {
    const Scene *scene = world->scene;
    points_add(world, pose_apply(tank_pose(world), inside_tank(scene, probe->point, 0)));
    if (pressure_point_count(world) == 2) {
        points_add(world, clear_of_walls(world, probe->point, scene->spacing / 2));
        return;
    }
    Vec center = clear_of_walls(world, probe->point, 2 * scene->spacing);
    for (size_t k = 0; k + 1 < pressure_point_count(world); k++) {
        Vec corner = vec(k & 1 ? 1 : -1,
                         scene->dimensions == 2 ? 0
                         : k & 4                ? 1
                                                : -1,
                         k & 2 ? 1 : -1);
        points_add(world, vec_add_scaled(center, corner, 0.75 * scene->spacing));
    }
}

/* A kernel-weighted mean, carried hydrostatically from the centre of its particles to the probe. */
static double read_pressure(const World *world, size_t first) {
    const Points *points = &world->points;
    double fill = 0;
    double sum = 0;
    Vec to_probe = {0};
    for (size_t k = first + 1; k < first + pressure_point_count(world); k++) {
        Vec offset = vec_sub(vec_of(points->position[first]), vec_of(points->position[k]));
        to_probe =
            vec_add(to_probe, vec_add_scaled(vec_of(points->liquid[k]), offset, points->room[k].x));
        fill += points->room[k].x;
        sum += points->liquid[k].w;
    }
    if (points->room[first].x < 0.05 || fill < 0.05)
        return 0;
    /* Liquid in free fall has no pressure, and so no head either. */
    double head = fmin(vec_dot(world->scene->gravity, to_probe), 3 * fabs(sum));
    return world->scene->material.density *
           fmax((sum + head) / fill, world->settings.params.min_pressure);
}

/* The kernel sum, integrated along a line through the liquid, is its depth. The line runs on past
 * the floor and the lid by a radius, and keeps a radius from the side walls. */
static size_t column_length(const World *world) {
    double length = 2 * (world->scene->tank.shape.half.z + world->settings.params.radius);
    return (size_t)ceil(length / world->scene->spacing) + 1;
}

static void add_height_points(World *world, const Probe *probe) {
    double radius = world->settings.params.radius;
    Vec point = inside_tank(world->scene, probe->point, radius);
    for (size_t k = 0; k < column_length(world); k++) {
        point.z = (double)k * world->scene->spacing - world->scene->tank.shape.half.z - radius;
        points_add(world, pose_apply(tank_pose(world), point));
    }
}

static double read_height(const World *world, size_t first) {
    double sum = 0;
    for (size_t k = 0; k < column_length(world); k++)
        sum += world->points.room[first + k].x;
    return sum * world->scene->spacing / world->settings.calibration.integral;
}

static void read_probes(const World *world, double *values) {
    size_t point = 0;
    for (size_t k = 0; k < world->scene->probe_count; k++) {
        const Probe *probe = &world->scene->probes[k];
        if (probe->kind == PROBE_PRESSURE) {
            *values++ = read_pressure(world, point);
            point += pressure_point_count(world);
        } else if (probe->kind == PROBE_HEIGHT) {
            *values++ = read_height(world, point);
            point += column_length(world);
        } else {
            size_t body = (size_t)probe->solid + 1;
            Vec value = probe->kind == PROBE_FORCE
                            ? world_measured_load(world, body).force
                            : bodies_state(world->bodies, body)->pose.position;
            for (int axis = 0; axis < 3; axis++)
                *values++ = value.at[axis];
        }
    }
}

spume_status probes_sample(World *world, spume_error *error) {
    const Scene *scene = world->scene;
    bool wants_loads = false;
    world->points.count = 0;
    for (size_t k = 0; k < scene->probe_count; k++) {
        wants_loads |= scene->probes[k].kind == PROBE_FORCE;
        if (scene->probes[k].kind == PROBE_PRESSURE)
            add_pressure_points(world, &scene->probes[k]);
        else if (scene->probes[k].kind == PROBE_HEIGHT)
            add_height_points(world, &scene->probes[k]);
    }
    TRY(points_sample(world, error));
    if (wants_loads)
        TRY(world_measure_loads(world, error));
    double *row = samples_push(world->samples, probes_column_count(scene));
    if (!row)
        return OUT_OF_MEMORY(error);
    row[0] = probes_next_time(world);
    read_probes(world, row + 1);
    world->progress.sampled_until = row[0] + 0.5 / scene->output.probe_rate;
    return SPUME_OK;
}
