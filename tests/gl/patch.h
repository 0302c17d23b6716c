/* Breaks a shader on purpose, on its way to the driver. */
#ifndef SPUME_TESTS_GL_PATCH_H
#define SPUME_TESTS_GL_PATCH_H

#include <spume.h>

/* From now on, `from` in that embedded file reads as `to` in this context. The strings are not
 * copied, and only the last patch holds. */
void patch_shader(spume_gl *gl, const char *path, const char *from, const char *to);

#endif
