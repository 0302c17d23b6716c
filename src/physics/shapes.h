/* Signed distances to the tank, the solids and the drains. */
#ifndef SPUME_PHYSICS_SHAPES_H
#define SPUME_PHYSICS_SHAPES_H

#include "physics/nearby.h"
#include "physics/periodic.h"

#define FAR_AWAY 1e18f

STRUCT(Surface) {
    real distance; /* positive on the liquid's side */
    real3 normal;
    real steepness; /* the length of the distance's gradient: under 1 in a rounded crease */
};

FUNCTION Surface surface_along(real distance, real3 direction) {
    Surface surface;
    surface.distance = distance;
    surface.normal = scale3(direction, 1.0f / greater(length3(direction), splat(1e-15f)));
    surface.steepness = splat(1.0f);
    return surface;
}

FUNCTION real with_sign_of(real value, real signed_value) {
    return choose(below(signed_value, splat(0.0f)), -value, value);
}

/* `beyond` is |point| minus the half extents. */
FUNCTION Surface box_surface(real3 point, real3 beyond) {
    real top = greater(beyond.x, greater(beyond.y, beyond.z));
    real3 outside = make3(positive(beyond.x), positive(beyond.y), positive(beyond.z));
    real3 face = make3(at_least(beyond.x, top), at_least(beyond.y, top), at_least(beyond.z, top));
    mask is_outside = below(splat(1e-12f), top);
    real3 away = choose3(is_outside, outside, face);
    return surface_along(choose(is_outside, length3(outside), top),
                         make3(with_sign_of(away.x, point.x), with_sign_of(away.y, point.y),
                               with_sign_of(away.z, point.z)));
}

/* A rectangle, turned about z. */
FUNCTION Surface cylinder_surface(real3 point, float radius, real beyond_end) {
    real across = root(point.x * point.x + point.y * point.y);
    Surface surface = box_surface(make3(across, splat(0.0f), point.z),
                                  make3(across - radius, splat(-FAR_AWAY), beyond_end));
    real radial = surface.normal.x / greater(across, splat(1e-15f));
    surface.normal = make3(radial * point.x, radial * point.y, surface.normal.z);
    return surface;
}

/* Trilinear interpolation, and its gradient. */
FUNCTION Surface mesh_surface(Context cx, int index, real3 point) {
    Int4 size = COLLIDER(index).grid_size;
    Float4 origin = COLLIDER(index).grid_origin;
    real3 node = scale3(sub3(point, splat3(origin)), splat(origin.w));
    real3 low = make3(whole_between(node.x, size.x - 2), whole_between(node.y, size.y - 2),
                      whole_between(node.z, size.z - 2));
    real3 t = sub3(node, low);
    t = make3(saturate(t.x), saturate(t.y), saturate(t.z));
    whole first = to_whole(low.x) + size.x * (to_whole(low.y) + size.y * to_whole(low.z)) + size.w;

    real4 layer[2]; /* x and y derivatives, and the value in w */
    for (int z = 0; z < 2; z++) {
        whole corner = first + z * size.x * size.y;
        real3 front = VOLUME_ROW(corner);
        real3 back = VOLUME_ROW(corner + size.x);
        real front_rise = front.y - front.x;
        real back_rise = back.y - back.x;
        real rise_x = front_rise + t.y * (back_rise - front_rise);
        real rise_y = back.x - front.x + t.x * (back_rise - front_rise);
        layer[z] =
            make4(make3(rise_x, rise_y, splat(0.0f)), front.x + t.x * front_rise + t.y * rise_y);
    }
    real3 gradient = madd3(layer[0].xyz, sub3(layer[1].xyz, layer[0].xyz), t.z);
    gradient.z = layer[1].w - layer[0].w;
    if (PARAMS.dimensions == 2)
        gradient.y = splat(0.0f);
    return surface_along(layer[0].w + t.z * gradient.z, gradient);
}

/* The three nodes that a quadratic B-spline takes along an axis. */
STRUCT(Taps) {
    whole first;
    real3 weight, slope;
};

FUNCTION Taps spline_taps(real node, int last_first) {
    real first = whole_between(node - 0.5f, last_first);
    real t = saturate(node - 0.5f - first);
    real rest = 1.0f - t;
    Taps taps;
    taps.first = to_whole(first);
    taps.weight = make3(0.5f * rest * rest, 0.5f + t * rest, 0.5f * t * t);
    taps.slope = make3(-rest, rest - t, t);
    return taps;
}

/* Over three by three nodes: the x and y derivatives, and the value in z. */
FUNCTION real3 spline_layer(Context cx, whole first, int row_step, Taps x, Taps y) {
    real3 front = VOLUME_ROW(first);
    real3 middle = VOLUME_ROW(first + row_step);
    real3 back = VOLUME_ROW(first + 2 * row_step);
    real3 row = madd3(madd3(scale3(front, y.weight.x), middle, y.weight.y), back, y.weight.z);
    real3 rise = madd3(madd3(scale3(front, y.slope.x), middle, y.slope.y), back, y.slope.z);
    return make3(dot3(row, x.slope), dot3(rise, x.weight), dot3(row, x.weight));
}

