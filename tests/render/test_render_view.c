/* Cameras, picking, and the checks on a view. */
#include "gl/fake_host.h"

#include "base/vector.h"

#define EMPTY_TANK "spacing: 0.05\ntank: {min: [1, 2, 3], max: [2.6, 2.6, 3.8]}\n"
#define FLAT_TANK "dimensions: 2\nspacing: 0.05\ntank: {min: [1, 3], max: [2.6, 3.8]}\n"

static spume_view view_of(int width, int height) {
    spume_view view;
    spume_default_view(&view, sizeof view);
    view.width = width;
    view.height = height;
    return view;
}

static void the_default_camera_fills_any_picture_with_the_tank(void **state) {
    (void)state;
    const int sizes[][2] = {{1280, 720}, {333, 477}, {4000, 100}, {1, 1}};
    for (int i = 0; i < 8; i++) {
        spume_sim *sim = case_create((Case){.text = i < 4 ? EMPTY_TANK : FLAT_TANK});
        spume_view view = view_of(sizes[i % 4][0], sizes[i % 4][1]);
        double farthest = 0;
        for (int corner = 0; corner < 8; corner++) {
            double point[3] = {corner & 1 ? 2.6 : 1, corner & 2 ? 2.6 : 2, corner & 4 ? 3.8 : 3};
            double at[2];
            assert_true(spume_project(sim, &view, point, at));
            farthest = fmax(farthest, fmax(fabs(2 * at[0] / view.width - 1),
                                           fabs(2 * at[1] / view.height - 1)));
        }
        assert_true(farthest > 0.85 && farthest < 1);
        spume_destroy(sim);
    }
}

static void a_pixels_ray_projects_back_to_it(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        spume_sim *sim = case_create((Case){.text = dimensions == 3 ? EMPTY_TANK : FLAT_TANK});
        spume_view view = view_of(640, 400);
        Vec origin;
        Vec direction;
        spume_pixel_ray(sim, &view, 100.5, 333, origin.at, direction.at);
        assert_true(fabs(vec_length(direction) - 1) < 1e-12);

        spume_resolve_view(sim, &view);
        assert_true(view.camera.fov > 0);
        double at[2];
        Vec ahead = vec_add_scaled(origin, direction, 2);
        Vec behind = vec_add_scaled(origin, direction, -2);
        assert_true(spume_project(sim, &view, ahead.at, at));
        assert_true(hypot(at[0] - 100.5, at[1] - 333) < 1e-6);
        assert_int_equal(spume_project(sim, &view, behind.at, at), dimensions == 2);
        spume_destroy(sim);
    }
}

static void the_color_map_grows_lighter_and_its_range_holds_the_pressure(void **state) {
    (void)state;
    double previous = -1;
    for (int i = 0; i <= 100; i++) {
        float rgb[3];
        spume_color_map(i / 100.0, rgb);
        double lightness =
            0.21 * pow(rgb[0], 2.2) + 0.72 * pow(rgb[1], 2.2) + 0.07 * pow(rgb[2], 2.2);
        assert_true(lightness > previous);
        previous = lightness;
    }
    spume_sim *sim =
        case_create((Case){.text = FLAT_TANK "fluid: [{box: {min: [1, 3], max: [2.6, 3.5]}}]"});
    spume_view view = view_of(64, 64);
    view.color = SPUME_COLOR_PRESSURE;
    spume_resolve_view(sim, &view);
    double at_the_floor = 1000 * 9.81 * 0.5;
    assert_true(view.color_min == 0 && view.color_max > 0.9 * at_the_floor &&
                view.color_max < 2 * at_the_floor);
    spume_destroy(sim);
}

static void bad_views_are_refused_and_the_renderer_goes_on(void **state) {
    (void)state;
    spume_gl *gl;
    spume_renderer *renderer;
    spume_sim *sim = case_create((Case){.text = EMPTY_TANK});
    EXPECT_OK(spume_gl_open(SPUME_BEST_DEVICE, &gl, &error));
    EXPECT_OK(spume_renderer_create(gl, &renderer, &error));
    uint8_t pixel[4] = {0};
#define EXPECT_REFUSAL(change, status, words)                                                      \
    do {                                                                                           \
        spume_view view = view_of(1, 1);                                                           \
        view.change;                                                                               \
        EXPECT_FAILURE(spume_render_image(renderer, sim, &view, pixel, 4, &error), status, words); \
    } while (0)
    EXPECT_REFUSAL(width = 0, SPUME_ERROR_INPUT, "0 x 1 pixels is empty");
    EXPECT_REFUSAL(height = SPUME_MAX_IMAGE_SIDE + 1, SPUME_ERROR_LIMIT, "the limit is 8192");
    EXPECT_REFUSAL(width = 2, SPUME_ERROR_INPUT, "needs 8 bytes, not 4");
    EXPECT_REFUSAL(camera.fov = 180, SPUME_ERROR_INPUT, "fov is 180");
    EXPECT_REFUSAL(camera.fov = 40, SPUME_ERROR_INPUT, "position and target");
    EXPECT_REFUSAL(color_max = NAN, SPUME_ERROR_INPUT, "finite");
    EXPECT_REFUSAL(color = 4, SPUME_ERROR_INPUT, "unknown");
    EXPECT_FAILURE(spume_render(renderer, sim, NULL, &error), SPUME_ERROR_INPUT, "spume_gl_adopt");

    spume_view view = view_of(1, 1);
    view.quality = SPUME_QUALITY_BASIC;
    EXPECT_OK(spume_renderer_profile(renderer, true, &error));
    EXPECT_OK(spume_render_image(renderer, sim, &view, pixel, sizeof pixel, &error));
    assert_true(pixel[1] > 0 && pixel[3] == 255);
    spume_timing timing;
    size_t passes = 0;
    while (spume_renderer_get_timing(renderer, passes, &timing, sizeof timing)) {
        assert_int_equal(timing.calls, 1);
        passes++;
    }
    assert_int_equal(passes, 7);
    spume_renderer_destroy(renderer);
    spume_destroy(sim);
    spume_gl_destroy(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_camera_fills_any_picture_with_the_tank),
        cmocka_unit_test(a_pixels_ray_projects_back_to_it),
        cmocka_unit_test(the_color_map_grows_lighter_and_its_range_holds_the_pressure),
        cmocka_unit_test(bad_views_are_refused_and_the_renderer_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
