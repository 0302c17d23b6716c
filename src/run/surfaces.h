/* A simulation's surface, for the frames of a run. */
#ifndef SPUME_RUN_SURFACES_H
#define SPUME_RUN_SURFACES_H

#include "output/frame.h"
#include "surface/bins.h"

/* It points into the frame. */
Liquid liquid_of(const ParticleFrame *frame, const spume_settings *settings);
/* Where the scene's camera is now, for a picture of the usual shape. */
spume_camera camera_of(const spume_sim *sim);

#endif