/* The same field through a spline, which leaves flat faces as they are and rounds creases. */
FUNCTION Surface rounded_mesh_surface(Context cx, int index, real3 point) {
    Int4 size = COLLIDER(index).grid_size;
    Float4 origin = COLLIDER(index).grid_origin;
    real3 node = scale3(sub3(point, splat3(origin)), splat(origin.w));
    bool is_flat = PARAMS.dimensions == 2; /* then one row stands for all three */
    Taps x = spline_taps(node.x, size.x - 3);
    Taps y = spline_taps(node.y, is_flat ? 0 : size.y - 3);
    Taps z = spline_taps(node.z, size.z - 3);
    whole first = x.first + size.x * (y.first + size.y * z.first) + size.w;
    int row_step = is_flat ? 0 : size.x;
    real3 low = spline_layer(cx, first, row_step, x, y);
    real3 middle = spline_layer(cx, first + size.x * size.y, row_step, x, y);
    real3 high = spline_layer(cx, first + 2 * size.x * size.y, row_step, x, y);
    real3 gradient = madd3(madd3(scale3(low, z.weight.x), middle, z.weight.y), high, z.weight.z);
    real distance = gradient.z;
    gradient.z = dot3(make3(low.z, middle.z, high.z), z.slope);
    if (is_flat)
        gradient.y = splat(0.0f);
    Surface surface = surface_along(distance, gradient);
    surface.steepness = origin.w * length3(gradient);
    return surface;
}

/* Points more than `reach` from the bounds may be called far away. */
FUNCTION Surface shape_surface(Context cx, int index, real3 position, real reach, bool rounded) {
    real3 axis_x = splat3(COLLIDER(index).axis_x);
    real3 axis_y = splat3(COLLIDER(index).axis_y);
    real3 axis_z = splat3(COLLIDER(index).axis_z);
    real3 offset = offset_from(cx, index, position, COLLIDER(index).center);
    real3 point = make3(dot3(offset, axis_x), dot3(offset, axis_y), dot3(offset, axis_z));
    real3 beyond = make3(absolute(point.x) - COLLIDER(index).axis_x.w,
                         absolute(point.y) - COLLIDER(index).axis_y.w,
                         absolute(point.z) - COLLIDER(index).axis_z.w);
    mask is_near = below(greater(beyond.x, greater(beyond.y, beyond.z)), reach);

    Surface surface;
    surface.distance = splat(FAR_AWAY);
    surface.normal = zero3();
    surface.steepness = splat(0.0f);
    if (!any_lane(is_near))
        return surface;
    int kind = COLLIDER(index).kind.x;
    if (kind == COLLIDER_BOX)
        surface = box_surface(point, beyond);
    else if (kind == COLLIDER_SPHERE)
        surface = surface_along(length3(point) - COLLIDER(index).axis_x.w, point);
    else if (kind == COLLIDER_CYLINDER)
        surface = cylinder_surface(point, COLLIDER(index).axis_x.w, beyond.z);
    else if (rounded)
        surface = rounded_mesh_surface(cx, index, point);
    else
        surface = mesh_surface(cx, index, point);
    real3 normal = surface.normal;
    surface.normal = madd3(madd3(scale3(axis_x, normal.x), axis_y, normal.y), axis_z, normal.z);
    surface.distance = choose(is_near, surface.distance, splat(FAR_AWAY));
    return surface;
}

FUNCTION Surface collider_surface(Context cx, int index, real3 position, real reach) {
    return shape_surface(cx, index, position, reach, false);
}

/* The collider that a wall belongs to. */
FUNCTION int wall_body(Context cx, int wall) {
    return wall < BOUNDARY.plane_count ? 0 : wall - BOUNDARY.plane_count + 1;
}

FUNCTION real height_over(Float4 plane, real3 position) {
    return dot3(splat3(plane), position) + plane.w;
}

FUNCTION real plane_distance(Context cx, int plane, real3 position) {
    return height_over(BOUNDARY.planes[plane], position);
}

FUNCTION Surface wall_surface(Context cx, int wall, real3 position, real reach, bool rounded) {
    if (wall >= BOUNDARY.plane_count)
        return shape_surface(cx, wall_body(cx, wall), position, reach, rounded);
    Surface surface;
    surface.normal = splat3(BOUNDARY.planes[wall]);
    surface.distance = plane_distance(cx, wall, position);
    surface.steepness = splat(1.0f);
    return surface;
}

FUNCTION real3 body_velocity(Context cx, int body, real3 position) {
    real3 arm = arm_of(cx, body, position);
    return add3(splat3(COLLIDER(body).velocity), cross3(splat3(COLLIDER(body).spin), arm));
}

#endif
