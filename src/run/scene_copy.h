/* A run's folder keeps its scene, with copies of the files that it names, so that it plays wherever
 * it is moved. */
#ifndef SPUME_RUN_SCENE_COPY_H
#define SPUME_RUN_SCENE_COPY_H

#include "model/model.h"

/* Replaces an earlier run's. A file that is no longer as it was read gets a warning, and no copy.
 */
spume_status scene_copy_write(const char *folder, const Model *model, const Listener *listener,
                              spume_error *error);
spume_status scene_copy_open(const char *folder, spume_scene **scene, spume_error *error);

#endif
