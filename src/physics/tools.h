/* Passes that the host asks for between steps. */
#ifndef SPUME_PHYSICS_TOOLS_H
#define SPUME_PHYSICS_TOOLS_H

#include "physics/kernel.h"
#include "physics/nozzle.h"
#include "physics/walls.h"

/* brush_a: the centre, and 1 / radius^2. brush_b: the velocity, and the strength. */
FUNCTION void pass_stir(Context cx) {
    real3 offset = sub3(READ4(position).xyz, splat3(PARAMS.brush_a));
    real blend = PARAMS.brush_b.w * positive(1.0f - dot3(offset, offset) * PARAMS.brush_a.w);
    real4 motion = READ4(velocity);
    real3 velocity = madd3(motion.xyz, sub3(splat3(PARAMS.brush_b), motion.xyz), blend);
    WRITE4(velocity, make4(velocity, motion.w));
}

/* brush_a and brush_b: the lowest and highest corners of a box. */
FUNCTION void pass_erase(Context cx) {
    real3 position = READ4(position).xyz;
    real3 low = sub3(position, splat3(PARAMS.brush_a));
    real3 high = sub3(splat3(PARAMS.brush_b), position);
    real depth = lesser(lesser(lesser(low.x, high.x), low.z), high.z);
    if (PARAMS.dimensions == 3)
        depth = lesser(depth, lesser(low.y, high.y));
    REMOVE_IF(below(splat(0.0f), depth));
}

/* 1 between the ends, and 0 outside, with a ramp of that width at each. */
FUNCTION real share_between(real place, float low, float high, float ramp) {
    return saturate((place - low) / ramp + 0.5f) - saturate((place - high) / ramp + 0.5f);
}

/* Counts the particles in a box of the tank's frame, from brush_a to brush_b. If brush_a.w is an
 * axis and not -1, each counts as its speed along that, and the ramps there are a spacing wide. */
FUNCTION void pass_gauge(Context cx) {
    real3 position = READ4(position).xyz;
    real3 offset = sub3(position, splat3(COLLIDER(0).center));
    real3 velocity = sub3(READ4(velocity).xyz, body_velocity(cx, 0, position));
    real sum = HAS(OPTION_NOZZLES) ? volume_share(READ4(nozzle)) : splat(1.0f);
    for (int axis = 0; axis < 3; axis++) {
        real3 way = splat3(axis == 0   ? COLLIDER(0).axis_x
                           : axis == 1 ? COLLIDER(0).axis_y
                                       : COLLIDER(0).axis_z);
        float low = axis == 0 ? PARAMS.brush_a.x : axis == 1 ? PARAMS.brush_a.y : PARAMS.brush_a.z;
        float high = axis == 0 ? PARAMS.brush_b.x : axis == 1 ? PARAMS.brush_b.y : PARAMS.brush_b.z;
        bool is_crossed = AS_INT(PARAMS.brush_a.w) == axis;
        sum *= share_between(dot3(offset, way), low, high,
                             (is_crossed ? 1.0f : 0.5f) * PARAMS.spacing);
        if (is_crossed)
            sum *= dot3(velocity, way);
    }
    TOTALS(splat(0.0f), splat(0.0f), positive(sum), positive(-sum));
}

/* What is around a point. point_liquid: the kernel sums of the offsets to it and of pressure.
 * point_flow: that of velocity. point_room: the kernel sum of 1, the distances to the nearest
 * particle and the nearest wall (in spacings, up to 1), and the walls' density. */
FUNCTION void pass_sample(Context cx) {
    real3 point = READ4(point).xyz;
    real3 offsets = zero3();
    real3 flow = zero3();
    real pressure = splat(0.0f);
    real fill = splat(0.0f);
    real nearest2 = splat(PARAMS.spacing * PARAMS.spacing);
    FOR_NEIGHBOURS (j) {
        real3 offset = offset_between(cx, point, GATHER4(position, j).xyz);
        Pair pair = base_pair(cx, offset, dot3(offset, offset));
        if (HAS(OPTION_NOZZLES))
            pair.weight *= volume_share(GATHER4(nozzle, j));
        offsets = madd3(offsets, pair.offset, pair.weight);
        flow = madd3(flow, GATHER4(velocity, j).xyz, pair.weight);
        pressure += pair.weight * GATHER1(pressure, j);
        fill += pair.weight;
        nearest2 = lesser(nearest2, pair.distance2);
    }
    real clearance = splat(PARAMS.spacing);
    FOR_WALLS_NEAR (near, point, splat(PARAMS.spacing))
        clearance =
            lesser(clearance, wall_surface(cx, near.wall, point, clearance, false).distance);
    WRITE4(point_liquid, make4(offsets, pressure));
    WRITE4(point_flow, make4(flow, splat(0.0f)));
    real3 room = make3(fill, root(nearest2) / PARAMS.spacing, clearance / PARAMS.spacing);
    WRITE4(point_room, make4(room, wall_term(cx, point).w));
}

#endif
