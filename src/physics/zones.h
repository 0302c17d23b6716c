/* Forces that depend on where a particle is: in the zone before an outlet, or in an absorber. */
#ifndef SPUME_PHYSICS_ZONES_H
#define SPUME_PHYSICS_ZONES_H

#include "physics/shapes.h"

/* An outlet's face is a free surface, and has no pressure. So over the zone before it, a potential
 * takes the place of the pressure that still liquid at the outlet's level would have. Their sum is
 * the true pressure, which is all that the flow feels. */
FUNCTION real3 gravity_at(Context cx, real3 position) {
    real3 gravity = splat3(BOUNDARY.gravity);
    for (int k = 0; k < BOUNDARY.outlet_count; k++) {
        real t = saturate(height_over(BOUNDARY.outlet_ramps[k], position));
        real depth = height_over(BOUNDARY.outlet_depths[k], position);
        real3 slope =
            scale3(splat3(BOUNDARY.outlet_ramps[k]), 6.0f * t * (1.0f - t) * positive(depth));
        slope = madd3(slope, splat3(BOUNDARY.outlet_depths[k]),
                      t * t * (3.0f - 2.0f * t) * saturate(depth + 0.5f));
        gravity = madd3(gravity, slope, splat(-BOUNDARY.gravity.w));
    }
    return gravity;
}

/* That, and the absorbers' drag. It sets in gently, or it would reflect waves itself. */
FUNCTION real3 body_force(Context cx, real3 position, real3 velocity) {
    real3 force = gravity_at(cx, position);
    if (BOUNDARY.absorber_count == 0)
        return force;
    real strongest = splat(0.0f);
    for (int k = 0; k < 6 * BOUNDARY.absorber_count; k += 6) {
        real least = height_over(BOUNDARY.absorber_ramps[k], position);
        for (int face = 1; face < 6; face++)
            least = lesser(least, height_over(BOUNDARY.absorber_ramps[k + face], position));
        strongest = greater(strongest, least);
    }
    real3 lag = sub3(body_velocity(cx, 0, position), velocity);
    Float4 axes = BOUNDARY.absorbed_axes;
    return madd3(force, make3(axes.x * lag.x, axes.y * lag.y, axes.z * lag.z),
                 strongest * strongest);
}

#endif
