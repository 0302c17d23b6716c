/* Surface tension from the curvature of a colour field (Mueller et al. 2003) that is 1 in the
 * liquid and 0 outside. Walls act as mirrors, so the liquid meets them at a right angle. The
 * derivation is in docs/method.md. */
#ifndef SPUME_PHYSICS_TENSION_H
#define SPUME_PHYSICS_TENSION_H

#include "physics/density.h"
#include "physics/pairs.h"

/* The colour is the share of the space outside the walls that liquid fills. Half of a wall's
 * gradient comes from the motion of the particle's image, and is no part of the field's. */
FUNCTION void pass_colour(Context cx) {
    Self self = read_self(cx);
    real fill = splat(0.0f);
    real3 gradient = zero3();
    FOR_NEIGHBOURS (j) {
        Pair pair = neighbour_pair(cx, self, j);
        fill += pair.weight;
        gradient = madd3(gradient, pair.offset, -pair.slope);
    }
    real4 walls = READ4(wall);
    real widening = 1.0f / greater(1.0f - walls.w, splat(0.1f));
    real colour = fill * widening;
    gradient = scale3(madd3(gradient, walls.xyz, 0.5f * colour), widening);
    WRITE4(colour, make4(gradient, colour));
    if (!HAS(OPTION_ACCURATE))
        WRITE1(next_density, bounded_density(cx, READ1(next_density), fill + walls.w, gradient));
}

FUNCTION real3 unit_or_zero(real3 value) {
    return scale3(value, 1.0f / greater(length3(value), splat(1e-12f)));
}

/* The inward normal is the smoothed gradient's direction. Its length fades to 0 where h |grad c| is
 * too small to tell from disorder; at a surface that is over 1. */
FUNCTION void pass_surface_normal(Context cx) {
    Self self = read_self(cx);
    real3 imbalance = READ4(imbalance).xyz;
    real fill = splat(HAS(OPTION_NOZZLES) ? 1e-6f : 0.0f); /* it may have no volume yet */
    real3 sum = zero3();
    real3 inflow = zero3();
    FOR_NEIGHBOURS (j) {
        Pair pair = neighbour_pair(cx, self, j);
        fill += pair.weight;
        sum = madd3(sum, GATHER4(colour, j).xyz, pair.weight);
        inflow = madd3(inflow, sub3(GATHER4(imbalance, j).xyz, imbalance), pair.weight);
    }
    real4 walls = READ4(wall);
    real3 across = unit_or_zero(walls.xyz);
    sum = madd3(sum, across, -lesser(2.0f * walls.w, splat(1.0f)) * dot3(sum, across));
    real ramp = saturate(10.0f * PARAMS.radius * length3(sum) / fill - 0.3f);
    real3 normal = scale3(unit_or_zero(sum), ramp * ramp * (3.0f - 2.0f * ramp));

    /* The stress on one side of a surface adds up to sigma. The divergence will see only the share
     * c of it, as that much of the kernel is filled. */
    real4 colour = READ4(colour);
    real stress = 2.0f * PARAMS.tension * dot3(colour.xyz, normal) / greater(colour.w, splat(0.5f));
    WRITE4(normal, make4(normal, stress));
    real pace = splat(0.75f * CONTROL.dt / PARAMS.max_step);
    WRITE4(spread, make4(madd3(imbalance, inflow, pace), splat(0.0f)));
}

/* The surface stress t (I - n n), times a vector. */
FUNCTION real3 surface_pull(real4 normal, real3 offset) {
    real3 along = scale3(offset, dot3(normal.xyz, normal.xyz));
    return scale3(madd3(along, normal.xyz, -dot3(normal.xyz, offset)), normal.w);
}

/* The force is 2 sigma kappa grad c, since a uniform pressure p pushes with -2 p grad c. Kappa is a
 * least-squares fit of how the normal turns along the surface.
 *
 * That force is smooth, but does not sum to zero over a drop. The divergence of the surface stress
 * does, but is rough. Their difference is added too, after it has spread for some hundred steps,
 * in which the roughness cancels and the sum is kept. */
FUNCTION void pass_tension(Context cx) {
    Self self = read_self(cx);
    real4 normal = READ4(normal);
    real3 inward = unit_or_zero(normal.xyz);
    real turn = splat(0.0f);
    real extent = splat(0.002f); /* a surface has about 0.7 for each of its dimensions */
    real3 divergence = zero3();
    FOR_NEIGHBOURS (j) {
        Pair pair = neighbour_pair(cx, self, j);
        real4 other = GATHER4(normal, j);
        real3 along = madd3(pair.offset, inward, -dot3(inward, pair.offset));
        turn += pair.slope * positive(dot3(other.xyz, inward)) * dot3(other.xyz, along);
        extent += pair.slope * dot3(other.xyz, other.xyz) * dot3(along, along);
        real3 pull = add3(surface_pull(normal, pair.offset), surface_pull(other, pair.offset));
        divergence = madd3(divergence, pull, -pair.slope);
    }

    /* The same three sums over the mirror image, whose normals have turned by 2 n . across. */
    real4 colour = READ4(colour);
    real4 walls = READ4(wall);
    real presence = dot3(normal.xyz, normal.xyz);
    real tilt = dot3(normal.xyz, unit_or_zero(walls.xyz));
    real mirrored = colour.w * (presence - tilt * tilt);
    turn += mirrored * dot3(walls.xyz, inward);
    extent += mirrored * 2.0f * walls.w;
    divergence = madd3(divergence, walls.xyz, mirrored * normal.w);

    real sharpest = splat(2.0f / PARAMS.radius);
    real curvature = AS_FLOAT(PARAMS.dimensions - 1) * turn / extent;
    curvature = lesser(greater(curvature, -sharpest), sharpest);
    real3 force = scale3(colour.xyz, 2.0f * PARAMS.tension * presence * curvature);

    real3 imbalance = READ4(spread).xyz;
    real pace = splat(CONTROL.dt / (300.0f * PARAMS.max_step));
    imbalance = madd3(imbalance, sub3(sub3(divergence, force), imbalance), pace);
    WRITE4(imbalance, make4(imbalance, splat(0.0f)));
    real3 acceleration = madd3(READ4(acceleration).xyz, add3(force, imbalance), freedom(cx));
    WRITE4(acceleration, make4(acceleration, splat(0.0f)));
}

/* Particles diffuse away from crowding, but not through the surface (Lind et al. 2012). */
FUNCTION real3 particle_shift(Context cx) {
    real3 gradient = READ4(colour).xyz;
    real3 normal = READ4(normal).xyz;
    real3 along = madd3(gradient, normal, -dot3(normal, gradient));
    return scale3(along, -PARAMS.shifting * CONTROL.dt * freedom(cx));
}

#endif
