/* Accelerations from gravity, pressure and viscosity. */
#ifndef SPUME_PHYSICS_FORCES_H
#define SPUME_PHYSICS_FORCES_H

#include "physics/pairs.h"
#include "physics/walls.h"

/* Viscosity is 2 nu sum V (vj - vi) (-W' / r) (Morris et al. 1997), whose weights are never
 * negative. Artificial viscosity (Monaghan 1992) is an added pressure between closing particles. */
FUNCTION void write_acceleration(Context cx, bool with_pressure) {
    real4 self = READ4(position);
    real4 motion = READ4(velocity);
    float softening = 0.0025f * PARAMS.radius * PARAMS.radius;
    float viscosity = HAS(OPTION_IMPLICIT_VISCOSITY) ? 0.0f : 2.0f * PARAMS.viscosity;
    real3 sum = body_force(cx, self.xyz, motion.xyz);
    FOR_NEIGHBOURS (j) {
        Pair pair;
        if (with_pressure)
            pair = plain_pair(cx, self, j);
        else
            pair = kept_plain_pair(cx, self, j);
        real4 other = GATHER4(velocity, j);
        real3 relative = sub3(other.xyz, motion.xyz);
        real closing = positive(dot3(relative, pair.offset));
        real push = PARAMS.damping * closing / (pair.distance2 + softening);
        if (with_pressure)
            push += motion.w + other.w;
        sum = madd3(madd3(sum, pair.offset, push * pair.slope), relative, viscosity * pair.slope);
    }
    real4 walls = READ4(wall);
    if (with_pressure)
        sum = madd3(sum, walls.xyz, -motion.w);
    if (!HAS(OPTION_IMPLICIT_VISCOSITY))
        sum = add3(sum, wall_friction(cx, self.xyz, motion.xyz, walls));
    WRITE4(acceleration, make4(scale3(sum, freedom(cx)), splat(0.0f)));
}

FUNCTION void pass_forces(Context cx) {
    write_acceleration(cx, true);
}

FUNCTION void pass_viscous_forces(Context cx) {
    write_acceleration(cx, false);
}

#endif
