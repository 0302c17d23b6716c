/* A host program for tests: a current context, and a framebuffer that it draws into. */
#ifndef SPUME_TESTS_GL_FAKE_HOST_H
#define SPUME_TESTS_GL_FAKE_HOST_H

#include "gl/gl.h"
#include "harness/case.h"

enum { HOST_WIDTH = 160, HOST_HEIGHT = 120 };

typedef struct FakeHost {
    spume_gl *context;        /* the host's own, which stays current */
    const GladGLContext *api; /* the host's own table */
    spume_gl *adopted;        /* for Spume */
} FakeHost;

FakeHost fake_host_open(void);
void fake_host_close(FakeHost *host);

/* Makes a framebuffer, binds it and sets the viewport to all of it. `depth` may be 0. */
GLuint fake_host_framebuffer(const FakeHost *host, GLenum color, GLenum depth, int samples);

/* From (0.1, -0.5, 0.05) along +y, with a perspective from 0.1 to 10 m. */
extern const float host_view[16], host_projection[16];

#endif
