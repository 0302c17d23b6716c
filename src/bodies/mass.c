#include "bodies/mass.h"

/* `second` holds the means over the volume of x_i x_j, measured from the centre. */
typedef struct Moments {
    double volume, area;
    Vec center;
    Matrix second;
} Moments;

static Moments centred(double volume, double area, double xx, double yy, double zz) {
    return (Moments){volume, area, vec(0, 0, 0), {{vec(xx, 0, 0), vec(0, yy, 0), vec(0, 0, zz)}}};
}

static Moments simple_moments(const Shape *shape, int dimensions) {
    double x = shape->half.x, y = shape->half.y, z = shape->half.z, rr = x * x;
    if (shape->kind == SHAPE_CYLINDER)
        return centred(2 * PI * rr * z, 2 * PI * x * (x + 2 * z), rr / 4, rr / 4, z * z / 3);
    if (shape->kind == SHAPE_SPHERE)
        return dimensions == 3 ? centred(4 * PI * rr * x / 3, 4 * PI * rr, rr / 5, rr / 5, rr / 5)
                               : centred(PI * rr, 2 * PI * x, rr / 4, 0, rr / 4);
    return dimensions == 3
               ? centred(8 * x * y * z, 8 * (x * y + y * z + z * x), rr / 3, y * y / 3, z * z / 3)
               : centred(4 * x * z, 4 * (x + z), rr / 3, 0, z * z / 3);
}

/* From the distances and not the triangles, so that it is the body that the liquid meets: with its
 * holes closed and its sheets thickened. */
static Moments grid_moments(const DistanceGrid *grid, int dimensions) {
    Moments sum = {0};
    size_t count = grid_node_count(grid);
    double cell = pow(grid->cell, dimensions);
    for (size_t i = 0; i < count; i++) {
        Vec node = grid_node(grid, i);
        double depth = -grid->values[i] / grid->cell;
        if (depth < -1 || (dimensions == 2 && node.y != grid->origin.y))
            continue;
        node.y *= dimensions == 3;
        double volume = cell * fmin(fmax(0.5 + depth, 0), 1);
        sum.volume += volume;
        sum.area += cell / grid->cell * fmax(1 - fabs(depth), 0);
        sum.center = vec_add_scaled(sum.center, node, volume);
        for (int axis = 0; axis < 3; axis++)
            sum.second.rows[axis] =
                vec_add_scaled(sum.second.rows[axis], node, volume * node.at[axis]);
    }
    sum.volume = fmax(sum.volume, cell);
    sum.center = vec_scale(sum.center, 1 / sum.volume);
    for (int axis = 0; axis < 3; axis++) {
        Vec *row = &sum.second.rows[axis];
        *row = vec_add_scaled(vec_scale(*row, 1 / sum.volume), sum.center, -sum.center.at[axis]);
        row->at[axis] = fmax(row->at[axis], grid->cell * grid->cell / 12);
    }
    return sum;
}

static Matrix invert_symmetric(const Vec *rows) {
    double scale = 1 / vec_dot(rows[0], vec_cross(rows[1], rows[2]));
    Matrix inverse;
    for (int i = 0; i < 3; i++)
        inverse.rows[i] = vec_scale(vec_cross(rows[(i + 1) % 3], rows[(i + 2) % 3]), scale);
    return inverse;
}

Bulk bulk_of(const Shape *shape, int dimensions) {
    Moments moments = shape->kind == SHAPE_MESH ? grid_moments(&shape->grid, dimensions)
                                                : simple_moments(shape, dimensions);
    Bulk bulk = {
        .volume = moments.volume, .area = moments.area, .center = moments.center, .lightness = 1};
    const Vec *second = moments.second.rows;
    if (dimensions == 2) {
        bulk.inertia.rows[1].y = bulk.volume * (second[0].x + second[2].z);
        bulk.inverse_inertia.rows[1].y = 1 / bulk.inertia.rows[1].y;
        return bulk;
    }
    for (int axis = 0; axis < 3; axis++) {
        bulk.inertia.rows[axis] = vec_scale(second[axis], -bulk.volume);
        bulk.inertia.rows[axis].at[axis] += bulk.volume * (second[0].x + second[1].y + second[2].z);
    }
    bulk.inverse_inertia = invert_symmetric(bulk.inertia.rows);
    return bulk;
}

static double inertia_about(const Bulk *bulk, Vec point, Vec axis) {
    Vec arm = vec_cross(axis, vec_sub(bulk->center, point));
    return vec_dot(axis, matrix_apply(bulk->inertia.rows, axis)) + bulk->volume * vec_dot(arm, arm);
}

Bulk bulk_of_solid(const Solid *solid, int dimensions) {
    const Bulk uniform = bulk_of(&solid->shape, dimensions);
    Bulk bulk = uniform;
    Pose pose = solid->shape.pose;
    Quat into_own = quat_inverse(pose.rotation);
    if (!isnan(solid->heft.center.x))
        bulk.center = pose_undo(pose, solid->heft.center);
    if (!isnan(solid->heft.inertia.x)) {
        bulk.inertia = bulk.inverse_inertia = (Matrix){0};
        for (int axis = 0; axis < 3; axis++) {
            Vec way = quat_rotate(into_own, face_inwards(2 * axis));
            double moment = solid->heft.inertia.at[axis] / solid->density;
            for (int row = 0; (dimensions == 3 || axis == 1) && row < 3; row++) {
                bulk.inertia.rows[row] =
                    vec_add_scaled(bulk.inertia.rows[row], way, way.at[row] * moment);
                bulk.inverse_inertia.rows[row] =
                    vec_add_scaled(bulk.inverse_inertia.rows[row], way, way.at[row] / moment);
            }
        }
    }
    bool is_hinged = solid->joint.kind == JOINT_HINGE;
    Vec point = is_hinged ? pose_undo(pose, solid->joint.point) : bulk.center;
    for (int k = 0; solid->joint.kind != JOINT_SLIDE && k < 3; k++) {
        Vec axis = is_hinged ? quat_rotate(into_own, solid->joint.axis)
                             : face_inwards(dimensions == 3 ? 2 * k : 2);
        bulk.lightness = fmax(bulk.lightness, inertia_about(&uniform, point, axis) /
                                                  inertia_about(&bulk, point, axis));
    }
    return bulk;
}

double extent_along(const Shape *shape, Pose pose, Vec way) {
    Vec local = quat_rotate(quat_inverse(pose.rotation), way), half = shape->half;
    if (shape->kind == SHAPE_SPHERE)
        return half.x;
    if (shape->kind == SHAPE_CYLINDER)
        return half.x * hypot(local.x, local.y) + half.z * fabs(local.z);
    return half.x * fabs(local.x) + half.y * fabs(local.y) + half.z * fabs(local.z);
}

double speed_of_spin(const Shape *shape, Pose pose, Vec spin) {
    if (shape->kind == SHAPE_SPHERE || vec_dot(spin, spin) == 0)
        return vec_length(spin) * shape->half.x;
    Vec local = quat_rotate(quat_inverse(pose.rotation), spin), half = shape->half;
    double top = 0;
    for (int i = 0; i < 4; i++) {
        Vec corner = vec(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, half.z);
        top = fmax(top, vec_length(vec_cross(local, corner)));
    }
    return top;
}
