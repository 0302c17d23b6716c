#include "geometry/shape.h"

#include <stdlib.h>

static double larger(double a, double b) {
    return a > b ? a : b;
}

/* From the distances past each pair of faces, which meet at right angles. */
static double combine(double a, double b, double c) {
    double most = larger(a, larger(b, c));
    return most <= 0 ? most : vec_length(vec(larger(a, 0), larger(b, 0), larger(c, 0)));
}

/* The gradient of combine(). */
static Vec combine_gradient(Vec past) {
    int most = largest_axis(past);
    if (past.at[most] <= 0)
        return vec(most == 0, most == 1, most == 2);
    return vec_unit(vec(larger(past.x, 0), larger(past.y, 0), larger(past.z, 0)));
}

static Vec past_box(Vec half, int dimensions, Vec p) {
    return vec(fabs(p.x) - half.x, dimensions == 3 ? fabs(p.y) - half.y : -INFINITY,
               fabs(p.z) - half.z);
}

static Vec past_cylinder(Vec half, Vec p) {
    return vec(sqrt(p.x * p.x + p.y * p.y) - half.x, -INFINITY, fabs(p.z) - half.z);
}

static double mix(double a, double b, double t) {
    return a + (b - a) * t;
}

/* Beyond the grid, it is the value at the nearest point of it plus the way there. */
static double grid_distance(const DistanceGrid *grid, Vec point) {
    size_t stride[3] = {1, (size_t)grid->size[0], (size_t)grid->size[0] * grid->size[1]};
    const float *v = grid->values;
    Vec t, beyond;
    for (int axis = 0; axis < 3; axis++) {
        double at = (point.at[axis] - grid->origin.at[axis]) / grid->cell;
        double last = grid->size[axis] - 1;
        double within = at > 0 ? (at < last ? at : last) : 0;
        int node = within < last ? (int)within : (int)last - 1;
        beyond.at[axis] = at - within;
        t.at[axis] = within - node;
        v += node * stride[axis];
    }
    double layers[2];
    for (int k = 0; k < 2; k++, v += stride[2])
        layers[k] = mix(mix(v[0], v[1], t.x), mix(v[stride[1]], v[stride[1] + 1], t.x), t.y);
    return mix(layers[0], layers[1], t.z) + grid->cell * vec_length(beyond);
}

static Vec grid_gradient(const DistanceGrid *grid, int dimensions, Vec point) {
    Vec gradient = vec(0, 0, 0);
    for (int axis = 0; axis < 3; axis += dimensions == 3 ? 1 : 2) {
        Vec ahead = point, behind = point;
        ahead.at[axis] += grid->cell / 4;
        behind.at[axis] -= grid->cell / 4;
        gradient.at[axis] = grid_distance(grid, ahead) - grid_distance(grid, behind);
    }
    return gradient;
}

double shape_distance(const Shape *shape, int dimensions, Vec local) {
    if (dimensions == 2)
        local.y = 0;
    if (shape->kind == SHAPE_SPHERE)
        return vec_length(local) - shape->half.x;
    if (shape->kind == SHAPE_MESH)
        return grid_distance(&shape->grid, local);
    Vec past = shape->kind == SHAPE_BOX ? past_box(shape->half, dimensions, local)
                                        : past_cylinder(shape->half, local);
    return combine(past.x, past.y, past.z);
}

static Vec gradient_of(const Shape *shape, int dimensions, Vec p) {
    if (shape->kind == SHAPE_SPHERE)
        return p;
    if (shape->kind == SHAPE_MESH)
        return grid_gradient(&shape->grid, dimensions, p);
    if (shape->kind == SHAPE_BOX) {
        Vec way = combine_gradient(past_box(shape->half, dimensions, p));
        return vec(copysign(way.x, p.x), copysign(way.y, p.y), copysign(way.z, p.z));
    }
    Vec way = combine_gradient(past_cylinder(shape->half, p));
    Vec outwards = p.x != 0 || p.y != 0 ? vec_unit(vec(p.x, p.y, 0)) : vec(1, 0, 0);
    return vec(outwards.x * way.x, outwards.y * way.x, copysign(way.z, p.z));
}

Vec shape_normal(const Shape *shape, int dimensions, Vec local) {
    if (dimensions == 2)
        local.y = 0;
    Vec normal = vec_unit(gradient_of(shape, dimensions, local));
    return vec_dot(normal, normal) > 0 ? normal : vec(0, 0, 1);
}

/* How far the shape reaches along a unit vector of its own frame. */
static double reach_along(const Shape *shape, Vec way) {
    Vec half = shape->half;
    if (shape->kind == SHAPE_SPHERE)
        return half.x;
    if (shape->kind == SHAPE_CYLINDER)
        return half.x * hypot(way.x, way.y) + half.z * fabs(way.z);
    return half.x * fabs(way.x) + half.y * fabs(way.y) + half.z * fabs(way.z);
}

Bounds shape_bounds(const Shape *shape, int dimensions, Pose pose) {
    Vec reach = vec(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        Vec way = vec(axis == 0, axis == 1, axis == 2);
        if (axis_used(dimensions, axis))
            reach.at[axis] = reach_along(shape, quat_rotate(quat_inverse(pose.rotation), way));
    }
    return (Bounds){vec_sub(pose.position, reach), vec_add(pose.position, reach)};
}

void shape_free(Shape *shape) {
    free(shape->grid.values);
    free(shape->surface.vertices);
    free(shape->surface.indices);
    shape->grid = (DistanceGrid){0};
    shape->surface = (Triangles){0};
}

Quat quat_from_angles(Vec radians) {
    Quat rotation = quat_from_turn(vec(radians.x, 0, 0));
    rotation = quat_multiply(quat_from_turn(vec(0, radians.y, 0)), rotation);
    return quat_multiply(quat_from_turn(vec(0, 0, radians.z)), rotation);
}
