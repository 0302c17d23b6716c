/* Painted solids, sections and the legend: what a picture says must be what the liquid holds. */
#include "render/shot.h"

#include "render/legend.h"

#include <stdlib.h>
#include <string.h>

static Shot prepare_figure(const char *scene, spume_camera camera) {
    Shot shot = prepare(scene, camera);
    shot.view.quality = SPUME_QUALITY_BASIC;
    shot.view.color = SPUME_COLOR_PRESSURE;
    shot.view.color_max = 2000;
    shot.view.background = SPUME_BACKGROUND_TRANSPARENT;
    return shot;
}

/* The value that a reader would find for a colour on the bar; NAN if it is not there. */
static double value_of(const Shot *shot, Vec color) {
    double nearest = 12, value = NAN;
    for (int i = 0; i <= 200; i++) {
        float rgb[3];
        spume_color_map(i / 200.0, rgb);
        double apart = difference(color, vec_scale(vec(rgb[0], rgb[1], rgb[2]), 255));
        if (apart < nearest)
            value = i / 200.0 * shot->view.color_max;
        nearest = fmin(nearest, apart);
    }
    return value;
}

/* Within the pressure of half a spacing. */
static void expect_depth(const Shot *shot, Vec point, double depth) {
    EXPECT_BETWEEN(value_of(shot, color_at(shot, point)) / 9810, depth - 0.01, depth + 0.01);
}

static void a_solid_shows_the_pressure_on_its_wet_side_alone(void **state) {
    (void)state;
    Shot shot = prepare_figure(
        TANK "fluid: [{box: {min: [0, 0, 0], max: [0.4, 0.14, 0.2]}}]\nsolver: {method: dfsph}\n"
             "solids: [{box: {min: [0, 0.14, 0], max: [0.4, 0.16, 0.3]}, color: [1, 0, 0]}]",
        ahead);
    shot.view.style = SPUME_STYLE_NONE;
    expose(&shot);
    for (int centimetres = 2; centimetres < 18; centimetres += 3)
        expect_depth(&shot, vec(0.2, 0.14, 0.01 * centimetres), 0.2 - 0.01 * centimetres);
    assert_true(color_at(&shot, vec(0.2, 0.14, 0.26)).y < 40);

    shot.view.camera.position[1] = 1.5;
    expose(&shot);
    Vec dry = color_at(&shot, vec(0.2, 0.16, 0.05));
    assert_true(dry.x > 100 && dry.y < 50 && dry.z < 50);
    discard(&shot);
}

static void in_2d_hidden_liquid_leaves_its_pressure_inside_the_outline(void **state) {
    (void)state;
    Shot shot =
        prepare_figure("dimensions: 2\nspacing: 0.01\ntank: {min: [0, 0], max: [0.4, 0.3]}\n"
                       "fluid: [{box: {min: [0, 0], max: [0.2, 0.2]}}]\n"
                       "solids: [{box: {min: [0.2, 0], max: [0.3, 0.3]}}]",
                       ahead);
    shot.view.style = SPUME_STYLE_NONE;
    expose(&shot);
    expect_depth(&shot, vec(0.205, 0, 0.05), 0.15);
    assert_true(isnan(value_of(&shot, color_at(&shot, vec(0.295, 0, 0.05)))));
    assert_int_equal(rgba_at(&shot, vec(0.1, 0, 0.05))[3], 0);
    discard(&shot);
}

