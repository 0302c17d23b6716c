/* Glass, dye, foam and a clean stage. */
#include "render/shot.h"

#include <stdlib.h>
#include <string.h>

#define STAGE "spacing: 0.02\ntank: {min: [0, 0, 0], max: [0.4, 0.3, 0.3], visible: false}\n"
#define FLAT_STAGE                                                                                 \
    "dimensions: 2\nspacing: 0.01\ntank: {min: [0, 0], max: [0.4, 0.3], visible: false}\n"
#define WINE "material: {color: '#5a0a1e', opacity: 0.02}\n"
#define CUP                                                                                        \
    "spacing: 0.005\ntank: {min: [0, 0, 0], max: [0.4, 0.3, 0.3], visible: false}\n"               \
    "fluid: [{cylinder: {from: [0.2, 0.15, 0.15], to: [0.2, 0.15, 0.19], radius: 0.04}}]\n"        \
    "solver: {scheme: fast}\n"                                                                     \
    "solids: [{position: [0.2, 0.15, 0.14], opacity: %g, lathe: {profile: "                        \
    "[[0, 0], [0.046, 0], [0.046, 0.1], [0.04, 0.1], [0.04, 0.01], [0, 0.01]]}}]\n"

/* Two blocks that slide past each other. */
#define SHEAR(spacing, side, twice)                                                                \
    "spacing: " #spacing "\ntank: {min: [0, 0, 0], max: [" #twice ", " #side ", " #twice           \
    "]}\nfluid:\n"                                                                                 \
    "- {box: {min: [0, 0, 0], max: [" #side ", " #side ", " #side "]}, velocity: [0, 2, 0]}\n"     \
    "- {box: {min: [" #side ", 0, 0], max: [" #twice ", " #side ", " #side                         \
    "]}, velocity: [0, -2, 0]}"

static const spume_camera beside_cup = {{0.2, -0.25, 0.24}, {0.2, 0.15, 0.19}, 20};

static void expose_on(Shot *shot, spume_background background, Vec color) {
    shot->view.background = background;
    memcpy(shot->view.background_color, color.at, sizeof color.at);
    expose(shot);
}

static Shot shoot_on_white(const char *scene, spume_camera camera) {
    Shot shot = prepare(scene, camera);
    expose_on(&shot, SPUME_BACKGROUND_COLOR, vec(1, 1, 1));
    return shot;
}

/* Neither black, plum nor pink. */
static void expect_wine(Vec color) {
    EXPECT_BETWEEN(color.x, 70, 220);
    EXPECT_BETWEEN(fmax(color.y, color.z) / color.x, 0, 0.5);
}

static void wine_is_red_in_a_stream_and_through_a_glass(void **state) {
    (void)state;
    Shot cup = shoot(FORMATTED(CUP WINE, 0.05), beside_cup);
    Shot stream = shoot(
        STAGE WINE "fluid: [{box: {min: [0.18, 0.12, 0.04], max: [0.24, 0.18, 0.3]}}]", ahead);
    for (int plain = 0; plain < 2; plain++) {
        expect_wine(color_at(&cup, vec(0.2, 0.11, 0.17)));
        expect_wine(color_at(&cup, vec(0.235, 0.13, 0.17))); /* right up to the wall */
        expect_wine(color_at(&stream, vec(0.21, 0.12, 0.15)));
        Vec over = color_at(&cup, vec(0.2, 0.11, 0.22));
        assert_true(over.x < over.z + 10);
        if (!plain) {
            expose_on(&cup, SPUME_BACKGROUND_COLOR, vec(1, 1, 1));
            expose_on(&stream, SPUME_BACKGROUND_COLOR, vec(1, 1, 1));
        }
    }
    EXPECT_OK(spume_set(cup.sim, "solids.0.opacity", "1", &error));
    expose(&cup);
    Vec hidden = color_at(&cup, vec(0.2, 0.11, 0.17));
    assert_true(hidden.y > 0.8 * hidden.x);
    discard(&cup);
    discard(&stream);
}

