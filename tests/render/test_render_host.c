/* Drawing into a host's framebuffer. */
#include "gl/fake_host.h"

#include <math.h>
#include <stdlib.h>

/* Seen by host_view, a wall of water 0.5 m away fills the middle of the picture. */
static const char scene[] = "spacing: 0.01\n"
                            "tank: {min: [0, 0, 0], max: [0.2, 0.04, 0.16]}\n"
                            "fluid: [{box: {min: [0, 0, 0], max: [0.2, 0.04, 0.1]}}]\n";

static const float orthographic[16] = {6, 0, 0, 0, 0, 8, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1};

static FakeHost host;
static spume_sim *sim;
static spume_renderer *renderer;
static spume_view view;

typedef struct Setup {
    GLenum color, depth;
    int samples;
    const float *projection;
    spume_style style;
} Setup;

typedef struct Sample {
    float rgba[4], depth;
} Sample;

static float window_depth(const float *projection, float distance) {
    return 0.5f + 0.5f * (projection[14] - projection[10] * distance) /
                      (projection[15] - projection[11] * distance);
}

static void paint(int x, int width, const float color[4], float depth) {
    host.api->Enable(GL_SCISSOR_TEST);
    host.api->Scissor(x, 0, width, HOST_HEIGHT);
    host.api->ClearBufferfv(GL_COLOR, 0, color);
    host.api->ClearBufferfv(GL_DEPTH, 0, &depth);
}

static Sample read_sample(int x, int y, bool has_depth) {
    Sample sample = {0};
    host.api->ReadPixels(x, y, 1, 1, GL_RGBA, GL_FLOAT, sample.rgba);
    if (has_depth)
        host.api->ReadPixels(x, y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &sample.depth);
    return sample;
}

/* The host has drawn a white and a black backdrop, and a red post in front of the liquid. */
static void the_liquid_joins_the_hosts_scene(void **state) {
    const Setup *setup = *state;
    const GladGLContext *api = host.api;
    const float red[4] = {1, 0, 0, 1};
    const float white[4] = {1, 1, 1, 1};
    GLuint drawn = fake_host_framebuffer(&host, setup->color, setup->depth, setup->samples);
    paint(0, HOST_WIDTH, white, window_depth(setup->projection, 0.9f));
    paint(100, 60, (float[]){0, 0, 0, 1}, window_depth(setup->projection, 0.9f));
    paint(40, 16, red, window_depth(setup->projection, 0.3f));
    spume_view styled = view;
    styled.style = setup->style;
    EXPECT_OK(spume_render_liquid(renderer, sim, &styled, host_view, setup->projection, &error));

    GLuint resolved = fake_host_framebuffer(&host, setup->color, setup->depth, 0);
    api->Disable(GL_SCISSOR_TEST);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, drawn);
    api->BlitFramebuffer(0, 0, HOST_WIDTH, HOST_HEIGHT, 0, 0, HOST_WIDTH, HOST_HEIGHT,
                         GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    Sample over_white = read_sample(82, 62, setup->depth);
    Sample over_black = read_sample(116, 62, setup->depth);
    assert_true(over_white.rgba[2] > over_white.rgba[0] + 0.15f);
    if (setup->style == SPUME_STYLE_WATER)
        assert_true(over_white.rgba[1] > over_black.rgba[1] + 0.2f);
    assert_memory_equal(read_sample(82, 110, false).rgba, white, sizeof white);
    if (!setup->depth)
        return;
    assert_memory_equal(read_sample(48, 62, false).rgba, red, sizeof red);
    assert_true(over_white.depth > window_depth(setup->projection, 0.498f));
    assert_true(over_white.depth < window_depth(setup->projection, 0.506f));
}

static void the_whole_picture_fills_the_viewport_and_no_more(void **state) {
    (void)state;
    enum { X = 20, Y = 10, WIDTH = 100, HEIGHT = 80 };
    static uint8_t image[HEIGHT][WIDTH][4];
    static uint8_t window[HOST_HEIGHT][HOST_WIDTH][4];
    spume_view sized = view;
    sized.width = WIDTH;
    sized.height = HEIGHT;
    fake_host_framebuffer(&host, GL_RGBA8, 0, 0);
    paint(0, HOST_WIDTH, (float[]){0, 0, 0, 0}, 1);
    host.api->Viewport(X, Y, WIDTH, HEIGHT);
    EXPECT_OK(spume_render(renderer, sim, &sized, &error));
    host.api->ReadPixels(0, 0, HOST_WIDTH, HOST_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, window);
    EXPECT_OK(spume_render_image(renderer, sim, &sized, image[0][0], sizeof image, &error));

    for (int y = 0; y < HOST_HEIGHT; y++)
        for (int x = 0; x < HOST_WIDTH; x++) {
            bool inside = x >= X && x < X + WIDTH && y >= Y && y < Y + HEIGHT;
            for (int c = 0; c < 4; c++)
                assert_int_equal(window[y][x][c], inside ? image[Y + HEIGHT - 1 - y][x - X][c] : 0);
        }
}

