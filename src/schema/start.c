/* A table may have taken the tank elsewhere by time 0. The liquid in it goes along. */
#include "schema/stages.h"

#include "base/sized.h"

enum { SURVEYED_POINTS = 4096 };
#define CLEARLY_MORE 1.002

/* `tank` stands for the described tank, wherever that is taken. */
static Pose carried(const Scene *scene, Pose tank, Pose pose) {
    Pose within = pose_relative(scene->tank.shape.pose, pose);
    return (Pose){pose_apply(tank, within.position), quat_multiply(tank.rotation, within.rotation)};
}

/* In proportion to the volume of a shape's box that lies in the tank at `start`. The box stands for
 * the shape, as meshes are not baked yet. */
static double volume_held(const Scene *scene, Vec half, Pose pose, Pose start) {
    bool is_flat = scene->dimensions == 2;
    int side = is_flat ? 64 : 16, held = 0;
    for (int i = 0; i < SURVEYED_POINTS; i++) {
        Vec point = vec(0, 0, 0);
        for (int axis = 0, rest = i; axis < 3; axis += is_flat ? 2 : 1, rest /= side)
            point.at[axis] = half.at[axis] * ((2 * (rest % side) + 1.0) / side - 1);
        held += shape_distance(&scene->tank.shape, scene->dimensions,
                               pose_undo(start, pose_apply(pose, point))) < 0;
    }
    return held * half.x * (is_flat ? 1 : half.y) * half.z;
}

static double fluid_held(const Scene *scene, Pose carrier, Pose start) {
    double volume = 0;
    for (size_t i = 0; i < scene->fluid_count; i++) {
        const Shape *shape = &scene->fluids[i].shape;
        volume += volume_held(scene, shape->half, carried(scene, carrier, shape->pose), start);
    }
    return volume;
}

static bool is_same_pose(Pose a, Pose b) {
    return vec_length(vec_sub(a.position, b.position)) == 0 && a.rotation.w == b.rotation.w;
}

/* The liquid stays level, unless the tank holds more of it turned. If it holds the most with the
 * liquid left alone, the scene was written for the tank's start. */
void carry_fluid_to_start(Scene *scene) {
    Pose described = scene->tank.shape.pose, start = motion_pose(&scene->tank, 0);
    if (is_same_pose(described, start))
        return;
    Pose choices[] = {{start.position, described.rotation}, start, described}, best = choices[0];
    for (size_t i = 1; i < COUNT_OF(choices); i++)
        if (fluid_held(scene, choices[i], start) > CLEARLY_MORE * fluid_held(scene, best, start))
            best = choices[i];
    for (Fluid *fluid = scene->fluids; fluid < scene->fluids + scene->fluid_count; fluid++) {
        fluid->shape.pose = carried(scene, best, fluid->shape.pose);
        fluid->velocity = quat_rotate(best.rotation, fluid->velocity);
    }
}
