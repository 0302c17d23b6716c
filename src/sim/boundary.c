/* Describes the tank, the solids and the drains to the passes. */
#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(BODY_SLOTS == 1 + MAX_SOLIDS && COLLIDER_SLOTS == BODY_SLOTS + MAX_DRAINS,
               "every shape needs a collider");

static size_t collider_count(const Scene *scene) {
    return 1 + scene->solid_count + scene->drain_count;
}

static const Shape *collider_shape(const Scene *scene, size_t index) {
    if (index == 0)
        return &scene->tank.shape;
    return index <= scene->solid_count ? &scene->solids[index - 1].shape
                                       : &scene->drains[index - 1 - scene->solid_count];
}

static size_t node_count(const Shape *shape) {
    const int *size = shape->grid.size;
    return shape->kind == SHAPE_MESH ? (size_t)size[0] * (size_t)size[1] * (size_t)size[2] : 0;
}

spume_status world_collect_volumes(World *world, spume_error *error) {
    const Scene *scene = world->scene;
    size_t total = 0;
    for (size_t k = 0; k < collider_count(scene); k++)
        total += node_count(collider_shape(scene, k));
    if (total > INT32_MAX)
        return description_fail(world->description, "solids", error, SPUME_ERROR_LIMIT,
                                "the meshes need %zu distances, and %d fit; use a larger spacing",
                                total, INT32_MAX);
    world->volumes = malloc((total + 1) * sizeof(float));
    if (!world->volumes)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < collider_count(scene); k++) {
        const Shape *shape = collider_shape(scene, k);
        if (node_count(shape))
            memcpy(world->volumes + world->volume_count, shape->grid.values,
                   node_count(shape) * sizeof(float));
        world->volume_count += node_count(shape);
    }
    return SPUME_OK;
}

double world_body_coupling(const World *world, size_t body) {
    Mobility mobility = bodies_mobility(world->bodies, body);
    return mobility.area * world->scene->spacing * world->scene->material.density *
           mobility.own_inverse_mass;
}

static Collider describe_shape(const World *world, const Shape *shape, Pose pose,
                               size_t first_node) {
    static const int kinds[] = {[SHAPE_BOX] = COLLIDER_BOX,
                                [SHAPE_SPHERE] = COLLIDER_SPHERE,
                                [SHAPE_CYLINDER] = COLLIDER_CYLINDER,
                                [SHAPE_MESH] = COLLIDER_MESH};
    bool flat = world->scene->dimensions == 2;
    const DistanceGrid *grid = &shape->grid;
    Vec center = vec_sub(pose.position, world->progress.origin);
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

static void describe_motion(const World *world, size_t body, Collider *collider) {
    const BodyState *state = bodies_state(world->bodies, body);
    Mobility mobility = bodies_mobility(world->bodies, body);
    double mass = world->settings.mass;
    Vec pivot = mobility.inverse_mass > 0 ? mobility.center : state->pose.position;
    Vec velocity =
        vec_add(state->velocity, vec_cross(state->spin, vec_sub(pivot, state->pose.position)));
    collider->pivot = float4_of(vec_sub(pivot, world->progress.origin), collider->pivot.w);
    collider->velocity = float4_of(velocity, mass * mobility.inverse_mass);
    collider->spin = float4_of(state->spin, world_body_coupling(world, body));
    if (mobility.inverse_mass > 0)
        collider->acceleration =
            float4_of(world->journey.accelerations[body], world_body_top(world, body));
    collider->turn_x = float4_of(vec_scale(mobility.inverse_inertia[0], mass), 0);
    collider->turn_y = float4_of(vec_scale(mobility.inverse_inertia[1], mass), 0);
    collider->turn_z = float4_of(vec_scale(mobility.inverse_inertia[2], mass), 0);
}

/* As planes, a wall near the origin is exact however far away the tank's centre is. */
static void describe_tank(World *world) {
    Boundary *boundary = &world->boundary;
    Pose pose = bodies_state(world->bodies, 0)->pose;
    Vec center = vec_sub(pose.position, world->progress.origin);
    boundary->plane_count = 0;
    for (int axis = 0; axis < 3; axis += world->scene->dimensions == 3 ? 1 : 2)
        for (int side = -1; side <= 1; side += 2) {
            Vec inward = {0};
            inward.at[axis] = side;
            inward = quat_rotate(pose.rotation, inward);
            boundary->planes[boundary->plane_count++] =
                float4_of(inward, world->scene->tank.shape.half.at[axis] - vec_dot(inward, center));
        }
}

void world_send_boundary(World *world) {
    const Scene *scene = world->scene;
    Boundary *boundary = &world->boundary;
    memcpy(boundary->profile, world->settings.calibration.wall_profile, sizeof boundary->profile);
    boundary->solid_count = (int)scene->solid_count;
    boundary->drain_count = world->is_settler ? 0 : (int)scene->drain_count;
    describe_tank(world);
    size_t first_node = 0;
    for (size_t k = 0; k < collider_count(scene); k++) {
        const Shape *shape = collider_shape(scene, k);
        bool is_body = k <= scene->solid_count;
        Pose pose = is_body ? bodies_state(world->bodies, k)->pose : shape->pose;
        boundary->colliders[k] = describe_shape(world, shape, pose, first_node);
        if (is_body && boundary->moving)
            describe_motion(world, k, &boundary->colliders[k]);
        first_node += node_count(shape);
    }
    world_control(world)->wall_speed =
        boundary->moving ? (float)bodies_top_speed(world->bodies) : 0;
    world->backend->ops->set_boundary(world->backend, boundary);
}
