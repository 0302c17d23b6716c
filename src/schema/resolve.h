/* Turns a description into a scene. */
#ifndef SPUME_SCHEMA_RESOLVE_H
#define SPUME_SCHEMA_RESOLVE_H

#include "document/description.h"
#include "scene/scene.h"

/* Checks a description, and loads and bakes what it refers to. Meshes that `previous` (which may
 * be NULL) has already baked are copied from it, and so is its spacing if both scenes ask for the
 * same number of particles. */
spume_status scene_resolve(const spume_scene *description, const Scene *previous,
                           const Listener *listener, Scene **scene, spume_error *error);

#endif
