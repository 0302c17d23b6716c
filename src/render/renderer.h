/* Drawing any particles on any stage. api.c puts a simulation behind these. */
#ifndef SPUME_RENDER_RENDERER_H
#define SPUME_RENDER_RENDERER_H

#include "render/frame.h"

spume_gl *renderer_gl(const spume_renderer *renderer);

/* A caller's view, which may be NULL or of another version, with defaults for the rest. */
spume_view renderer_take_view(const spume_view *view);

/* As spume_render_image(), spume_render() and spume_render_liquid(), inside gl_enter(). */
spume_status renderer_image(spume_renderer *renderer, const Subject *subject,
                            const spume_view *view, uint8_t *pixels, size_t capacity,
                            spume_error *error);
spume_status renderer_window(spume_renderer *renderer, const Subject *subject,
                             const spume_view *view, spume_error *error);
spume_status renderer_liquid(spume_renderer *renderer, const Subject *subject,
                             const spume_view *view, const float view_matrix[16],
                             const float projection_matrix[16], spume_error *error);

#endif
