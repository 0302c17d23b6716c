#include "state/describe.h"

#include "state/zones.h"

#include <string.h>

_Static_assert(BODY_SLOTS == 1 + MAX_SOLIDS &&
                   COLLIDER_SLOTS == BODY_SLOTS + MAX_DRAINS + MAX_EMITTERS,
               "every shape needs a collider");

double describe_coupling(const Model *model, const State *state, size_t body) {
    Mobility mobility = bodies_mobility(state->bodies, body);
    return mobility.area * model->scene->spacing * model->scene->material.density *
           mobility.own_inverse_mass * mobility.lightness;
}

double describe_top(const Model *model, const State *state, size_t body) {
    const Shape *shape = &model->scene->solids[body - 1].shape;
    Pose pose = state_pose(state, body);
    Vec up = quat_rotate(quat_inverse(pose.rotation), vec_scale(vec_unit(state->gravity), -1));
    double reach = shape->kind == SHAPE_SPHERE
                       ? shape->half.x
                       : vec_dot(vec(fabs(up.x), fabs(up.y), fabs(up.z)), shape->half);
    return reach - vec_dot(up, pose_undo(pose, bodies_mobility(state->bodies, body).center));
}

static Collider describe_shape(const Model *model, const State *state, const Shape *shape,
                               Pose pose, size_t first_node) {
    static const int kinds[] = {[SHAPE_BOX] = COLLIDER_BOX,
                                [SHAPE_SPHERE] = COLLIDER_SPHERE,
                                [SHAPE_CYLINDER] = COLLIDER_CYLINDER,
                                [SHAPE_MESH] = COLLIDER_MESH};
    bool flat = model->scene->dimensions == 2;
    const DistanceGrid *grid = &shape->grid;
    Vec center = vec_sub(pose.position, state->progress.origin);
    return (Collider){
        .center = float4_of(center, 0),
        .axis_x = float4_of(quat_rotate(pose.rotation, vec(1, 0, 0)), shape->half.x),
        .axis_y = float4_of(quat_rotate(pose.rotation, vec(0, 1, 0)), flat ? 1e9 : shape->half.y),
        .axis_z = float4_of(quat_rotate(pose.rotation, vec(0, 0, 1)), shape->half.z),
        .pivot = float4_of(center, vec_length(shape->half)),
        .grid_origin = float4_of(grid->origin, shape->kind == SHAPE_MESH ? 1 / grid->cell : 0),
        .grid_size = {grid->size[0], grid->size[1], grid->size[2], (int)first_node},
        .kind = {.x = flat && shape->kind == SHAPE_CYLINDER ? COLLIDER_BOX : kinds[shape->kind]}};
}

/* There it does not give way to the liquid, for all that the solve knows. */
static bool is_at_limit(const Solid *solid, const BodyState *state) {
    return state->travel < solid->joint.limits[0] + 1e-9 ||
           state->travel > solid->joint.limits[1] - 1e-9;
}

static void describe_motion(const Model *model, const State *state, size_t body,
                            Collider *collider) {
    const BodyState *motion = bodies_state(state->bodies, body);
    Mobility mobility = bodies_mobility(state->bodies, body);
    double mass = model->settings.mass;
    Vec pivot = mobility.inverse_mass > 0 ? mobility.center : motion->pose.position;
    collider->pivot = float4_of(vec_sub(pivot, state->progress.origin), collider->pivot.w);
    collider->velocity = float4_of(body_velocity_at(motion, pivot), mass * mobility.inverse_mass);
    collider->spin = float4_of(motion->spin, describe_coupling(model, state, body));
    if (mobility.inverse_mass > 0)
        collider->acceleration =
            float4_of(state->accelerations[body], describe_top(model, state, body));
    if (mobility.joint != JOINT_NONE && is_at_limit(scene_body(model->scene, body), motion))
        return;
    collider->slide = float4_of(vec_scale(mobility.axis, mobility.joint == JOINT_SLIDE),
                                mobility.joint == JOINT_NONE);
    collider->turn_x = float4_of(vec_scale(mobility.inverse_inertia[0], mass), 0);
    collider->turn_y = float4_of(vec_scale(mobility.inverse_inertia[1], mass), 0);
    collider->turn_z = float4_of(vec_scale(mobility.inverse_inertia[2], mass), 0);
}

