/* From particles to a closed triangle mesh; docs/output.md has the method. */
#ifndef SPUME_SURFACE_SURFACE_H
#define SPUME_SURFACE_SURFACE_H

#include "scene/scene.h"
#include "surface/bins.h"

/* `poses` has the tank's and then the solids'. The result is one block, to free(). */
spume_status surface_create(const Liquid *liquid, const Scene *scene, const Pose *poses,
                            int threads, spume_surface **surface, spume_error *error);

#endif
