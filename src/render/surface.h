/* The passes that turn particles into pictures of the liquid, for shading to read. */
#ifndef SPUME_RENDER_SURFACE_H
#define SPUME_RENDER_SURFACE_H

#include "render/canvas.h"

/* That of the surface's textures, for a picture of `size`. */
Size surface_size(const Canvas *canvas, const Frame *frame, Size size);

/* The nearest spheres, into TARGET_FRONTS; and from those, the surface, its thickness and dye. */
void surface_draw_fronts(Canvas *canvas, const Frame *frame, Size size);
void surface_draw(Canvas *canvas, const Frame *frame, Size size);
/* The thickness and the dye along the sun's rays. */
void surface_draw_from_sun(Canvas *canvas, const Frame *frame);

/* A Gaussian blur, whose standard deviation is in texels. */
void surface_blur(Canvas *canvas, Target target, Target spare, double deviation);

#endif
