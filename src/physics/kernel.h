/* The smoothing kernel between two particles. */
#ifndef SPUME_PHYSICS_KERNEL_H
#define SPUME_PHYSICS_KERNEL_H

#include "physics/periodic.h"

/* With V the particle volume: weight = V W, and V grad W = -slope * offset. */
STRUCT(Pair) {
    real3 offset; /* from the neighbour to the particle */
    real distance2;
    real weight, slope;
};

/* `scale` is V times the normalisation. */
FUNCTION Pair kernel_pair(Context cx, real3 offset, real distance2, real inverse_radius,
                          real scale) {
    Pair pair;
    pair.offset = offset;
    pair.distance2 = distance2;
    real q = root(pair.distance2) * inverse_radius;
    real outer = positive(1.0f - q);
    real curvature = PARAMS.slope_scale * scale * inverse_radius * inverse_radius;
    if (HAS(OPTION_WENDLAND)) { /* C2: (1 - q)^4 (1 + 4 q) */
        /* Grouped for a short chain of operations after the root, which a CPU waits on. */
        real square = (1.0f - q) * (1.0f - q);
        pair.weight = square * outer * outer * (scale + 4.0f * scale * q);
        pair.slope = square * (20.0f * curvature * outer);
    } else { /* the cubic spline: 2 (1 - q)^3 - 8 (1/2 - q)^3, each term while positive */
        real inner = positive(0.5f - q);
        pair.weight = 2.0f * scale * (outer * outer * outer - 4.0f * inner * inner * inner);
        real steepness = 6.0f * curvature;
        /* Over the square, so that the division need not wait for the root. */
        real over_q = steepness / (inverse_radius * inverse_radius) / distance2 * q;
        pair.slope = choose(below(q, splat(0.5f)), 2.0f * steepness - 3.0f * steepness * q,
                            outer * outer * over_q);
    }
    return pair;
}

FUNCTION Pair base_pair(Context cx, real3 offset, real distance2) {
    return kernel_pair(cx, offset, distance2, splat(1.0f / PARAMS.radius),
                       splat(PARAMS.kernel_scale));
}

/* Where radii adapt, a pair uses the smaller one. That is symmetric, so momentum is conserved. */
FUNCTION Pair pair_between(Context cx, real4 self, real4 other) {
    real3 offset = offset_between(cx, self.xyz, other.xyz);
    if (!HAS(OPTION_ADAPTIVE))
        return base_pair(cx, offset, dot3(offset, offset));
    real inverse_radius = 1.0f / lesser(self.w, other.w);
    real shrink = PARAMS.radius * inverse_radius;
    real scale = PARAMS.kernel_scale * shrink * shrink;
    return kernel_pair(cx, offset, dot3(offset, offset), inverse_radius,
                       PARAMS.dimensions == 3 ? scale * shrink : scale);
}

/* From a slope that was kept; it has no weight. */
FUNCTION Pair pair_with_slope(Context cx, real4 self, real4 other, real slope) {
    Pair pair;
    pair.offset = offset_between(cx, self.xyz, other.xyz);
    pair.distance2 = dot3(pair.offset, pair.offset);
    pair.weight = splat(0.0f);
    pair.slope = slope;
    return pair;
}

#endif
