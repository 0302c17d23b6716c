#include "reference/walls.h"

/* In `axes` dimensions. */
static Distance box_distance(Vec point, Vec half, int axes) {
    Vec outside = {0};
    int nearest = 0;
    for (int axis = 0; axis < axes; axis++) {
        double beyond = fabs(point.at[axis]) - half.at[axis];
        outside.at[axis] = copysign(fmax(beyond, 0), point.at[axis]);
        if (beyond > fabs(point.at[nearest]) - half.at[nearest])
            nearest = axis;
    }
    if (vec_length(outside) > 0)
        return (Distance){vec_length(outside), vec_unit(outside)};
    Distance inside = {.value = fabs(point.at[nearest]) - half.at[nearest]};
    inside.normal.at[nearest] = copysign(1, point.at[nearest]);
    return inside;
}

static Distance cylinder_distance(Vec point, Vec half) {
    Vec across = vec(point.x, point.y, 0);
    Distance flat = box_distance(vec(vec_length(across), point.z, 0), vec(half.x, half.z, 0), 2);
    return (Distance){flat.value,
                      vec_add_scaled(vec(0, 0, flat.normal.y), vec_unit(across), flat.normal.x)};
}

/* The B-spline of degree 1 or 2 at the distance x from its node number `tap`, and its slope. */
static double spline(int degree, int tap, double x, double *slope) {
    double a = fabs(x);
    if (degree == 1) {
        *slope = tap ? 1 : -1;
        return 1 - a;
    }
    *slope = a < 0.5 ? -2 * x : -copysign(fmax(1.5 - a, 0), x);
    return a < 0.5 ? 0.75 - a * a : pow(fmax(1.5 - a, 0), 2) / 2;
}

/* Beyond the grid, it is that of the nearest point whose nodes are all there. */
static Distance mesh_distance(const Reference *r, const Collider *mesh, Vec point, int degree) {
    const int size[3] = {mesh->grid_size.x, mesh->grid_size.y, mesh->grid_size.z};
    Vec node = vec_scale(vec_sub(point, vec_of(mesh->grid_origin)), mesh->grid_origin.w);
    double margin = (degree - 1) / 2.0;
    int taps = degree + 1;
    Distance sum = {0};
    for (int corner = 0; corner < taps * taps * taps; corner++) {
        size_t index = 0;
        double weight[3];
        double slope[3];
        for (int axis = 2, rest = corner; axis >= 0; axis--, rest /= taps) {
            double at = fmin(fmax(node.at[axis], margin), size[axis] - 1 - margin);
            double first = fmin(floor(at - margin), size[axis] - taps);
            weight[axis] = spline(degree, rest % taps, at - first - rest % taps, &slope[axis]);
            double own = fmax(first + rest % taps, 0); /* a 2D grid has too few rows along y */
            index = index * (size_t)size[axis] + (size_t)own;
        }
        double value = r->volumes[(size_t)mesh->grid_size.w + index];
        sum.value += value * weight[0] * weight[1] * weight[2];
        for (int axis = 0; axis < 3; axis++)
            sum.normal.at[axis] +=
                value * slope[axis] * weight[(axis + 1) % 3] * weight[(axis + 2) % 3];
    }
    if (r->params.dimensions == 2)
        sum.normal.y = 0;
    return (Distance){sum.value, vec_unit(sum.normal),
                      1 - vec_length(sum.normal) * mesh->grid_origin.w};
}

Vec offset_from(const Reference *r, const Collider *collider, Vec point, Float4 from) {
    Vec offset = vec_sub(point, vec_of(from)), wrapped = shortest(r, offset);
    return vec(collider->kind.z ? wrapped.x : offset.x, collider->kind.w ? wrapped.y : offset.y,
               offset.z);
}

static Distance shape_distance(const Reference *r, const Collider *collider, Vec point,
                               double reach, int mesh_degree) {
    const Float4 axes[3] = {collider->axis_x, collider->axis_y, collider->axis_z};
    Vec local;
    Vec half;
    for (int axis = 0; axis < 3; axis++) {
        local.at[axis] =
            vec_dot(offset_from(r, collider, point, collider->center), vec_of(axes[axis]));
        half.at[axis] = axes[axis].w;
        if (!(fabs(local.at[axis]) < half.at[axis] + reach))
            return (Distance){.value = INFINITY};
    }
    Distance found = {vec_length(local) - half.x, vec_unit(local)};
    if (collider->kind.x == COLLIDER_BOX)
        found = box_distance(local, half, 3);
    else if (collider->kind.x == COLLIDER_CYLINDER)
        found = cylinder_distance(local, half);
    else if (collider->kind.x == COLLIDER_MESH)
        found = mesh_distance(r, collider, local, mesh_degree);
    Vec normal = {0};
    for (int axis = 0; axis < 3; axis++)
        normal = vec_add_scaled(normal, vec_of(axes[axis]), found.normal.at[axis]);
    return (Distance){found.value, normal, found.flatness};
}

Distance collider_distance(const Reference *r, const Collider *collider, Vec point, double reach) {
    return shape_distance(r, collider, point, reach, 1);
}

Distance rounded_distance(const Reference *r, const Collider *collider, Vec point, double reach) {
    return shape_distance(r, collider, point, reach, 2);
}

int walls_count(const Reference *r) {
    return r->scenery->boundary.plane_count + r->scenery->boundary.solid_count;
}

const Collider *wall_owner(const Reference *r, int wall) {
    int solid = wall - r->scenery->boundary.plane_count;
    return &r->scenery->colliders[solid < 0 ? 0 : 1 + solid];
}

Distance wall_distance(const Reference *r, int wall, Vec point, double reach) {
    if (wall >= r->scenery->boundary.plane_count)
        return collider_distance(r, wall_owner(r, wall), point, reach);
    Float4 plane = r->scenery->boundary.planes[wall];
    return (Distance){vec_dot(vec_of(plane), point) + plane.w, vec_of(plane)};
}

Distance rounded_wall_distance(const Reference *r, int wall, Vec point, double reach) {
    return wall < r->scenery->boundary.plane_count
               ? wall_distance(r, wall, point, reach)
               : rounded_distance(r, wall_owner(r, wall), point, reach);
}

Vec collider_velocity(const Reference *r, const Collider *collider, Vec point) {
    return vec_add(
        vec_of(collider->velocity),
        vec_cross(vec_of(collider->spin), offset_from(r, collider, point, collider->pivot)));
}
