#include "verify/surfaces.h"

#include "base/noise.h"

enum { ATTEMPTS = 2000 };

static size_t wall_count(const Engine *engine) {
    return 2 * (size_t)engine->model.scene->dimensions;
}

size_t surface_count(const Engine *engine) {
    return wall_count(engine) + engine->model.scene->solid_count + engine->model.scene->drain_count;
}

Surface surface_of(const Engine *engine, size_t number) {
    const Scene *scene = engine->model.scene;
    if (number < wall_count(engine))
        return (Surface){SURFACE_WALL, number >= 2 && scene->dimensions == 2 ? number + 2 : number,
                         &scene->tank.shape, state_pose(&engine->state, 0)};
    size_t index = number - wall_count(engine);
    if (index < scene->solid_count)
        return (Surface){SURFACE_SOLID, index, &scene->solids[index].shape,
                         state_pose(&engine->state, 1 + index)};
    index -= scene->solid_count;
    const Drain *drain = &scene->drains[index];
    return (Surface){SURFACE_DRAIN, index, &drain->shape,
                     state_carry(&engine->model, &engine->state, drain->mount, drain->shape.pose)};
}

/* In the tank's frame. */
static Vec wall_normal(const Surface *wall) {
    return face_inwards((int)wall->index);
}

double surface_distance(const Engine *engine, const Surface *surface, Vec point) {
    Vec local = pose_undo(surface->pose, point);
    if (surface->kind == SURFACE_WALL)
        return surface->shape->half.at[surface->index / 2] + vec_dot(local, wall_normal(surface));
    return shape_distance(surface->shape, engine->model.scene->dimensions, local);
}

static Vec normal_at(const Engine *engine, const Surface *surface, Vec point) {
    Vec local = pose_undo(surface->pose, point);
    return quat_rotate(surface->pose.rotation,
                       surface->kind == SURFACE_WALL
                           ? wall_normal(surface)
                           : shape_normal(surface->shape, engine->model.scene->dimensions, local));
}

static double nearest_of_first(const Engine *engine, size_t count, Vec point) {
    double nearest = INFINITY;
    for (size_t number = 0; number < count; number++) {
        Surface surface = surface_of(engine, number);
        nearest = fmin(nearest, surface_distance(engine, &surface, point));
    }
    return nearest;
}

double surface_clearance(const Engine *engine, Vec point) {
    return nearest_of_first(engine, wall_count(engine) + engine->model.scene->solid_count, point);
}

static Bounds bounds_of(const Engine *engine, const Surface *surface) {
    return shape_bounds(surface->shape, engine->model.scene->dimensions, surface->pose);
}

static Bounds tank_bounds(const Engine *engine) {
    Surface wall = surface_of(engine, 0);
    return bounds_of(engine, &wall);
}

static Bounds grown(Bounds bounds, double margin) {
    Vec step = vec(margin, margin, margin);
    return (Bounds){vec_sub(bounds.min, step), vec_add(bounds.max, step)};
}

static Vec point_in(const Engine *engine, Bounds bounds, uint32_t key) {
    Vec point = bounds_middle(bounds);
    Vec share = noise_vector(engine->model.scene->dimensions, key, 0.5);
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] += share.at[axis] * bounds_size(bounds).at[axis];
    return point;
}

/* Any place inside a drain serves as well as its surface, which may lie outside the tank. */
static bool settle_on(const Engine *engine, const Surface *surface, Spot *spot) {
    double spacing = engine->model.scene->spacing;
    for (int k = 0; k < 6; k++) {
        double height = surface_distance(engine, surface, spot->at);
        spot->normal = normal_at(engine, surface, spot->at);
        if (fabs(height - 0.5 * spacing) < 1e-3 * spacing ||
            (surface->kind == SURFACE_DRAIN && height < 0))
            return surface_clearance(engine, spot->at) > 0.4 * spacing;
        spot->at = vec_add_scaled(spot->at, spot->normal, 0.5 * spacing - height);
    }
    return false;
}

/* A wall is alike all over, so its spots stay together, where floats can place them exactly. */
size_t surface_find_spots(const Engine *engine, const Surface *surface, Spot *spots, size_t most) {
    double spacing = engine->model.scene->spacing;
    Bounds region = bounds_shared(grown(bounds_of(engine, surface), spacing), tank_bounds(engine));
    size_t count = 0;
    for (uint32_t attempt = 0; attempt < ATTEMPTS && count < most; attempt++) {
        Spot spot = {.at = point_in(engine, region, attempt)};
        if (!settle_on(engine, surface, &spot))
            continue;
        if (count == 0 && surface->kind == SURFACE_WALL)
            region = bounds_shared(region, grown((Bounds){spot.at, spot.at}, 10 * spacing));
        spots[count++] = spot;
    }
    return count;
}

Vec surface_roomiest_point(const Engine *engine) {
    Bounds tank = tank_bounds(engine);
    Vec best = bounds_middle(tank);
    double most_room = -INFINITY;
    for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        Vec point = point_in(engine, tank, attempt);
        double room = nearest_of_first(engine, surface_count(engine), point);
        if (room > most_room && surface_clearance(engine, point) > 0) {
            most_room = room;
            best = point;
        }
    }
    return best;
}
