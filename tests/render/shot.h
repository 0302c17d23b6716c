/* Taking pictures of a scene, and reading their pixels. */
#ifndef SPUME_TESTS_RENDER_SHOT_H
#define SPUME_TESTS_RENDER_SHOT_H

#include "base/text.h"
#include "base/vector.h"
#include "harness/case.h"

#define TANK "spacing: 0.02\ntank: {min: [0, 0, 0], max: [0.4, 0.3, 0.3]}\n"
#define POOL(depth) TANK "fluid: [{box: {min: [0, 0, 0], max: [0.4, 0.3, " #depth "]}}]\n"
#define MILK "material: {color: [1, 1, 1], opacity: 1}\n"

typedef struct Shot {
    spume_sim *sim;
    spume_view view;
    uint8_t *pixels;
} Shot;

/* Cameras for TANK. */
extern const spume_camera framing, above, ahead;

/* Around a group of tests. */
int open_renderer(void **state);
int close_renderer(void **state);

/* Shooting is preparing and then exposing. */
Shot prepare(const char *scene, spume_camera camera);
void expose(Shot *shot);
Shot shoot(const char *scene, spume_camera camera);
void discard(Shot *shot);

size_t bytes_of(const Shot *shot);
const uint8_t *rgba_at(const Shot *shot, Vec point);
/* Red, green and blue, from 0 to 255: of a pixel, and where a point of the scene appears. */
Vec pixel(const Shot *shot, int x, int y);
Vec color_at(const Shot *shot, Vec point);
double brightness(Vec color);
double difference(Vec a, Vec b);

#endif
