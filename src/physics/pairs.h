/* How much a neighbour counts. In the accurate scheme one that a nozzle is still extruding has only
 * part of its volume, and one behind a thin solid is no neighbour at all. */
#ifndef SPUME_PHYSICS_PAIRS_H
#define SPUME_PHYSICS_PAIRS_H

#include "physics/kernel.h"
#include "physics/nozzle.h"

STRUCT(Self) {
    real4 position, contact;
    bool is_by_solid;
};

FUNCTION Self read_self(Context cx) {
    Self self;
    self.position = READ4(position);
    self.contact = make4(zero3(), splat(PARAMS.radius));
    if (HAS(OPTION_ACCURATE) && BOUNDARY.solid_count > 0)
        self.contact = READ4(contact);
    self.is_by_solid = any_lane(below(self.contact.w, splat(PARAMS.radius)));
    return self;
}

/* Each lies beyond the surface that the other faces. */
FUNCTION mask are_parted(real4 own, real4 other, real3 offset) {
    return both(
        below(dot3(own.xyz, other.xyz), splat(-0.5f)),
        both(below(own.w, dot3(own.xyz, offset)), below(other.w, -dot3(other.xyz, offset))));
}

FUNCTION Pair share_of(Context cx, Self self, Neighbour j, real3 offset, Pair pair) {
    if (HAS(OPTION_NOZZLES)) {
        real volume = volume_share(GATHER4(nozzle, j));
        pair.weight *= volume;
        pair.slope *= volume;
    }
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
    return pair_with_slope(self.position, GATHER4(position, j),
                           KEPT_SLOPE(j, neighbour_pair(cx, self, j).slope));
}

#endif
