/* The solids' triangles on the device. */
#ifndef SPUME_RENDER_SOLIDS_H
#define SPUME_RENDER_SOLIDS_H

#include "render/canvas.h"

/* Start it as {0}. */
typedef struct Solids {
    GLuint array, buffer;
    uint64_t signature; /* of the shapes that the buffer holds, one after the other */
} Solids;

/* Uploads the stage's solids, unless they are there already. */
spume_status solids_update(Solids *solids, const Canvas *canvas, const Stage *stage,
                           spume_error *error);
void solids_destroy(Solids *solids, const Canvas *canvas);

/* Whether any that is visible is glass, or is not. */
bool solids_have(const Scene *scene, bool glass);
/* Around all of them, in the tank's frame and in spacings. */
Bounds solids_bounds(const Subject *subject);

/* The opaque ones, with a depth test. Without FEATURE_GLASS, all are opaque. */
void solids_draw(const Solids *solids, Canvas *canvas, const Subject *subject, Program program);
void solids_draw_glass(const Solids *solids, Canvas *canvas, const Subject *subject,
                       Program program);

#endif
