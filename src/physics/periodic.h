/* Where two of the tank's faces are joined, all that is in it recurs a period further on. */
#ifndef SPUME_PHYSICS_PERIODIC_H
#define SPUME_PHYSICS_PERIODIC_H

FUNCTION real excess_along(real offset, float period) {
    return period *
           (at_least(offset, splat(0.5f * period)) - at_least(-offset, splat(0.5f * period)));
}

/* What to take off an offset of under one and a half periods, to make it the shortest. */
FUNCTION real3 excess_of(Context cx, real3 offset) {
    return make3(excess_along(offset.x, PARAMS.period.x), excess_along(offset.y, PARAMS.period.y),
                 splat(0.0f));
}

FUNCTION real3 offset_between(Context cx, real3 to, real3 from) {
    real3 offset = sub3(to, from);
    return HAS(OPTION_PERIODIC) ? sub3(offset, excess_of(cx, offset)) : offset;
}

/* From a point of a collider. One that is longer than the period does not recur. */
FUNCTION real3 offset_from(Context cx, int collider, real3 to, Float4 from) {
    real3 offset = sub3(to, splat3(from));
    if (!HAS(OPTION_PERIODIC))
        return offset;
    offset.x -= AS_FLOAT(COLLIDER(collider).kind.z) * excess_along(offset.x, PARAMS.period.x);
    offset.y -= AS_FLOAT(COLLIDER(collider).kind.w) * excess_along(offset.y, PARAMS.period.y);
    return offset;
}

FUNCTION real3 arm_of(Context cx, int body, real3 position) {
    return offset_from(cx, body, position, COLLIDER(body).pivot);
}

#endif