static void draw_liquid(const float view_matrix[16], const float projection[16], uint8_t *pixels) {
    fake_host_framebuffer(&host, GL_RGBA8, 0, 0);
    paint(0, HOST_WIDTH, (float[]){1, 1, 1, 1}, 1);
    EXPECT_OK(spume_render_liquid(renderer, sim, &view, view_matrix, projection, &error));
    host.api->ReadPixels(0, 0, HOST_WIDTH, HOST_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

/* The host counts in centimetres, and its projection undoes that. */
static void a_view_matrix_may_scale(void **state) {
    (void)state;
    static uint8_t plain[HOST_HEIGHT * HOST_WIDTH * 4], scaled[sizeof plain];
    float view_matrix[16], projection[16];
    for (int i = 0; i < 16; i++) {
        view_matrix[i] = host_view[i] * (i < 15 ? 100.0f : 1);
        projection[i] = host_projection[i] / (i < 12 ? 100.0f : 1);
    }
    draw_liquid(host_view, host_projection, plain);
    draw_liquid(view_matrix, projection, scaled);
    int wet = 0, differing = 0;
    for (size_t i = 0; i < sizeof plain; i++) {
        wet += plain[i] < 240;
        differing += abs(plain[i] - scaled[i]) > 2;
    }
    assert_true(wet > 1000 && differing < wet / 100);
}

static void unusable_targets_and_matrices_are_refused(void **state) {
    (void)state;
    fake_host_framebuffer(&host, GL_RGBA8, 0, 0);
    float bad[16] = {0};
    EXPECT_FAILURE(spume_render_liquid(renderer, sim, NULL, bad, host_projection, &error),
                   SPUME_ERROR_INPUT, "matrices");
    memcpy(bad, host_projection, sizeof bad);
    bad[14] = -bad[14]; /* reversed depth */
    EXPECT_FAILURE(spume_render_liquid(renderer, sim, NULL, host_view, bad, &error),
                   SPUME_ERROR_INPUT, "nearer is less");
    bad[14] = NAN;
    EXPECT_FAILURE(spume_render_liquid(renderer, sim, NULL, host_view, bad, &error),
                   SPUME_ERROR_INPUT, "matrices");

    host.api->BindFramebuffer(GL_FRAMEBUFFER, 0); /* there is no window */
    EXPECT_FAILURE(spume_render(renderer, sim, NULL, &error), SPUME_ERROR_INPUT, "framebuffer");
}

static int open_host(void **state) {
    (void)state;
    host = fake_host_open();
    sim = case_create((Case){.text = scene});
    spume_default_view(&view, sizeof view);
    view.quality = SPUME_QUALITY_BASIC;
    return spume_renderer_create(host.adopted, &renderer, NULL);
}

static int close_host(void **state) {
    (void)state;
    spume_renderer_destroy(renderer);
    spume_destroy(sim);
    fake_host_close(&host);
    return 0;
}

#define JOIN(name, ...)                                                                            \
    {                                                                                              \
        name, the_liquid_joins_the_hosts_scene, NULL, NULL, &(Setup) {                             \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        JOIN("8 bits", GL_RGBA8, GL_DEPTH24_STENCIL8, 0, host_projection, SPUME_STYLE_WATER),
        JOIN("sRGB", GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT16, 0, host_projection, SPUME_STYLE_WATER),
        JOIN("floats", GL_RGBA16F, GL_DEPTH_COMPONENT32F, 0, host_projection, SPUME_STYLE_WATER),
        JOIN("multisampled", GL_RGBA8, GL_DEPTH24_STENCIL8, 4, host_projection, SPUME_STYLE_WATER),
        JOIN("no depth", GL_RGBA8, 0, 0, host_projection, SPUME_STYLE_WATER),
        JOIN("orthographic", GL_RGBA8, GL_DEPTH24_STENCIL8, 0, orthographic, SPUME_STYLE_WATER),
        JOIN("particles", GL_RGBA8, GL_DEPTH24_STENCIL8, 0, host_projection, SPUME_STYLE_PARTICLES),
        cmocka_unit_test(the_whole_picture_fills_the_viewport_and_no_more),
        cmocka_unit_test(a_view_matrix_may_scale),
        cmocka_unit_test(unusable_targets_and_matrices_are_refused),
    };
    return cmocka_run_group_tests(tests, open_host, close_host);
}
