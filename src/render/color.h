/* Colours, and the quantities that they stand for. */
#ifndef SPUME_RENDER_COLOR_H
#define SPUME_RENDER_COLOR_H

#include "api/stage.h"

enum { COLOR_MAP_STOPS = 17 };

Vec color_to_linear(Vec srgb);

/* The view's range, or the scene's: that one is fixed, so that frames can be compared. */
void color_range(const Stage *stage, const spume_view *view, double *min, double *max);

#endif
