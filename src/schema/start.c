/* A table may have taken the tank elsewhere by time 0. What is in it goes along. */
#include "schema/stages.h"

#include "base/sized.h"

enum { SURVEYED_POINTS = 4096 };
#define CLEARLY_MORE 1.002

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

/* With no fluid, the number of its emitters that the tank holds. */
static double liquid_held(const Scene *scene, Pose carrier, Pose start) {
    const Shape *tank = &scene->tank.shape;
    double volume = 0;
    for (size_t i = 0; i < scene->fluid_count; i++) {
        const Shape *shape = &scene->fluids[i].shape;
        volume +=
            volume_held(scene, shape->half, pose_carried(tank->pose, carrier, shape->pose), start);
    }
    for (size_t i = 0; scene->fluid_count == 0 && i < scene->emitter_count; i++) {
        Vec nozzle = pose_apply(carrier, pose_undo(tank->pose, scene->emitters[i].position));
        volume += shape_distance(tank, scene->dimensions, pose_undo(start, nozzle)) <=
                  1e-9 * vec_length(tank->half);
    }
    return volume;
}

/* The liquid stays level, unless the tank holds more of it turned. If it holds the most with the
 * liquid left alone, the scene was written for the tank's start. */
void carry_to_start(const Reader *reader) {
    Scene *scene = reader->scene;
    Pose described = scene->tank.shape.pose, start = motion_pose(&scene->tank, 0);
    scene->tank_home = start;
    if (pose_equals(described, start) || reader->description->has_first_defaults)
        return;
    Pose choices[] = {{start.position, described.rotation}, start, described};
    size_t best = 0;
    for (size_t i = 1; i < COUNT_OF(choices); i++)
        if (liquid_held(scene, choices[i], start) >
            CLEARLY_MORE * liquid_held(scene, choices[best], start))
            best = i;
    if (best == COUNT_OF(choices) - 1)
        return;
    scene->tank_home = described;
    for (Fluid *fluid = scene->fluids; fluid < scene->fluids + scene->fluid_count; fluid++) {
        fluid->shape.pose = pose_carried(described, choices[best], fluid->shape.pose);
        fluid->velocity = quat_rotate(choices[best].rotation, fluid->velocity);
    }
}
