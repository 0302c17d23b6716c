/* The picture behind the panel. It is kept, so that a frame in which only the panel changes costs
 * little however slow the renderer is. */
#ifndef SPUME_VIEWER_BACKDROP_H
#define SPUME_VIEWER_BACKDROP_H

#include "app/viewer/session/session.h"

typedef struct Backdrop Backdrop;

/* `gl` is the library's context, which is current, and whose functions `loader` finds. Destroy it
 * after a failure too. */
spume_status backdrop_create(spume_gl *gl, spume_gl_loader loader, Backdrop **backdrop,
                             spume_error *error);
void backdrop_destroy(Backdrop *backdrop);
spume_renderer *backdrop_renderer(const Backdrop *backdrop);

/* In the library's context: draws the picture again if it has changed. While it keeps changing, a
 * software renderer draws a draft with fewer pixels. */
spume_status backdrop_update(Backdrop *backdrop, const Session *session, const spume_view *view,
                             spume_error *error);
/* In the window's context: fills a window of this size with it, or with grey before the first. */
void backdrop_show(Backdrop *backdrop, int width, int height);
bool backdrop_is_draft(const Backdrop *backdrop);
/* True once a draft has stood long enough to be replaced by the full picture. */
bool backdrop_wants_refining(const Backdrop *backdrop, const Session *session);
/* The number of pictures rendered. */
uint64_t backdrop_pictures(const Backdrop *backdrop);

/* Fails if anything drawn since in the current context has caused a GL error. */
spume_status backdrop_check(const Backdrop *backdrop, spume_error *error);

#endif
