/* Saves an engine, and makes one anew from the file. */
#ifndef SPUME_CHECKPOINT_CHECKPOINT_H
#define SPUME_CHECKPOINT_CHECKPOINT_H

#include "sim/engine.h"

spume_status checkpoint_save(Engine *engine, const char *path, spume_error *error);
/* The new engine has the scene and the device of `present`. Destroy it after a failure too. */
spume_status checkpoint_restore(const Engine *present, const char *path, const Listener *listener,
                                Engine **engine, spume_error *error);
spume_status checkpoint_inspect(const char *path, spume_checkpoint_info *info, spume_error *error);

#endif
