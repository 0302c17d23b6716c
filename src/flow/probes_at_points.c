/* The probes that look at the liquid around a point. */
#include "flow/probe_ways.h"

#include "state/zones.h"

#include <string.h>

/* The nearest place to a point of the tank that is `margin` from its walls and the solids. */
static Vec clear_of_walls(const Model *model, const State *state, Vec point, double margin) {
    const Scene *scene = model->scene;
    point = pose_apply(state_pose(state, 0), probe_inside_tank(scene, point, margin));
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
               pose_apply(state_pose(state, 0), probe_inside_tank(scene, probe->point, 0)));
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
static double pressure_of(const Model *model, const Points *points, Vec gravity) {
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
    double head = fmin(vec_dot(gravity, to_probe), 3 * fabs(sum));
    return model->scene->material.density *
           fmax((sum + head) / fill, model->settings.params.min_pressure);
}

static void read_pressure(const Model *model, const State *state, const Probe *probe,
                          const Sight *sight, double *values) {
    (void)probe;
    double potential = zones_potential(&state->scenery.boundary, vec_of(sight->points.position[0]));
    *values = pressure_of(model, &sight->points, sight->gravity);
    if (sight->points.room[0].x >= 0.05)
        *values += model->scene->material.density * potential;
}

const ProbeWays pressure_ways = {"Pa", 1, .is_mean = true, .place = place_pressure,
                                 .read = read_pressure};

static void place_velocity(const Model *model, const State *state, const Probe *probe,
                           Points *points) {
    points_add(points, state, clear_of_walls(model, state, probe->point, 0));
}

static void read_velocity(const Model *model, const State *state, const Probe *probe,
                          const Sight *sight, double *values) {
    (void)model, (void)state, (void)probe;
    double fill = sight->points.room[0].x;
    Vec velocity = vec_scale(vec_of(sight->points.flow[0]), fill < 0.05 ? 0 : 1 / fill);
    memcpy(values, velocity.at, sizeof velocity.at);
}

const ProbeWays velocity_ways = {"m/s", 3, .place = place_velocity, .read = read_velocity};
