/* How full the space around a point is, for taps and pistons that would overfill it. */
#ifndef SPUME_STATE_FULLNESS_H
#define SPUME_STATE_FULLNESS_H

#include "scene/space.h"
#include "state/state.h"

typedef struct Fullness {
    Walls walls;
    Space space;
    /* In particles. With a drain the capacity is infinite. In a space that is much larger than the
     * liquid, all particles count as inside. */
    double capacity, inside;
} Fullness;

/* Measures as far as it takes to hold `most` particles. Free it after a failure too. */
spume_status fullness_measure(Fullness *fullness, const Model *model, State *state, Vec point,
                              double most, spume_error *error);
void fullness_free(Fullness *fullness);

#endif
