/* From particles to the pictures of the liquid that shading reads. */
#ifndef SPUME_RENDER_SURFACE_H
#define SPUME_RENDER_SURFACE_H

#include "render/canvas.h"

/* The camera's view: depth, normal, outline and thickness, for a picture of `size`. */
void surface_draw(Canvas *canvas, const Frame *frame, Size size);
/* The sun's view: how much liquid each beam passes, where, and how it is focused. */
void surface_draw_from_sun(Canvas *canvas, const Frame *frame);

#endif
