/* A host's GL state: everything that Spume changes, or that would change what Spume does. */
#ifndef SPUME_GL_HOST_H
#define SPUME_GL_HOST_H

#include "gl/gl.h"

typedef struct HostState HostState;

/* NULL when out of memory; free() it. */
HostState *host_state_create(void);

/* Saves the state and sets GL's defaults; then puts back what was saved. */
void host_state_suspend(HostState *saved, const GladGLContext *api);
void host_state_resume(const HostState *saved, const GladGLContext *api);

HostTarget host_state_target(const HostState *saved);

#endif