static void empty_glass_is_clear_with_edges_glints_and_a_shadow(void **state) {
    (void)state;
    Shot shot = shoot_on_white(STAGE "solids: [{cylinder: {from: [0.15, 0.15, 0], to: [0.15, 0.15, "
                                     "0.2], radius: 0.07}, opacity: 0}]",
                               framing);
    double darkest = 255, shadow = 255, brightest = 0;
    for (int i = 0; i < 100; i++) {
        darkest = fmin(darkest, brightness(color_at(&shot, vec(0.15 - 0.001 * i, 0.15, 0.1))));
        shadow = fmin(shadow, brightness(color_at(&shot, vec(0.29, 0.002 * i, 0))));
    }
    EXPECT_BETWEEN(brightness(color_at(&shot, vec(0.15, 0.15, 0.09))), 225, 255);
    EXPECT_BETWEEN(darkest, 0, 170);
    EXPECT_BETWEEN(shadow, 170, 245);

    expose_on(&shot, SPUME_BACKGROUND_COLOR, vec(0, 0, 0));
    for (int i = 0; i < 55; i++)
        brightest = fmax(brightest, brightness(color_at(&shot, vec(0.15 - 0.001 * i, 0.15, 0.1))));
    EXPECT_BETWEEN(brightness(color_at(&shot, vec(0.15, 0.15, 0.09))), 0, 60);
    EXPECT_BETWEEN(brightest, 100, 255);
    discard(&shot);
}

/* Where a red bar behind the solid ends, along x. */
static double edge_of_bar_behind(const char *solid) {
    Shot shot = shoot_on_white(FORMATTED(STAGE "solids: [{box: {min: [0, 0.26, 0], max: [0.215, "
                                               "0.3, 0.2]}, color: [1, 0, 0]}, {%s, opacity: 0}]",
                                         solid),
                               ahead);
    int millimetres = 190;
    while (color_at(&shot, vec(0.001 * millimetres, 0.26, 0.1)).y < 128)
        millimetres++;
    discard(&shot);
    return 0.001 * millimetres;
}

static void a_pane_shows_things_in_place_and_a_lens_magnifies(void **state) {
    (void)state;
    EXPECT_BETWEEN(edge_of_bar_behind("box: {min: [0.1, 0.1, 0], max: [0.3, 0.12, 0.2]}"), 0.212,
                   0.219);
    EXPECT_BETWEEN(edge_of_bar_behind("sphere: {center: [0.2, 0.17, 0.1], radius: 0.08}"), 0.225,
                   0.28);
}

static void each_dye_is_drawn_where_its_liquid_is(void **state) {
    (void)state;
    const char *const scenes[] = {
        STAGE "fluid: [{box: {min: [0, 0, 0], max: [0.2, 0.1, 0.2]}, color: '#e02020'},"
              " {box: {min: [0.2, 0, 0], max: [0.4, 0.1, 0.2]}}]\nmaterial: {color: '#2020e0'}",
        /* Milk hides the dye behind it. */
        STAGE "fluid: [{box: {min: [0, 0, 0], max: [0.2, 0.08, 0.2]}, color: '#e02020'},"
              " {box: {min: [0, 0, 0], max: [0.4, 0.2, 0.2]}, color: '#2020e0'}]\n" MILK,
        FLAT_STAGE "fluid: [{box: {min: [0, 0], max: [0.2, 0.2]}, color: '#e02020'},"
                   " {box: {min: [0.2, 0], max: [0.4, 0.2]}, color: '#2020e0'}]"};
    for (int i = 0; i < 6; i++) {
        Shot shot = prepare(scenes[i / 2], ahead);
        shot.view.style = i % 2 ? SPUME_STYLE_PARTICLES : SPUME_STYLE_WATER;
        shot.view.quality = i ? SPUME_QUALITY_BASIC : SPUME_QUALITY_FULL;
        expose_on(&shot, SPUME_BACKGROUND_COLOR, vec(1, 1, 1));
        double middle = i < 4 ? 0.01 : 0.005; /* of a particle */
        Vec left = color_at(&shot, vec(0.1 + middle, 0, 0.1 + middle));
        Vec right = color_at(&shot, vec(0.3 + middle, 0, 0.1 + middle));
        assert_true(left.x > left.z + 70 && right.z > right.x + 70);
        discard(&shot);
    }
}

/* How many pixels foam changes. */
static int whitened_by(const char *scene, const char *foam, double time) {
    Shot shot = prepare(scene, framing);
    EXPECT_OK(spume_advance_to(shot.sim, time, &error));
    if (foam)
        EXPECT_OK(spume_set(shot.sim, "material.foam", foam, &error));
    expose(&shot);
    uint8_t *with = shot.pixels;
    shot.pixels = NULL;
    EXPECT_OK(spume_set(shot.sim, "material.foam", "0", &error));
    expose(&shot);
    int count = 0;
    for (size_t i = 0; i < bytes_of(&shot); i += 4)
        count += with[i] > shot.pixels[i] + 25;
    free(with);
    discard(&shot);
    return count;
}

