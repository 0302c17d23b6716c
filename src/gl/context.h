/* The inside of a spume_gl, for this folder. */
#ifndef SPUME_GL_CONTEXT_H
#define SPUME_GL_CONTEXT_H

#include "base/system_headless.h"
#include "gl/host.h"

enum { GL_NAME_SIZE = 256 };

struct spume_gl {
    GladGLContext api;
    Headless *headless; /* exactly one of these two is set */
    HostState *host;
    int references, depth;
    GLenum unreported; /* Spume's own error, kept apart from those that a host makes later */
    bool was_reset;    /* for good, though GL says so only while the reset lasts */
    spume_gl_info info;
    char renderer[GL_NAME_SIZE], vendor[GL_NAME_SIZE], version[GL_NAME_SIZE];
};

#endif
