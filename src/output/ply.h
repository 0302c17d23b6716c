/* The liquid's surface as a binary PLY file. */
#ifndef SPUME_OUTPUT_PLY_H
#define SPUME_OUTPUT_PLY_H

#include "base/error.h"
#include "output/stamp.h"

#include <stdio.h>

/* `camera`, which may be NULL, becomes a comment. */
spume_status ply_write_surface(const char *path, const spume_surface *surface,
                               const spume_camera *camera, spume_error *error);
/* Whether a file of so many bytes is one of those, and whole. */
Finding ply_examine(FILE *stream, uint64_t bytes);

#endif