static void foam_needs_a_large_violent_flow_unless_it_is_asked_for(void **state) {
    (void)state;
    assert_true(whitened_by(SHEAR(0.02, 0.2, 0.4), NULL, 0) > 200);
    assert_int_equal(whitened_by(SHEAR(0.001, 0.01, 0.02), NULL, 0), 0);
    assert_true(whitened_by(SHEAR(0.001, 0.01, 0.02), "1", 0) > 200);
    const char *stream = "spacing: 0.01\ntank: {min: [0, 0, 0], max: [0.2, 0.2, 0.6]}\n"
                         "emitters: [{position: [0.1, 0.1, 0.58], radius: 0.035, rate: 0.004}]";
    assert_in_range(whitened_by(stream, "1", 0.22), 0, 10);
}

static void a_hidden_stage_leaves_exactly_the_background(void **state) {
    (void)state;
    const char *const scenes[] = {
        STAGE "fluid: [{sphere: {center: [0.1, 0.1, 0.1], radius: 0.06}}]\n"
              "solids: [{sphere: {center: [0.3, 0.2, 0.1], radius: 0.06}, visible: false}]",
        FLAT_STAGE "fluid: [{sphere: {center: [0.1, 0.1], radius: 0.06}}]\n"
                   "solids: [{sphere: {center: [0.3, 0.1], radius: 0.06}, visible: false}]"};
    for (int i = 0; i < 2; i++) {
        Shot shot = prepare(scenes[i], framing);
        shot.view.style = SPUME_STYLE_NONE;
        expose_on(&shot, SPUME_BACKGROUND_COLOR, vec(1, 128 / 255.0, 7 / 255.0));
        for (size_t at = 0; at < bytes_of(&shot); at += 4)
            assert_memory_equal(shot.pixels + at, ((uint8_t[]){255, 128, 7, 255}), 4);
        expose_on(&shot, SPUME_BACKGROUND_TRANSPARENT, vec(0, 0, 0));
        for (size_t at = 0; at < bytes_of(&shot); at += 4)
            assert_int_equal(shot.pixels[at + 3], 0);
        discard(&shot);
    }
}

static void alpha_says_how_much_of_the_background_is_hidden(void **state) {
    (void)state;
    const char *const scenes[] = {
        STAGE "fluid: [{box: {min: [0.02, 0.1, 0.04], max: [0.14, 0.16, 0.16]}}]\nsolids:\n"
              "- {box: {min: [0.17, 0.1, 0.04], max: [0.25, 0.14, 0.16]}, color: [1, 1, 1]}\n"
              "- {box: {min: [0.28, 0.1, 0.04], max: [0.38, 0.14, 0.16]}, opacity: 0.2}",
        FLAT_STAGE "fluid: [{box: {min: [0.02, 0.04], max: [0.14, 0.16]}}]\nsolids:\n"
                   "- {box: {min: [0.17, 0.04], max: [0.25, 0.16]}, color: [1, 1, 1]}\n"
                   "- {box: {min: [0.28, 0.04], max: [0.38, 0.16]}, opacity: 0.2}"};
    for (int i = 0; i < 2; i++) {
        Shot shot = prepare(scenes[i], ahead);
        expose_on(&shot, SPUME_BACKGROUND_TRANSPARENT, vec(0, 0, 0));
        assert_in_range(rgba_at(&shot, vec(0.08, 0.1, 0.1))[3], 60, 254);
        assert_int_equal(rgba_at(&shot, vec(0.21, 0.1, 0.1))[3], 255);
        assert_in_range(rgba_at(&shot, vec(0.33, 0.1, 0.1))[3], 50, 110);
        assert_int_equal(rgba_at(&shot, vec(0.2, 0.1, 0.22))[3], 0);
        discard(&shot);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wine_is_red_in_a_stream_and_through_a_glass),
        cmocka_unit_test(empty_glass_is_clear_with_edges_glints_and_a_shadow),
        cmocka_unit_test(a_pane_shows_things_in_place_and_a_lens_magnifies),
        cmocka_unit_test(each_dye_is_drawn_where_its_liquid_is),
        cmocka_unit_test(foam_needs_a_large_violent_flow_unless_it_is_asked_for),
        cmocka_unit_test(a_hidden_stage_leaves_exactly_the_background),
        cmocka_unit_test(alpha_says_how_much_of_the_background_is_hidden),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
