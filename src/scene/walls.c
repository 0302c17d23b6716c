#include "scene/walls.h"

#include <stdlib.h>

/* One that reaches past a periodic face comes in again at the other. */
static Bounds with_images(Bounds bounds, Vec period, Bounds tank) {
    for (int axis = 0; axis < 3; axis++)
        if (period.at[axis] > 0 &&
            (bounds.min.at[axis] < tank.min.at[axis] || bounds.max.at[axis] > tank.max.at[axis])) {
            bounds.min.at[axis] = tank.min.at[axis];
            bounds.max.at[axis] = tank.max.at[axis];
        }
    return bounds;
}

bool walls_place(Walls *walls, const Scene *scene, const Pose *poses) {
    *walls = (Walls){.scene = scene,
                     .poses = calloc(scene->solid_count + 1, sizeof(Pose)),
                     .periods = calloc(scene->solid_count + 1, sizeof(Vec))};
    if (!walls->poses || !walls->periods || !bounds_tree_create(&walls->tree, scene->solid_count))
        return false;
    walls->tank = poses ? poses[0] : motion_pose(&scene->tank, 0);
    walls->tank_bounds = shape_bounds(&scene->tank.shape, scene->dimensions, walls->tank);
    for (size_t i = 0; i < scene->solid_count; i++) {
        walls->poses[i] = poses ? poses[1 + i] : solid_start(scene, &scene->solids[i]);
        Bounds bounds = shape_bounds(&scene->solids[i].shape, scene->dimensions, walls->poses[i]);
        walls->periods[i] = scene_recurrence(scene, bounds);
        walls->tree.items[i] = with_images(bounds, walls->periods[i], walls->tank_bounds);
    }
    bounds_tree_update(&walls->tree);
    return true;
}

void walls_free(Walls *walls) {
    free(walls->poses);
    free(walls->periods);
    bounds_tree_free(&walls->tree);
}

/* In the frame of the solid's nearest image. */
static Vec seen_from(const Walls *walls, size_t solid, Vec point) {
    Pose pose = walls->poses[solid];
    return quat_rotate(quat_inverse(pose.rotation),
                       offset_within(vec_sub(point, pose.position), walls->periods[solid]));
}

double walls_solid_distance(const Walls *walls, size_t solid, Vec point) {
    return shape_distance(&walls->scene->solids[solid].shape, walls->scene->dimensions,
                          seen_from(walls, solid, point));
}

Vec walls_solid_normal(const Walls *walls, size_t solid, Vec point) {
    Pose pose = walls->poses[solid];
    return quat_rotate(pose.rotation,
                       shape_normal(&walls->scene->solids[solid].shape, walls->scene->dimensions,
                                    seen_from(walls, solid, point)));
}

NearestSolid walls_nearest_solid(const Walls *walls, Vec point, double reach) {
    NearestSolid nearest = {.distance = INFINITY};
    for (BoundsSearch near = walls_near(walls, point, reach); bounds_search_next(&near);) {
        double distance = walls_solid_distance(walls, near.item, point);
        if (distance < nearest.distance ||
            (distance == nearest.distance && near.item < nearest.index))
            nearest = (NearestSolid){.index = near.item, .distance = distance};
    }
    return nearest;
}

double walls_clearance(const Walls *walls, Vec point, double reach, int *solid) {
    const Scene *scene = walls->scene;
    double to_tank =
        -shape_distance(&scene->tank.shape, scene->dimensions, pose_undo(walls->tank, point));
    NearestSolid nearest = walls_nearest_solid(walls, point, reach);
    bool is_solid = nearest.distance < to_tank;
    if (solid)
        *solid = is_solid ? (int)nearest.index : SPUME_TANK;
    double least = is_solid ? nearest.distance : to_tank;
    return least < reach ? least : reach;
}
