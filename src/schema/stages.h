/* The stages of scene_resolve(), in their order. */
#ifndef SPUME_SCHEMA_STAGES_H
#define SPUME_SCHEMA_STAGES_H

#include "schema/part.h"

/* keys.c: everything but the lists and the camera. */
spume_status read_settings(Reader *reader);
/* lists.c */
spume_status read_lists(Reader *reader);
/* start.c: finds the tank's home, and moves the fluid to where the tank is at time 0. */
void carry_to_start(const Reader *reader);
/* spacing.c: derives the spacing from a count, and fits the parts to it. */
spume_status settle_spacing(Reader *reader);
/* fitting.c: what follows from the shapes and the spacing. */
spume_status fit_to_shapes(const Reader *reader);
/* camera_keys.c: it may follow a solid. */
extern const Key camera_keys[];
spume_status read_camera(Reader *reader);
/* review.c: what is wrong or odd about where things are. */
spume_status review_scene(const Reader *reader);
/* fingerprint.c */
uint32_t fingerprint_scene(const Reader *reader);

/* motion_keys.c: a `motion`, whose pivot is `center` by default. `node` may be NULL. */
spume_status read_motion(Reader *reader, const Node *node, Vec center, bool may_make_waves,
                         Motion *motion);

#endif
