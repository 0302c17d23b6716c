#include "render/shot.h"

#include <stdlib.h>

static spume_gl *gl;
static spume_renderer *renderer;

const spume_camera framing = {.fov = 0};
const spume_camera above = {{0.2, 0.15, 1.5}, {0.2, 0.15, 0}, 15};
const spume_camera ahead = {{0.2, -1.2, 0.1}, {0.2, 0.15, 0.1}, 20};

Shot prepare(const char *scene, spume_camera camera) {
    Shot shot = {.sim = case_create((Case){.text = scene})};
    spume_default_view(&shot.view, sizeof shot.view);
    shot.view.width = 320;
    shot.view.height = 240;
    shot.view.camera = camera;
    return shot;
}

size_t bytes_of(const Shot *shot) {
    return (size_t)4 * shot->view.width * shot->view.height;
}

void expose(Shot *shot) {
    free(shot->pixels);
    shot->pixels = malloc(bytes_of(shot));
    EXPECT_OK(
        spume_render_image(renderer, shot->sim, &shot->view, shot->pixels, bytes_of(shot), &error));
}

Shot shoot(const char *scene, spume_camera camera) {
    Shot shot = prepare(scene, camera);
    expose(&shot);
    return shot;
}

void discard(Shot *shot) {
    spume_destroy(shot->sim);
    free(shot->pixels);
}

Vec pixel(const Shot *shot, int x, int y) {
    assert_in_range(x, 0, shot->view.width - 1);
    assert_in_range(y, 0, shot->view.height - 1);
    const uint8_t *rgba = shot->pixels + (size_t)4 * (y * shot->view.width + x);
    return vec(rgba[0], rgba[1], rgba[2]);
}

const uint8_t *rgba_at(const Shot *shot, Vec point) {
    double at[2];
    assert_true(spume_project(shot->sim, &shot->view, point.at, at));
    assert_true(at[0] >= 0 && at[0] < shot->view.width && at[1] >= 0 && at[1] < shot->view.height);
    return shot->pixels + 4 * ((size_t)at[1] * shot->view.width + (size_t)at[0]);
}

Vec color_at(const Shot *shot, Vec point) {
    const uint8_t *rgba = rgba_at(shot, point);
    return vec(rgba[0], rgba[1], rgba[2]);
}

double brightness(Vec color) {
    return vec_dot(color, vec(0.21, 0.72, 0.07));
}

double difference(Vec a, Vec b) {
    return vec_length(vec_sub(a, b));
}

int open_renderer(void **state) {
    (void)state;
    return spume_gl_open(SPUME_BEST_DEVICE, &gl, NULL) ||
           spume_renderer_create(gl, &renderer, NULL);
}

int close_renderer(void **state) {
    (void)state;
    spume_renderer_destroy(renderer);
    spume_gl_destroy(gl);
    return 0;
}
