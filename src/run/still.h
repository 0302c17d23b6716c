/* A simulation that only shows what it is given. Its backend holds particles and runs no pass, so
 * it costs no settling, no sort and no neighbour lists. */
#ifndef SPUME_RUN_STILL_H
#define SPUME_RUN_STILL_H

#include "api/sim.h"
#include "output/frame.h"
#include "output/frame_list.h"

/* With no liquid, and the bodies at their start. */
spume_status still_create(const spume_scene *scene, const spume_options *options, spume_sim **sim,
                          spume_error *error);
/* Resolves a scene beside the present one, for still_adopt() or engine_destroy(). */
spume_status still_prepare(spume_sim *sim, const spume_scene *scene, Engine **engine,
                           spume_error *error);
/* The liquid and the bodies stay. */
void still_adopt(spume_sim *sim, Engine *engine);
/* After a failure, it shows what it did. */
spume_status still_show(spume_sim *sim, const ParticleFrame *frame, const BodyRow *bodies,
                        double time, spume_error *error);

#endif
