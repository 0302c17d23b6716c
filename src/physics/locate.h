/* What the accurate scheme notes of each particle before its neighbours ask. */
#ifndef SPUME_PHYSICS_LOCATE_H
#define SPUME_PHYSICS_LOCATE_H

#include "physics/walls.h"

/* The solids are one distance, so a particle pays for one of them. Creases are rounded: a normal
 * that jumped would shake the particles there, and coming nearer makes up for the images that two
 * walls would have had. */
FUNCTION void locate_solids(Context cx, real3 position) {
    float widest = 0.6f * PARAMS.spacing;
    real distance = splat(PARAMS.radius + widest);
    real3 gradient = zero3();
    real3 velocity = zero3();
    real nearest = splat(0.0f);
    FOR_SOLIDS_NEAR (near, position, splat(PARAMS.radius + 2.0f * widest)) {
        int body = near.body;
        Surface surface = shape_surface(cx, body, position, distance + widest, true);
        if (!any_lane(below(surface.distance, distance + widest)))
            continue;
        real rounding =
            widest * greater(1.0f - positive(dot3(surface.normal, gradient)), splat(0.2f));
        real lead = greater(distance - surface.distance, -rounding);
        real share = saturate(0.5f + 0.5f * lead / rounding);
        mask is_nearest = below(splat(NEAREST_LEAD * PARAMS.spacing), lead);
        nearest = choose(is_nearest, splat(AS_FLOAT(body)), nearest);
        distance -= share * (lead + rounding * (1.0f - share));
        gradient =
            madd3(gradient, sub3(scale3(surface.normal, surface.steepness), gradient), share);
        velocity = madd3(velocity, sub3(body_velocity(cx, body, position), velocity), share);
    }
    WRITE4(contact, make4(gradient, greater(distance, splat(0.05f * PARAMS.spacing))));
    WRITE1(contact_body, nearest);
    WRITE1(advance, dot3(gradient, velocity));
}

FUNCTION void pass_locate(Context cx) {
    WRITE_W(velocity, HAS(OPTION_CONTINUITY) ? READ1(density) : splat(1.0f));
    if (BOUNDARY.solid_count > 0)
        locate_solids(cx, READ4(position).xyz);
    if (HAS(OPTION_NO_SLIP | OPTION_TENSION))
        WRITE4(wall, wall_term(cx, READ4(position).xyz));
}

#endif
