/* Shader programs from the embedded files. */
#ifndef SPUME_GL_PROGRAM_H
#define SPUME_GL_PROGRAM_H

#include "gl/gl.h"

/* A stage's source is "#version 430 core", then `prelude` (which may be NULL), then the file. In
 * both, a line #include "path" stands for that embedded file, the first time it is named. Errors
 * name files and lines. */
spume_status program_compute(spume_gl *gl, const char *path, const char *prelude, GLuint *program,
                             spume_error *error);
spume_status program_graphics(spume_gl *gl, const char *vertex_path, const char *fragment_path,
                              const char *prelude, GLuint *program, spume_error *error);

#endif
