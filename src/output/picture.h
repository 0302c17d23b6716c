/* Pictures in memory and as PNG files. */
#ifndef SPUME_OUTPUT_PICTURE_H
#define SPUME_OUTPUT_PICTURE_H

#include "base/error.h"
#include "output/stamp.h"

#include <stdio.h>

/* Start it as {0}, and free() its pixels: sRGB red, green, blue and alpha, top row first. */
typedef struct Picture {
    int width, height;
    uint8_t *pixels;
    double time; /* of the state that it shows */
} Picture;

size_t picture_bytes(const Picture *picture);
spume_status picture_render(Picture *picture, spume_renderer *renderer, spume_sim *sim,
                            const spume_view *view, spume_error *error);
spume_status picture_write_png(const Picture *picture, const char *path, spume_error *error);
/* Whether a file of so many bytes is a PNG of ours. Those of version 0.1.0 have no stamp. */
Finding picture_examine(FILE *stream, uint64_t bytes);

#endif
