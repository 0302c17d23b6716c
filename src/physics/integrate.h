/* Time integration: kick-drift-kick leapfrog, or one whole kick where pressure is solved for. */
#ifndef SPUME_PHYSICS_INTEGRATE_H
#define SPUME_PHYSICS_INTEGRATE_H

#include "physics/stops.h"
#include "physics/tension.h"

FUNCTION real4 kicked_velocity(Context cx) {
    real4 motion = READ4(velocity);
    float dt = HAS(OPTION_INCOMPRESSIBLE) ? CONTROL.dt : 0.5f * CONTROL.dt;
    return make4(madd3(motion.xyz, READ4(acceleration).xyz, splat(dt)), motion.w);
}

/* That of a held particle's nozzle. pinch.w is 0 for one at rest, 1 for one that rides with the
 * tank, and 2 + k for nozzle k with a motion of its own. */
FUNCTION real3 nozzle_motion(Context cx, real3 position) {
    real3 motion = zero3();
    real carrier = READ4(pinch).w;
    for (int k = 0; BOUNDARY.moving != 0 && k <= BOUNDARY.nozzle_count; k++) {
        mask is_carried = below(absolute(carrier - AS_FLOAT(1 + k)), splat(0.5f));
        int collider = k == 0 ? 0 : BOUNDARY.solid_count + BOUNDARY.drain_count + k;
        if (any_lane(is_carried))
            motion = choose3(is_carried, body_velocity(cx, collider, position), motion);
    }
    return motion;
}

/* Moves the particles that a nozzle holds along it, and gives the velocity that they are left with;
 * the others keep `velocity`. */
FUNCTION real3 leave_nozzle(Context cx, real4 nozzle, real travel, real3 position, real3 velocity) {
    mask is_held = below(splat(0.0f), nozzle.w);
    nozzle.w = positive(nozzle.w - travel);
    WRITE4(nozzle, nozzle);
    real3 carried =
        choose3(below(splat(0.0f), nozzle.w), scale3(nozzle.xyz, carried_pace(nozzle, travel)),
                add3(nozzle.xyz, READ4(pinch).xyz));
    return choose3(is_held, add3(carried, nozzle_motion(cx, position)), velocity);
}

/* Follows a step's path from one tangent plane of the drain to the next. A drain is convex, so that
 * never passes it, however thin it is. */
FUNCTION void remove_if_drained(Context cx, int drain, real3 start, real3 end) {
    real3 path = madd3(sub3(end, start), body_velocity(cx, drain, start), splat(-CONTROL.dt));
    real reach = length3(path) + 0.1f * PARAMS.spacing;
    Surface surface = collider_surface(cx, drain, start, reach);
    if (!any_lane(below(surface.distance, reach)))
        return;
    real nearest = surface.distance;
    real along = splat(0.0f);
    for (int k = 0; k < 3; k++) {
        real closing = greater(-dot3(surface.normal, path), splat(1e-15f));
        along = lesser(along + positive(surface.distance) / closing, splat(1.0f));
        surface = collider_surface(cx, drain, madd3(start, path, along), reach);
        nearest = lesser(nearest, surface.distance);
    }
    REMOVE_IF(below(nearest, splat(1e-3f * PARAMS.spacing)));
}

FUNCTION void drift(Context cx, real4 motion) {
    real4 self = READ4(position);
    real3 position = self.xyz;
    if (HAS(OPTION_TENSION))
        position = add3(position, particle_shift(cx));
    if (HAS(OPTION_THICK))
        position = madd3(position, READ4(shift).xyz, splat(CONTROL.dt));
    real3 velocity = motion.xyz;
    real4 nozzle = make4(zero3(), splat(0.0f));
    if (HAS(OPTION_NOZZLES))
        nozzle = READ4(nozzle);
    real travel = length3(nozzle.xyz) * (CONTROL.dt / PARAMS.spacing);
    if (HAS(OPTION_NOZZLES))
        velocity = choose3(
            below(splat(0.0f), nozzle.w),
            madd3(nozzle_motion(cx, position), nozzle.xyz, carried_pace(nozzle, travel)), velocity);
    Course course = stop_at_walls(cx, position, velocity, CONTROL.dt, false);
    velocity = course.velocity;
    position = madd3(course.position, velocity, splat(CONTROL.dt));
    if (HAS(OPTION_NOZZLES))
        velocity = leave_nozzle(cx, nozzle, travel, position, velocity);
    real3 in_tank = position;
    if (HAS(OPTION_PERIODIC))
        in_tank = sub3(position, excess_of(cx, sub3(position, splat3(COLLIDER(0).center))));
    WRITE4(position, make4(in_tank, self.w));
    if (HAS(OPTION_ACCURATE) && HAS(OPTION_CONTINUITY))
        motion.w = READ1(density);
    WRITE4(velocity, make4(velocity, motion.w));
    MOVED_BY(sub3(position, self.xyz));

    for (int drain = 1; drain <= BOUNDARY.drain_count; drain++)
        remove_if_drained(cx, BOUNDARY.solid_count + drain, self.xyz, position);
}

/* A NaN counts as too fast. */
FUNCTION real bounded_square(real3 value) {
    real square = dot3(value, value);
    return choose(below(square, splat(1e30f)), square, splat(1e30f));
}

FUNCTION void measure(Context cx, real3 velocity) {
    real acceleration2 =
        HAS(OPTION_INCOMPRESSIBLE) ? splat(0.0f) : bounded_square(READ4(acceleration).xyz);
    TOTALS(bounded_square(velocity), acceleration2, positive(READ1(density) - 1.0f), splat(0.0f));
}

FUNCTION void pass_kick(Context cx) {
    WRITE4(velocity, kicked_velocity(cx));
}

FUNCTION void pass_drift(Context cx) {
    drift(cx, READ4(velocity));
}

FUNCTION void pass_kick_drift(Context cx) {
    drift(cx, kicked_velocity(cx));
}

FUNCTION void pass_end_step(Context cx) {
    real4 motion = HAS(OPTION_INCOMPRESSIBLE) ? READ4(velocity) : kicked_velocity(cx);
    if (!HAS(OPTION_INCOMPRESSIBLE))
        WRITE4(velocity, motion);
    measure(cx, motion.xyz);
}

FUNCTION void pass_measure(Context cx) {
    measure(cx, READ4(velocity).xyz);
}

#endif
