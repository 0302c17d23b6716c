/* The cross-check of whole steps: a backend and the reference follow one flow, each by itself. */
#ifndef SPUME_VERIFY_TRAJECTORY_H
#define SPUME_VERIFY_TRAJECTORY_H

#include "sim/engine.h"
#include "verify/findings.h"

typedef struct Trajectory {
    const Engine *start; /* the scene, bodies and progress that go with `particles` */
    const Particles *particles;
    /* The result: how many particles ended further apart than the tolerance, though every pass
     * agreed. They are a mismatch all the same. */
    size_t strays;
} Trajectory;

spume_status trajectory_compare(Trajectory *trajectory, const Device *tested, Findings *findings,
                                spume_error *error);

#endif
