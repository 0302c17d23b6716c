/* Format 1 held structs as bytes. This names their parts, as the present format does. */
#ifndef SPUME_CHECKPOINT_FORMAT_1_H
#define SPUME_CHECKPOINT_FORMAT_1_H

#include "checkpoint/archive.h"
#include "scene/scene.h"

/* For a scene with the same lists as the one that wrote it. */
spume_status format_1_list(Archive *archive, const Scene *scene, spume_error *error);

/* Gives a built-in scene the keys that it had then, where they have changed since. */
spume_status format_1_restore_keys(spume_scene *description, spume_error *error);

#endif
