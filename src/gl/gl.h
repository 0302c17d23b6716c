/* A GL 4.3 context, Spume's own or a host's, with its function table. */
#ifndef SPUME_GL_GL_H
#define SPUME_GL_GL_H

#include "base/error.h"

#include <glad/gl.h>

/* Spume uses the bindings below these numbers, so they are what it saves of a host's state. */
enum { STORAGE_BINDINGS = 8, UNIFORM_BINDINGS = 4, TEXTURE_UNITS = 16, DRAW_BUFFERS = 8 };

/* The functions, called as api->DispatchCompute(...). */
GladGLContext *gl_api(spume_gl *gl);
const spume_gl_info *gl_info(const spume_gl *gl);

/* Every use of the context stands between these two, and they nest. Entering makes Spume's own
 * context current, or saves a host's state and resets it to GL's defaults; leaving undoes that. */
spume_status gl_enter(spume_gl *gl, spume_error *error);
void gl_leave(spume_gl *gl);

/* Where a host was drawing when it called. */
typedef struct HostTarget {
    GLuint framebuffer;
    int x, y, width, height;          /* the viewport */
    double depth_scale, depth_offset; /* from a projected z to the depth buffer's value */
} HostTarget;

/* After gl_enter(); false for Spume's own context. */
bool gl_host_target(const spume_gl *gl, HostTarget *target);

/* Fails if GL has reported an error since the last check, or the GPU has ever been reset. Nothing
 * that was read back may be trusted before this. `doing` completes "while ...". */
spume_status gl_check(spume_gl *gl, const char *doing, spume_error *error);
/* After a reset every GL call fails, so no other failure's message names the cause. */
bool gl_was_reset(spume_gl *gl);

/* Handles share the context: it goes when spume_gl_destroy() has been called once more than this.
 */
spume_gl *gl_retain(spume_gl *gl);

#endif
