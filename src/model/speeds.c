#include "model/speeds.h"

#include "bodies/mass.h"

/* The range of potential energy per unit mass over a box. */
static double potential_middle(Vec gravity, Bounds box) {
    return -vec_dot(gravity, vec_scale(vec_add(box.min, box.max), 0.5));
}

static double potential_spread(Vec gravity, Bounds box) {
    Vec half = vec_scale(vec_sub(box.max, box.min), 0.5);
    return fabs(gravity.x) * half.x + fabs(gravity.y) * half.y + fabs(gravity.z) * half.z;
}

static Bounds tank_at_start(const Scene *scene) {
    return shape_bounds(&scene->tank.shape, scene->dimensions, motion_pose(&scene->tank, 0));
}

double speed_after_fall(const Scene *scene, Bounds box, double speed) {
    Bounds tank = tank_at_start(scene);
    double spread = potential_spread(scene->gravity, tank);
    double lowest = potential_middle(scene->gravity, tank) - spread;
    double highest = potential_middle(scene->gravity, box) + potential_spread(scene->gravity, box);
    return sqrt(speed * speed + 2 * fmin(fmax(highest - lowest, 0), 2 * spread));
}

static double shape_fall_speed(const Scene *scene, const Shape *shape, Pose pose, Vec velocity) {
    return speed_after_fall(scene, shape_bounds(shape, scene->dimensions, pose),
                            vec_length(velocity));
}

double capillary_speed(const Scene *scene) {
    return sqrt(scene->material.surface_tension / (scene->material.density * scene->spacing));
}

/* The tank, up to the level that the emitters could fill it to. */
static Bounds poured_pool(const Scene *scene) {
    Bounds pool = tank_at_start(scene);
    double floor_area =
        (pool.max.x - pool.min.x) * (scene->dimensions == 3 ? pool.max.y - pool.min.y : 1);
    double volume = 0;
    for (size_t k = 0; k < scene->emitter_count; k++)
        volume += emitter_volume_by(&scene->emitters[k], scene->emitters[k].stop);
    pool.max.z = fmin(pool.max.z, pool.min.z + volume / floor_area);
    return pool;
}

/* What its spring or its drive could give it, over its limits or else its own size. */
static double driven_speed(const Scene *scene, const Solid *solid) {
    const Joint *joint = &solid->joint;
    if (joint->drive == 0)
        return 0;
    double mass = solid->density * bulk_of(&solid->shape, scene->dimensions).volume;
    double size = 2 * vec_length(solid->shape.half), lever = joint->kind == JOINT_HINGE ? size : 1;
    double way = fmin(fabs(joint->limits[joint->drive > 0]), size / lever);
    double carried =
        scene->material.density * pow(size / 2, scene->dimensions); /* the liquid around it */
    return sqrt(2 * fabs(joint->drive) * way / (mass + carried));
}

static double speed_under_steady_gravity(const Scene *scene) {
    double speed = 0;
    for (size_t k = 0; k < scene->fluid_count; k++) {
        const Shape *shape = &scene->fluids[k].shape;
        speed = fmax(speed, shape_fall_speed(scene, shape, shape->pose, scene->fluids[k].velocity));
    }
    for (size_t k = 0; k < scene->emitter_count; k++) {
        const Emitter *emitter = &scene->emitters[k];
        Bounds nozzle = {emitter_start(scene, emitter), emitter_start(scene, emitter)};
        double jet = emitter->rate / emitter_area(emitter, scene->dimensions) +
                     motion_top_speed(&(Solid){.shape.pose = emitter_pose(emitter, 0),
                                               .motion = emitter->motion});
        speed = fmax(speed, speed_after_fall(scene, nozzle, jet));
    }
    if (scene->emitter_count > 0)
        speed = fmax(speed, speed_after_fall(scene, poured_pool(scene), 0));
    if (scene->fluid_count + scene->emitter_count == 0) /* the host may add liquid anywhere */
        speed = speed_after_fall(scene, tank_at_start(scene), 0);
    /* Liquid leaves a wall at up to twice the wall's speed. */
    double tank = motion_top_speed(&scene->tank), walls = 2 * tank;
    for (size_t k = 0; k < scene->solid_count; k++) {
        const Solid *solid = &scene->solids[k];
        walls =
            fmax(walls, 2 * (motion_top_speed(solid) + (solid->mount == MOUNT_TANK ? tank : 0)));
        walls = fmax(walls, 2 * driven_speed(scene, solid));
        if (solid->density > 0)
            speed = fmax(speed, shape_fall_speed(scene, &solid->shape, solid_start(scene, solid),
                                                 solid->velocity));
    }
    /* A drop four spacings in radius has the pressure sigma / (2 spacings). */
    speed = hypot(hypot(speed, walls), sqrt(0.5) * capillary_speed(scene));
    /* Where nothing sets a speed, any will do: a spacing in a tenth of a second. */
    return speed > 0 ? speed : 10 * scene->spacing;
}

/* Along a periodic axis there is no bottom to fall to. What gravity does there shows in the run. */
double expected_speed(const Scene *scene) {
    Scene steady = *scene;
    double speed = 0;
    for (int braking = 0; braking <= (scene->acceleration.count > 0); braking++) {
        steady.gravity =
            vec_add_scaled(scene->gravity, series_peak(&scene->acceleration), -braking);
        for (int axis = 0; axis < 3; axis++)
            steady.gravity.at[axis] *= scene->period.at[axis] == 0;
        speed = fmax(speed, speed_under_steady_gravity(&steady));
    }
    return speed;
}
