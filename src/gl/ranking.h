/* Which GL device is likely the fastest. GL does not say, so this goes by what drivers call them.
 */
#ifndef SPUME_GL_RANKING_H
#define SPUME_GL_RANKING_H

#include <spume.h>

/* From the string GL_RENDERER. */
spume_gl_kind ranking_kind(const char *renderer);

/* By kind, and between discrete cards by memory. */
bool ranking_is_faster(const spume_gl_info *device, const spume_gl_info *other);

#endif
