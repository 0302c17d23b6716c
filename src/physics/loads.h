/* The liquid's load on the bodies: the opposite of what their walls do to each particle. */
#ifndef SPUME_PHYSICS_LOADS_H
#define SPUME_PHYSICS_LOADS_H

#include "physics/walls.h"

FUNCTION void add_load_at(Context cx, int body, real3 position, real3 force) {
    ADD_LOAD(body, force, cross3(arm_of(cx, body, position), force));
}

/* `stress` is the multiple of the walls' gradient that pushes the particle. */
FUNCTION void add_loads(Context cx, real stress, bool with_friction, bool free_only) {
    real4 term = READ4(wall);
    if (!touches_a_wall(term))
        return;
    real3 position = READ4(position).xyz;
    FOR_WALLS_NEAR (near, position, splat(PARAMS.wall_reach)) {
        int body = near.body;
        if (free_only && COLLIDER(body).velocity.w == 0.0f)
            continue;
        Touch touch = wall_touch(cx, near.wall, position);
        if (!touch.is_near)
            continue;
        real3 force = scale3(touch.share, stress * (1.0f - term.w));
        if (with_friction && sticks(cx, body)) {
            real3 slip = sub3(READ4(velocity).xyz, body_velocity(cx, body, position));
            force = sub3(force, touch_friction(cx, touch, 1.0f - term.w, slip));
        }
        add_load_at(cx, body, position, force);
    }
}

FUNCTION void pass_body_pressure(Context cx) {
    add_loads(cx, HAS(OPTION_INCOMPRESSIBLE) ? READ1(guess) : READ4(velocity).w, false, true);
}

FUNCTION void pass_body_friction(Context cx) {
    add_loads(cx, splat(0.0f), true, true);
}

FUNCTION void pass_solid_loads(Context cx) {
    add_loads(cx, HAS(OPTION_INCOMPRESSIBLE) ? READ1(pressure) : READ4(velocity).w, true, false);
}

#endif