static void a_section_shows_its_plane_and_leaves_out_the_near_side(void **state) {
    (void)state;
    Shot shot = prepare_figure(POOL(0.2), (spume_camera){{0.2, -0.6, 0.9}, {0.2, 0.15, 0.1}, 25});
    EXPECT_OK(spume_set(shot.sim, "tank.visible", "false", &error));
    shot.view.section = SPUME_SECTION_Y;
    shot.view.section_at = 0.13;
    for (int side = 0; side < 2; side++) {
        shot.view.camera.position[1] = side ? 0.9 : -0.6;
        expose(&shot);
        for (int centimetres = 4; centimetres < 18; centimetres += 3)
            expect_depth(&shot, vec(0.2, 0.13, 0.01 * centimetres), 0.2 - 0.01 * centimetres);
        assert_int_equal(rgba_at(&shot, vec(0.2, side ? 0.15 : 0.11, 0))[3], 0);
    }
    shot.view.section = SPUME_SECTION_Z;
    shot.view.section_at = 0.08;
    expose(&shot);
    expect_depth(&shot, vec(0.2, 0.15, 0.08), 0.12);
    shot.view.section_at = -1;
    expose(&shot);
    assert_int_equal(rgba_at(&shot, vec(0.2, 0.15, 0))[3], 0);
    discard(&shot);
}

static void expect_labels(double from, double to, const char *expected) {
    Ticks ticks = legend_ticks(from, to);
    Text labels = {0};
    for (int i = 0; i < ticks.count; i++)
        text_append(&labels, "%s%s", i ? " " : "", ticks.label[i]);
    assert_string_equal(labels.data, expected);
    text_free(&labels);
}

static void ticks_are_round_and_in_their_places(void **state) {
    (void)state;
    expect_labels(0, 4709, "0 1000 2000 3000 4000");
    expect_labels(980, 1020, "980 990 1000 1010 1020");
    expect_labels(-0.3, 0.3, "-0.3 -0.2 -0.1 0.0 0.1 0.2 0.3");
    uint64_t seed = 1;
    for (int trial = 0; trial < 2000; trial++) {
        double width = pow(10, 16 * random_unit(&seed) - 8);
        double from = width * (20 * random_unit(&seed) - 10),
               to = from + (trial % 2 ? width : -width);
        Ticks ticks = legend_ticks(from, to);
        assert_in_range(ticks.count, 2, 7);
        for (int i = 0; i < ticks.count; i++) {
            double value = NAN;
            assert_true(text_to_number(ticks.label[i], &value));
            EXPECT_BETWEEN(ticks.fraction[i], -1e-6, 1 + 1e-6);
            EXPECT_BETWEEN((value - from) / (to - from) - ticks.fraction[i], -1e-9, 1e-9);
        }
    }
}

static void the_legend_has_the_whole_bar_and_the_time(void **state) {
    (void)state;
    Shot shot = prepare_figure(
        "spacing: 0.1\ntank: {min: [0, 0, 0], max: [1, 1, 1], visible: false}", framing);
    shot.view.legend = true;
    expose(&shot);
    double last = -1;
    int steps = 0;
    for (int x = 0; x < shot.view.width; x++) {
        double value = value_of(&shot, pixel(&shot, x, 38));
        assert_false(value < last);
        steps += value > last;
        last = fmax(last, value);
    }
    assert_true(steps > 150 && last > 0.99 * shot.view.color_max);
    for (size_t at = bytes_of(&shot) / 3; at < bytes_of(&shot); at += 4)
        assert_int_equal(shot.pixels[at + 3], 0);

    uint8_t *before = shot.pixels;
    shot.pixels = NULL;
    EXPECT_OK(spume_advance_to(shot.sim, 0.002, &error));
    expose(&shot);
    assert_memory_not_equal(before, shot.pixels, bytes_of(&shot));
    free(before);
    shot.view.width = shot.view.height = 1;
    expose(&shot);
    discard(&shot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solid_shows_the_pressure_on_its_wet_side_alone),
        cmocka_unit_test(in_2d_hidden_liquid_leaves_its_pressure_inside_the_outline),
        cmocka_unit_test(a_section_shows_its_plane_and_leaves_out_the_near_side),
        cmocka_unit_test(ticks_are_round_and_in_their_places),
        cmocka_unit_test(the_legend_has_the_whole_bar_and_the_time),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
