/* Files compiled into the library by cmake/embed.cmake. */
#ifndef SPUME_BASE_EMBEDDED_H
#define SPUME_BASE_EMBEDDED_H

#include <stddef.h>

typedef struct EmbeddedFile {
    const char *path, *text;
    const char *stem; /* its name with no folder or extension */
    size_t size;
} EmbeddedFile;

/* Each is sorted by path and ends with a NULL path. */
extern const EmbeddedFile embedded_scenes[];  /* "dam_break.yaml" */
extern const EmbeddedFile embedded_shaders[]; /* "sim/scan.comp", "physics/kernel.h" */

#endif
