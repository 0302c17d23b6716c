/* EGL is loaded at run time, so that a machine without it can still do everything else. */
#ifndef SPUME_BASE_SYSTEM_LINUX_EGL_H
#define SPUME_BASE_SYSTEM_LINUX_EGL_H

typedef void (*SystemFunction)(void);

/* A function of the system's EGL library, or NULL. The library stays loaded. */
SystemFunction system_egl_function(const char *name);

#endif
