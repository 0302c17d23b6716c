/* The probes that name a solid. */
#include "flow/probe_ways.h"

#include "coupling/seepage.h"

#include <string.h>

/* In 2D an angle is one number, counter-clockwise as drawn. */
static void give_angular(const Model *model, Vec vector, double *values) {
    if (model->scene->dimensions == 2)
        *values = 0 - vector.y;
    else
        memcpy(values, vector.at, sizeof vector.at);
}

/* Its torque is about the body's centre. Free bodies take one step at a time, so their seepage is
 * that of the step which was seen. */
static Load load_seen(const Model *model, const State *state, const Probe *probe,
                      const Sight *sight) {
    Vec force = vec_scale(vec_of(sight->load[0]), model->settings.mass);
    Vec torque = vec_add_scaled(vec_cross(sight->to_pivot, force), vec_of(sight->load[1]),
                                model->settings.mass);
    return loads_add((Load){force, torque}, seepage_load(model, state, probe_body(probe)), 1);
}

static void read_force(const Model *model, const State *state, const Probe *probe,
                       const Sight *sight, double *values) {
    Vec force = load_seen(model, state, probe, sight).force;
    memcpy(values, force.at, sizeof force.at);
}

const ProbeWays force_ways = {"N", 3, .is_mean = true, .weighs = true, .read = read_force};

static Vec torque_point(const Scene *scene, const Probe *probe, const Sight *sight) {
    const Solid *solid = scene_body(scene, probe_body(probe));
    if (isnan(probe->point.x) && solid->joint.kind == JOINT_HINGE)
        return pose_apply(sight->pose, pose_undo(solid->shape.pose, solid->joint.point));
    if (isnan(probe->point.x))
        return sight->pose.position;
    bool stays = probe->solid != SPUME_TANK && solid->mount == MOUNT_WORLD;
    return stays ? probe->point
                 : pose_apply(sight->tank, pose_undo(scene->tank.shape.pose, probe->point));
}

static void read_torque(const Model *model, const State *state, const Probe *probe,
                        const Sight *sight, double *values) {
    Load load = load_seen(model, state, probe, sight);
    Vec arm = vec_sub(sight->pose.position, torque_point(model->scene, probe, sight));
    give_angular(model, vec_add(load.torque, vec_cross(arm, load.force)), values);
}

const ProbeWays torque_ways = {
    "N m", 3, .is_angular = true, .is_mean = true, .weighs = true, .read = read_torque};

static void read_position(const Model *model, const State *state, const Probe *probe,
                          const Sight *sight, double *values) {
    (void)model, (void)state, (void)probe;
    memcpy(values, sight->pose.position.at, sizeof sight->pose.position.at);
}

const ProbeWays position_ways = {"m", 3, .read = read_position};

static void read_rotation(const Model *model, const State *state, const Probe *probe,
                          const Sight *sight, double *values) {
    (void)state, (void)probe;
    give_angular(model, vec_scale(sight->turned, 1 / RADIANS_PER_DEGREE), values);
}

const ProbeWays rotation_ways = {"deg", 3, .is_angular = true, .read = read_rotation};
