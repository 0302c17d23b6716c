/* How much a neighbour counts. One that a nozzle is still extruding has only part of its volume,
 * and in the accurate scheme one behind a thin solid is no neighbour at all. */
#ifndef SPUME_PHYSICS_PAIRS_H
#define SPUME_PHYSICS_PAIRS_H

#include "physics/kernel.h"
#include "physics/nozzle.h"
#include "physics/zones.h"

STRUCT(Self) {
    real4 position, contact;
    real3 gravity;
    bool is_by_solid;
};

FUNCTION Self read_self(Context cx) {
    Self self;
    self.position = READ4(position);
    self.gravity = gravity_at(cx, self.position.xyz);
    self.contact = make4(zero3(), splat(PARAMS.radius));
    if (HAS(OPTION_ACCURATE) && BOUNDARY.solid_count > 0)
        self.contact = READ4(contact);
    self.is_by_solid = MAY_BE_BY_SOLID && any_lane(below(self.contact.w, splat(PARAMS.radius)));
    return self;
}

/* Each lies beyond the surface that the other faces. */
FUNCTION mask are_parted(real4 own, real4 other, real3 offset) {
    return both(
        below(dot3(own.xyz, other.xyz), splat(-0.5f)),
        both(below(own.w, dot3(own.xyz, offset)), below(other.w, -dot3(other.xyz, offset))));
}

FUNCTION Pair grown_part(Context cx, Neighbour j, Pair pair) {
    if (HAS(OPTION_NOZZLES)) {
        real volume = volume_share(GATHER4(nozzle, j));
        pair.weight *= volume;
        pair.slope *= volume;
    }
    return pair;
}

FUNCTION Pair share_of(Context cx, Self self, Neighbour j, real3 offset, Pair pair) {
    pair = grown_part(cx, j, pair);
    if (self.is_by_solid) {
        mask is_parted = are_parted(self.contact, GATHER4(contact, j), offset);
        pair.weight = choose(is_parted, splat(0.0f), pair.weight);
        pair.slope = choose(is_parted, splat(0.0f), pair.slope);
    }
    return pair;
}

FUNCTION Pair neighbour_pair(Context cx, Self self, Neighbour j) {
    Pair pair = pair_between(cx, self.position, GATHER4(position, j));
    return share_of(cx, self, j, pair.offset, pair);
}

FUNCTION Pair kept_pair(Context cx, Self self, Neighbour j) {
    return pair_with_slope(cx, self.position, GATHER4(position, j),
                           KEPT_SLOPE(j, neighbour_pair(cx, self, j).slope));
}

/* The same two for the fast scheme, which sees through solids. */
FUNCTION Pair plain_pair(Context cx, real4 self, Neighbour j) {
    return grown_part(cx, j, pair_between(cx, self, GATHER4(position, j)));
}

FUNCTION Pair kept_plain_pair(Context cx, real4 self, Neighbour j) {
    return pair_with_slope(cx, self, GATHER4(position, j),
                           KEPT_SLOPE(j, plain_pair(cx, self, j).slope));
}

/* The rate of density that a neighbour adds by growing. */
FUNCTION real growth_from(Context cx, real4 self, Neighbour j) {
    return pair_between(cx, self, GATHER4(position, j)).weight *
           growth_rate(cx, GATHER4(nozzle, j));
}

/* The share of that growth which squeezes a particle. In the air it grows into empty space. */
FUNCTION real confinement(real fill) {
    return saturate(20.0f * (fill - 0.9f));
}

#endif
