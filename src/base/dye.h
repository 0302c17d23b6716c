/* A particle's dye is one float: 1 + 0xRRGGBB in sRGB, which a float holds exactly, or NO_DYE. */
#ifndef SPUME_BASE_DYE_H
#define SPUME_BASE_DYE_H

#include "base/vector.h"

#include <stdint.h>

#define NO_DYE 0.0f

/* Components are from 0 to 1. */
static inline float dye_of(Vec srgb) {
    uint32_t bits = 0;
    for (int c = 0; c < 3; c++)
        bits = bits << 8 | (uint32_t)lround(255 * fmin(fmax(srgb.at[c], 0), 1));
    return (float)(1 + bits);
}

static inline Vec dye_color(float dye, Vec undyed) {
    if (!(dye >= 1 && dye <= 0x1000000))
        return undyed;
    uint32_t bits = (uint32_t)dye - 1;
    return vec((bits >> 16) / 255.0, (bits >> 8 & 255) / 255.0, (bits & 255) / 255.0);
}

#endif
