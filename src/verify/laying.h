/* Makes up a little liquid for an engine, wherever its walls and solids leave room. */
#ifndef SPUME_VERIFY_LAYING_H
#define SPUME_VERIFY_LAYING_H

#include "sim/engine.h"

/* In the scene's frame. */
typedef struct Ball {
    Vec center, velocity;
    double radius;
    double density; /* over that at rest */
    bool scattered; /* at all distances from each other, where others keep near to a lattice */
    double shake;   /* the speed of each particle's own motion */
} Ball;

/* Both add to `laid`, but for places that it has taken. */
spume_status lay_particle(const Engine *engine, Particles *laid, Vec at, Vec velocity,
                          spume_error *error);
spume_status lay_ball(const Engine *engine, Particles *laid, Ball ball, spume_error *error);

#endif
