/* The card in a picture's corner: the time, and a bar for the colours of a quantity. */
#ifndef SPUME_RENDER_LEGEND_H
#define SPUME_RENDER_LEGEND_H

#include "api/stage.h"

typedef struct Legend {
    int left, top, width, height; /* in the picture's pixels */
    uint8_t *pixels;              /* sRGB and alpha, top row first; to free() */
} Legend;

spume_status legend_draw(const Stage *stage, const spume_view *view, Legend *legend,
                         spume_error *error);

enum { MAX_TICKS = 8 };

/* Round values within a range, at steps of 1, 2 or 5 times a power of ten. */
typedef struct Ticks {
    int count;
    double fraction[MAX_TICKS]; /* of the way through the range */
    char label[MAX_TICKS][24];
} Ticks;

Ticks legend_ticks(double from, double to);

#endif
