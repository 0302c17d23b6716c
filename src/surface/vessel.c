#include "surface/vessel.h"

#include <stdlib.h>

/* Under half a cell, so that it takes only the vertices that were made on that wall. */
static const double CLING = 0.35;
/* Of the way to a wall. The rest keeps two vertices from ending at one place. */
static const double NEARLY = 0.995;

spume_status vessel_create(Vessel *vessel, const Scene *scene, const Pose *poses, const Bins *bins,
                           spume_error *error) {
    Vec half = scene->tank.shape.half;
    *vessel = (Vessel){.bins = bins,
                       .tank = {bins_to_lattice(bins, pose_apply(poses[0], vec_scale(half, -1))),
                                bins_to_lattice(bins, pose_apply(poses[0], half))},
                       .shells = calloc(scene->solid_count + 1, sizeof(Shell))};
    if (!walls_place(&vessel->walls, scene, poses) || !vessel->shells)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; scene->dimensions == 3 && i < scene->solid_count; i++) {
        const Shape *shape = &scene->solids[i].shape;
        Shell *shell = &vessel->shells[i];
        shell->mesh.triangles = shape->surface;
        if (shape->kind == SHAPE_MESH && shape->baked.thickened &&
            !tree_build(&shell->mesh, &shell->tree))
            return OUT_OF_MEMORY(error);
    }
    return SPUME_OK;
}

void vessel_free(Vessel *vessel) {
    for (size_t i = 0; vessel->shells && i < vessel->walls.scene->solid_count; i++)
        tree_free(&vessel->shells[i].tree);
    free(vessel->shells);
    walls_free(&vessel->walls);
}

bool vessel_is_near(const Vessel *vessel, Bounds box, double reach) {
    const Bins *bins = vessel->bins;
    for (int axis = 0; axis < 3; axis++)
        if (axis_used(bins->dimensions, axis) &&
            (box.min.at[axis] - reach < vessel->tank.min.at[axis] ||
             box.max.at[axis] + reach > vessel->tank.max.at[axis]))
            return true;
    double radius = vec_length(bounds_size(box)) / 2 + reach;
    BoundsSearch near =
        walls_near(&vessel->walls, bins_to_scene(bins, bounds_middle(box)), radius * bins->cell);
    return bounds_search_next(&near);
}

static Vec solid_normal(const Vessel *vessel, size_t solid, Vec in_scene) {
    return quat_rotate(quat_inverse(vessel->bins->frame.rotation),
                       walls_solid_normal(&vessel->walls, solid, in_scene));
}

double vessel_room(const Vessel *vessel, Vec point, Vec *normal) {
    const Bins *bins = vessel->bins;
    double least = REACH;
    Vec away = vec(0, 0, 1);
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, sign = face % 2 ? -1 : 1;
        double at = (sign > 0 ? vessel->tank.min : vessel->tank.max).at[axis];
        if (axis_used(bins->dimensions, axis) && sign * (point.at[axis] - at) < least) {
            least = sign * (point.at[axis] - at);
            away = vec(sign * (axis == 0), sign * (axis == 1), sign * (axis == 2));
        }
    }
    size_t nearest = SIZE_MAX;
    Vec in_scene = bins_to_scene(bins, point);
    for (BoundsSearch near = walls_near(&vessel->walls, in_scene, REACH * bins->cell);
         bounds_search_next(&near);) {
        double distance = walls_solid_distance(&vessel->walls, near.item, in_scene) / bins->cell;
        if (distance < least) {
            least = distance;
            nearest = near.item;
        }
    }
    if (normal)
        *normal = nearest == SIZE_MAX ? away : solid_normal(vessel, nearest, in_scene);
    return least;
}

/* A wall that was thickened for the particles' sake is met where it is drawn. */
static Vec way_to_solid(const Vessel *vessel, size_t solid, Vec point, bool clings) {
    const Bins *bins = vessel->bins;
    Vec in_scene = bins_to_scene(bins, point);
    double distance = walls_solid_distance(&vessel->walls, solid, in_scene) / bins->cell;
    const Tree *tree = &vessel->shells[solid].tree;
    if (distance >= (clings ? CLING : 0) || (tree->branches && !clings))
        return vec(0, 0, 0);
    if (tree->branches) {
        Pose pose = vessel->walls.poses[solid];
        double limit = 2 * bins->cell;
        Nearest drawn = tree_nearest(tree, pose_undo(pose, in_scene), 0, limit);
        if (drawn.distance < limit)
            return vec_sub(bins_to_lattice(bins, pose_apply(pose, drawn.point)), point);
    }
    return vec_scale(solid_normal(vessel, solid, in_scene), -distance);
}

Vec vessel_settle(const Vessel *vessel, Vec point, bool clings) {
    const Bins *bins = vessel->bins;
    Vec in_plane = vec(point.x, bins->dimensions == 3 ? point.y : FLAT_LAYER, point.z);
    for (BoundsSearch near = walls_near(&vessel->walls, bins_to_scene(bins, in_plane), bins->cell);
         bounds_search_next(&near);)
        point = vec_add_scaled(point, way_to_solid(vessel, near.item, point, clings), NEARLY);
    for (int axis = 0; axis < 3; axis += bins->dimensions == 3 ? 1 : 2) {
        double *at = &point.at[axis];
        double below = vessel->tank.min.at[axis] - *at, above = *at - vessel->tank.max.at[axis];
        if (fmax(below, above) > 0)
            *at += below > above ? below : -above;
    }
    return point;
}
