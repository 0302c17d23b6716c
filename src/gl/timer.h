/* Device time per pass, from pairs of timestamp queries. Call these between gl_enter and gl_leave.
 */
#ifndef SPUME_GL_TIMER_H
#define SPUME_GL_TIMER_H

#include "gl/gl.h"

typedef struct GlTimer GlTimer;

/* NULL when out of memory. */
GlTimer *gl_timer_create(spume_gl *gl);
void gl_timer_destroy(GlTimer *timer);

/* The time between these two is added to *seconds by a later call, at the latest by
 * gl_timer_collect(), which waits for the device. With a NULL timer they do nothing. */
void gl_timer_begin(GlTimer *timer, double *seconds);
void gl_timer_end(GlTimer *timer);
void gl_timer_collect(GlTimer *timer);

#endif
