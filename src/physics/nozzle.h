/* A nozzle extrudes lanes of particles. Each grows from nothing over its first spacing of travel,
 * is carried a little further whatever pushes on it, and is let go. A whole particle that appeared
 * under water would be a small explosion. */
#ifndef SPUME_PHYSICS_NOZZLE_H
#define SPUME_PHYSICS_NOZZLE_H

/* The argument is a particle's `nozzle` field, which is zero once it is free. */
FUNCTION real volume_share(real4 nozzle) {
    return saturate(NOZZLE_LENGTH - nozzle.w);
}

/* 1 for a particle that forces move, and 0 for one that is carried. */
FUNCTION real freedom(Context cx) {
    if (!HAS(OPTION_NOZZLES))
        return splat(1.0f);
    return at_least(splat(0.0f), READ4(nozzle).w);
}

/* In volumes per second. */
FUNCTION real growth_rate(Context cx, real4 nozzle) {
    mask grows =
        both(below(splat(NOZZLE_LENGTH - 1.0f), nozzle.w), below(nozzle.w, splat(NOZZLE_LENGTH)));
    return choose(grows, length3(nozzle.xyz) / PARAMS.spacing, splat(0.0f));
}

/* The mean speed of a particle's centre over the next `travel` spacings, as a share of the
 * nozzle's. While it grows, its back stays at the nozzle, so that is a half. */
FUNCTION real carried_pace(real4 nozzle, real travel) {
    real before = NOZZLE_LENGTH - nozzle.w;
    real unborn = lesser(positive(-before), travel);
    real young = lesser(positive(1.0f - before), travel);
    return 1.0f - 0.5f * (unborn + young) / greater(travel, splat(1e-20f));
}

#endif