static Collider describe_drain(const Model *model, const State *state, const Drain *drain) {
    Pose pose = state_carry(model, state, drain->mount, drain->shape.pose);
    Collider collider = describe_shape(model, state, &drain->shape, pose, 0);
    if (state->scenery.boundary.moving && drain->mount == MOUNT_TANK) {
        const BodyState *tank = bodies_state(state->bodies, 0);
        collider.velocity = float4_of(body_velocity_at(tank, pose.position), 0);
        collider.spin = float4_of(tank->spin, 0);
    }
    return collider;
}

static Collider describe_nozzle(const Model *model, const State *state, const Emitter *emitter) {
    BodyState nozzle = state_nozzle(model, state, emitter);
    return (Collider){.pivot = float4_of(state_relative(state, nozzle.pose.position), 0),
                      .velocity = float4_of(nozzle.velocity, 0),
                      .spin = float4_of(nozzle.spin, 0)};
}

static void describe_body(const Model *model, State *state, size_t body, size_t first_node) {
    const Scene *scene = model->scene;
    const Solid *solid = scene_body(scene, body);
    Pose pose = state_pose(state, body);
    Collider *collider = &state->scenery.colliders[body];
    *collider = describe_shape(model, state, &solid->shape, pose, first_node);
    collider->kind.y =
        solid->slip == SLIP_UNSET ? model->settings.tank_sticks : solid->slip == SLIP_NONE;
    if (model_has(model, OPTION_PERIODIC)) {
        Vec period = scene_recurrence(scene, shape_bounds(&solid->shape, scene->dimensions, pose));
        collider->kind.z = period.x > 0;
        collider->kind.w = period.y > 0;
    }
    if (state->scenery.boundary.moving)
        describe_motion(model, state, body, collider);
}

static bool is_open(const Scene *scene, const State *state, int face) {
    for (size_t k = 0; !state->is_settling && k < scene->outlet_count; k++)
        if (scene->outlets[k].face == face)
            return true;
    return scene->period.at[face / 2] > 0;
}

/* As planes, a wall near the origin is exact however far away the tank's centre is. */
static void describe_tank(const Model *model, State *state) {
    Boundary *boundary = &state->scenery.boundary;
    const Shape *tank = &model->scene->tank.shape;
    boundary->plane_count = 0;
    for (int face = 0; face < 6; face++) {
        if (!axis_used(model->scene->dimensions, face / 2))
            continue;
        Vec inwards = face_inwards(face ^ 1);
        bool is_gone = is_open(model->scene, state, face ^ 1);
        boundary->planes[boundary->plane_count++] =
            state_plane(state, inwards, is_gone ? 1e15 : tank->half.at[face / 2]);
    }
}

static void describe_colliders(const Model *model, State *state) {
    const Scene *scene = model->scene;
    Boundary *boundary = &state->scenery.boundary;
    boundary->solid_count = (int)scene->solid_count;
    boundary->drain_count = state->is_settling ? 0 : (int)scene->drain_count;
    boundary->nozzle_count = 0;
    size_t first_node = 0;
    for (size_t body = 0; body < model_body_count(model); body++) {
        describe_body(model, state, body, first_node);
        first_node += model_node_count(model_body_shape(model, body));
    }
    Collider *drains = state->scenery.colliders + model_body_count(model),
             *nozzles = drains + scene->drain_count;
    for (size_t k = 0; k < scene->drain_count; k++)
        drains[k] = describe_drain(model, state, &scene->drains[k]);
    for (size_t k = 0; boundary->moving && k < scene->emitter_count; k++) {
        nozzles[k] = describe_nozzle(model, state, &scene->emitters[k]);
        if (scene->emitters[k].motion.kind != MOTION_NONE)
            boundary->nozzle_count = (int)k + 1;
    }
}

void describe_scenery(const Model *model, State *state, double time) {
    const Scene *scene = model->scene;
    Boundary *boundary = &state->scenery.boundary;
    state->wall_time = time;
    state->gravity = state->is_settling ? scene->gravity : scene_gravity(scene, time);
    memcpy(boundary->profile, model->settings.calibration.wall_profile, sizeof boundary->profile);
    describe_tank(model, state);
    describe_colliders(model, state);
    zones_describe(model, state);
    scenery_index(&state->scenery, scene->dimensions, scene->spacing);
    state->control.wall_speed = state->scenery.top_speed =
        boundary->moving ? (float)bodies_top_speed(state->bodies) : 0;
    state->backend->ops->set_scenery(state->backend, &state->scenery);
}
