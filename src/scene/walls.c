#include "scene/walls.h"

void walls_place(Walls *walls, const Scene *scene, const Pose *poses) {
    walls->scene = scene;
    walls->tank = poses ? poses[0] : motion_pose(&scene->tank, 0);
    walls->tank_bounds = shape_bounds(&scene->tank.shape, scene->dimensions, walls->tank);
    for (size_t i = 0; i < scene->solid_count; i++) {
        walls->poses[i] = poses ? poses[1 + i] : motion_pose(&scene->solids[i], 0);
        walls->bounds[i] =
            shape_bounds(&scene->solids[i].shape, scene->dimensions, walls->poses[i]);
    }
}

double walls_solid_distance(const Walls *walls, size_t solid, Vec point) {
    return shape_distance(&walls->scene->solids[solid].shape, walls->scene->dimensions,
                          pose_undo(walls->poses[solid], point));
}

Vec walls_solid_normal(const Walls *walls, size_t solid, Vec point) {
    Pose pose = walls->poses[solid];
    return quat_rotate(pose.rotation,
                       shape_normal(&walls->scene->solids[solid].shape, walls->scene->dimensions,
                                    pose_undo(pose, point)));
}

double walls_clearance(const Walls *walls, Vec point, double reach, int *solid) {
    const Scene *scene = walls->scene;
    double least =
        -shape_distance(&scene->tank.shape, scene->dimensions, pose_undo(walls->tank, point));
    int nearest = SPUME_TANK;
    for (size_t i = 0; i < scene->solid_count; i++) {
        if (!bounds_near(walls->bounds[i], (Bounds){point, point}, reach))
            continue;
        double distance = walls_solid_distance(walls, i, point);
        if (distance < least) {
            least = distance;
            nearest = (int)i;
        }
    }
    if (solid)
        *solid = nearest;
    return least < reach ? least : reach;
}
