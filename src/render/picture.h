/* The order of the passes. */
#ifndef SPUME_RENDER_PICTURE_H
#define SPUME_RENDER_PICTURE_H

#include "render/host_scene.h"
#include "render/solids.h"

typedef struct Picture {
    Canvas *canvas;
    const Solids *solids;
    const Subject *subject;
    const spume_view *view;
    const Frame *frame;
} Picture;

/* Everything, over a host's viewport. */
spume_status picture_to_host(const Picture *picture, const HostScene *host, spume_error *error);
/* Everything, as RGBA with the top row first. */
spume_status picture_to_pixels(const Picture *picture, uint8_t *pixels, spume_error *error);
/* Only the liquid, into a host's own scene. */
spume_status picture_into_scene(const Picture *picture, const HostScene *host, spume_error *error);

#endif
