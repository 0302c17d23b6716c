#include "render/color.h"

/* Viridis, by Nathaniel Smith and Stefan van der Walt (CC0). */
static const float viridis[COLOR_MAP_STOPS][3] = {
    {0.267f, 0.005f, 0.329f}, {0.282f, 0.095f, 0.417f}, {0.279f, 0.175f, 0.483f},
    {0.259f, 0.252f, 0.525f}, {0.230f, 0.322f, 0.546f}, {0.199f, 0.388f, 0.555f},
    {0.173f, 0.449f, 0.558f}, {0.149f, 0.508f, 0.557f}, {0.128f, 0.567f, 0.551f},
    {0.121f, 0.626f, 0.533f}, {0.158f, 0.684f, 0.502f}, {0.246f, 0.739f, 0.452f},
    {0.369f, 0.789f, 0.383f}, {0.516f, 0.831f, 0.294f}, {0.678f, 0.864f, 0.190f},
    {0.846f, 0.887f, 0.100f}, {0.993f, 0.906f, 0.144f},
};

void spume_color_map(double fraction, float rgb[3]) {
    double place = fmin(fmax(fraction, 0), 1) * (COLOR_MAP_STOPS - 1);
    int below = (int)fmin(place, COLOR_MAP_STOPS - 2);
    for (int c = 0; c < 3; c++) {
        float rise = viridis[below + 1][c] - viridis[below][c];
        rgb[c] = viridis[below][c] + (float)(place - below) * rise;
    }
}

Vec color_to_linear(Vec srgb) {
    Vec linear;
    for (int c = 0; c < 3; c++)
        linear.at[c] =
            srgb.at[c] < 0.04045 ? srgb.at[c] / 12.92 : pow((srgb.at[c] + 0.055) / 1.055, 2.4);
    return linear;
}

void color_range(const Stage *stage, const spume_view *view, double *min, double *max) {
    double density = stage->scene->material.density;
    double speed = stage->expected_speed > 0 ? stage->expected_speed : 1;
    *min = view->color_min;
    *max = view->color_max;
    if (*min != *max)
        return;
    *min = 0;
    *max = speed;
    if (view->color == SPUME_COLOR_PRESSURE) /* under the depth whose fall gives that speed */
        *max = density * speed * speed / 2;
    if (view->color == SPUME_COLOR_DENSITY) {
        *min = 0.98 * density;
        *max = 1.02 * density;
    }
}
