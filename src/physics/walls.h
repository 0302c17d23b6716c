/* Walls without ghost particles. Each adds a density lambda(distance), and they combine as
 * 1 - product(1 - lambda). Their force is that same term's gradient, so it does no net work. */
#ifndef SPUME_PHYSICS_WALLS_H
#define SPUME_PHYSICS_WALLS_H

#include "physics/shapes.h"

STRUCT(Touch) {
    bool is_near; /* if not, the rest is unset */
    real distance;
    real density;
    real3 share; /* grad lambda / (1 - lambda); times 1 - the walls' density, its part of theirs */
};

FUNCTION Touch wall_touch(Context cx, int wall, real3 position) {
    real reach = splat(PARAMS.wall_reach);
    /* Rounded, so that the force does not jump between a mesh's voxels. */
    Surface surface = wall_surface(cx, wall, position, reach, true);
    mask is_near = below(surface.distance, reach);
    Touch touch;
    touch.is_near = any_lane(is_near);
    touch.distance = surface.distance;
    touch.density = splat(0.0f);
    touch.share = zero3();
    if (!touch.is_near)
        return touch;
    float per_metre = AS_FLOAT(WALL_SEGMENTS) / PARAMS.wall_reach;
    real along = positive(surface.distance) * per_metre;
    real segment = whole_between(along, WALL_SEGMENTS - 1);
    real t = along - segment;
    real4 c = PROFILE(to_whole(segment));
    real density = c.xyz.x + t * (c.xyz.y + t * (c.xyz.z + t * c.w));
    real slope = (c.xyz.y + t * (2.0f * c.xyz.z + 3.0f * t * c.w)) * per_metre;
    touch.density = choose(is_near, density, splat(0.0f));
    touch.share = scale3(surface.normal, choose(is_near, slope / (1.0f - density), splat(0.0f)));
    return touch;
}

/* The `wall` field: the gradient, and the density in w. */
FUNCTION real4 wall_term(Context cx, real3 position) {
    real open = splat(1.0f);
    real3 shares = zero3();
    FOR_WALLS_NEAR (near, position, splat(PARAMS.wall_reach)) {
        Touch touch = wall_touch(cx, near.wall, position);
        if (touch.is_near) {
            open *= 1.0f - touch.density;
            shares = add3(shares, touch.share);
        }
    }
    return make4(scale3(shares, open), 1.0f - open);
}

FUNCTION bool touches_a_wall(real4 term) {
    return any_lane(below(splat(0.0f), dot3(term.xyz, term.xyz)));
}

/* How fast the walls' density grows for a particle moving at `velocity`. */
FUNCTION real wall_density_rate(Context cx, real3 position, real3 velocity, real4 term) {
    real rate = dot3(term.xyz, velocity);
    if (BOUNDARY.moving == 0 || !touches_a_wall(term))
        return rate;
    FOR_WALLS_NEAR (near, position, splat(PARAMS.wall_reach)) {
        Touch touch = wall_touch(cx, near.wall, position);
        if (touch.is_near)
            rate -= (1.0f - term.w) * dot3(touch.share, body_velocity(cx, near.body, position));
    }
    return rate;
}

FUNCTION bool sticks(Context cx, int body) {
    return HAS(OPTION_NO_SLIP) && COLLIDER(body).kind.y != 0;
}

/* No slip: the hidden liquid moves so that velocity is linear through the wall. The viscous sum
 * over it then comes to -nu |grad lambda| / distance times the relative velocity. */
FUNCTION real3 touch_friction(Context cx, Touch touch, real open, real3 slip) {
    real distance = greater(touch.distance, splat(0.4f * PARAMS.spacing));
    return scale3(slip, -PARAMS.viscosity * open * length3(touch.share) / distance);
}

FUNCTION real3 wall_friction(Context cx, real3 position, real3 velocity, real4 term) {
    real3 friction = zero3();
    if (!HAS(OPTION_NO_SLIP) || !touches_a_wall(term))
        return friction;
    FOR_WALLS_NEAR (near, position, splat(PARAMS.wall_reach)) {
        if (!sticks(cx, near.body))
            continue;
        Touch touch = wall_touch(cx, near.wall, position);
        if (touch.is_near) {
            real3 slip = sub3(velocity, body_velocity(cx, near.body, position));
            /* A free body has had its weight for this step, and not yet its buoyancy. */
            if (HAS(OPTION_ACCURATE_SOLVE))
                slip = madd3(slip, splat3(COLLIDER(near.body).acceleration), splat(CONTROL.dt));
            friction = add3(friction, touch_friction(cx, touch, 1.0f - term.w, slip));
        }
    }
    return friction;
}

#endif
