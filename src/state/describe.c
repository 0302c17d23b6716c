#include "state/describe.h"

#include <string.h>

_Static_assert(BODY_SLOTS == 1 + MAX_SOLIDS && COLLIDER_SLOTS == BODY_SLOTS + MAX_DRAINS,
               "every shape needs a collider");

double describe_coupling(const Model *model, const State *state, size_t body) {
    Mobility mobility = bodies_mobility(state->bodies, body);
    return mobility.area * model->scene->spacing * model->scene->material.density *
           mobility.own_inverse_mass;
}

double describe_top(const Model *model, const State *state, size_t body) {
    const Shape *shape = &model->scene->solids[body - 1].shape;
    Pose pose = state_pose(state, body);
    Vec up =
        quat_rotate(quat_inverse(pose.rotation), vec_scale(vec_unit(model->scene->gravity), -1));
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

/* As planes, a wall near the origin is exact however far away the tank's centre is. */
static void describe_tank(const Model *model, State *state) {
    Boundary *boundary = &state->scenery.boundary;
    Pose pose = state_pose(state, 0);
    Vec center = vec_sub(pose.position, state->progress.origin);
    boundary->plane_count = 0;
    for (int axis = 0; axis < 3; axis += model->scene->dimensions == 3 ? 1 : 2)
        for (int side = -1; side <= 1; side += 2) {
            Vec inward = {0};
            inward.at[axis] = side;
            inward = quat_rotate(pose.rotation, inward);
            boundary->planes[boundary->plane_count++] =
                float4_of(inward, model->scene->tank.shape.half.at[axis] - vec_dot(inward, center));
        }
}

void describe_scenery(const Model *model, State *state) {
    const Scene *scene = model->scene;
    Boundary *boundary = &state->scenery.boundary;
    memcpy(boundary->profile, model->settings.calibration.wall_profile, sizeof boundary->profile);
    boundary->solid_count = (int)scene->solid_count;
    boundary->drain_count = state->is_settling ? 0 : (int)scene->drain_count;
    describe_tank(model, state);
    size_t first_node = 0;
    for (size_t body = 0; body < model_body_count(model); body++) {
        const Shape *shape = model_body_shape(model, body);
        Collider *collider = &state->scenery.colliders[body];
        *collider = describe_shape(model, state, shape, state_pose(state, body), first_node);
        if (boundary->moving)
            describe_motion(model, state, body, collider);
        first_node += model_node_count(shape);
    }
    for (size_t k = 0; k < scene->drain_count; k++)
        state->scenery.colliders[model_body_count(model) + k] =
            describe_drain(model, state, &scene->drains[k]);
    scenery_index(&state->scenery, scene->dimensions, scene->spacing);
    state->control.wall_speed = state->scenery.top_speed =
        boundary->moving ? (float)bodies_top_speed(state->bodies) : 0;
    state->backend->ops->set_scenery(state->backend, &state->scenery);
}
