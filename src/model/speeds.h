/* The speeds that a scene lets expect, from which the solver's settings follow. */
#ifndef SPUME_MODEL_SPEEDS_H
#define SPUME_MODEL_SPEEDS_H

#include "scene/scene.h"

/* The highest, as docs/method.md defines it. */
double expected_speed(const Scene *scene);
/* The speed of something that starts in `box` at `speed` and falls to the tank's lowest point. */
double speed_after_fall(const Scene *scene, Bounds box, double speed);
/* That of the shortest ripples that the particles can carry, within a constant. */
double capillary_speed(const Scene *scene);

#endif
