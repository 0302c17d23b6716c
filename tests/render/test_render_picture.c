/* Properties that any good picture of a liquid has. */
#include "render/shot.h"

#include <stdlib.h>
#include <string.h>

/* Along a line in the scene: the mean brightness, and the largest departure of any sample from the
 * mean of those half a spacing to either side, which is greatest for a row of beads. */
typedef struct Trace {
    double mean, ripple;
} Trace;

static Trace trace(const Shot *shot, Vec from, Vec to) {
    enum { SAMPLES = 200 };
    Vec aside = vec_scale(vec_unit(vec_sub(to, from)), 0.01);
    Trace result = {0};
    for (int i = 0; i < SAMPLES; i++) {
        Vec point = vec_add_scaled(from, vec_sub(to, from), (double)i / SAMPLES);
        double here = brightness(color_at(shot, point));
        double beside = brightness(
            vec_add(color_at(shot, vec_add(point, aside)), color_at(shot, vec_sub(point, aside))));
        result.mean += here / SAMPLES;
        result.ripple = fmax(result.ripple, fabs(here - beside / 2));
    }
    return result;
}

static void a_pool_at_rest_is_smooth_right_up_to_the_walls(void **state) {
    (void)state;
    const Vec lines[][2] = {
        {vec(0.06, 0.15, 0.12), vec(0.34, 0.15, 0.12)}, /* the surface */
        {vec(0.2, 0.06, 0.12), vec(0.2, 0.24, 0.12)},
        {vec(0.04, 0, 0.06), vec(0.36, 0, 0.06)}, /* the front wall, and just inside its edges */
        {vec(0.04, 0, 0.11), vec(0.36, 0, 0.11)},
        {vec(0.04, 0, 0.006), vec(0.36, 0, 0.006)},
    };
    Shot shot = shoot(POOL(0.12) MILK, framing);
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        Trace along = trace(&shot, lines[i][0], lines[i][1]);
        assert_in_range(along.ripple, 0, 3);
        assert_in_range(along.mean, 170, 255);
    }
    shot.view.style = SPUME_STYLE_PARTICLES; /* beads, which the measure must see */
    expose(&shot);
    assert_in_range(trace(&shot, lines[2][0], lines[2][1]).ripple, 15, 255);
    discard(&shot);
}

static void the_waterline_is_level_and_at_the_right_height(void **state) {
    (void)state;
    Shot shot = shoot(POOL(0.1) "material: {color: [1, 0, 0], opacity: 1}", ahead);
    double lowest = 1;
    double highest = 0;
    for (int column = 3; column < 37; column++) {
        int millimetres = 50;
        while (color_at(&shot, vec(0.0101 * column, 0, 0.001 * millimetres)).z < 128)
            millimetres++;
        lowest = fmin(lowest, 0.001 * millimetres);
        highest = fmax(highest, 0.001 * millimetres);
    }
    assert_true(highest - lowest < 0.2 * 0.02);
    assert_true(fabs(highest - 0.1) < 0.5 * 0.02);
    discard(&shot);
}

static void deeper_water_is_darker(void **state) {
    (void)state;
    const char *const scenes[] = {TANK, POOL(0.06), POOL(0.14), POOL(0.26)};
    double previous = INFINITY;
    for (int i = 0; i < 4; i++) {
        Shot shot = shoot(scenes[i], above);
        double mean = trace(&shot, vec(0.1, 0.16, 0), vec(0.3, 0.16, 0)).mean;
        assert_true(mean < previous - 10);
        previous = mean;
        discard(&shot);
    }
}

/* The middle of a wall of water, with a block at the given y. */
static Vec see_block(const char *material, double y, const char *color) {
    char scene[512];
    text_format(scene, sizeof scene,
                TANK "fluid: [{box: {min: [0, 0.12, 0], max: [0.4, 0.18, 0.2]}}]\n%s"
                     "solids: [{box: {min: [0.12, %g, 0], max: [0.28, %g, 0.2]}, color: %s}]",
                material, y, y + 0.06, color);
    Shot shot = shoot(scene, ahead);
    Vec seen = color_at(&shot, vec(0.2, 0.15, 0.1));
    discard(&shot);
    return seen;
}

static void a_solid_in_front_hides_water_and_one_behind_shows_through(void **state) {
    (void)state;
    Vec in_front = see_block("", 0.02, "[1, 0, 0]");
    assert_true(in_front.x > 150 && in_front.y < 40 && in_front.z < 40);

    Vec green = see_block("", 0.22, "[0, 1, 0]");
    Vec black = see_block("", 0.22, "[0, 0, 0]");
    assert_true(green.y > black.y + 50);
    assert_true(green.z > 50); /* with water before it */
    assert_true(difference(see_block(MILK, 0.22, "[0, 1, 0]"), see_block(MILK, 0.22, "[0, 0, 0]")) <
                3);
}

static void a_solid_is_cut_off_at_the_tank_and_closed(void **state) {
    (void)state;
    Shot shot = shoot(
        TANK "solids: [{box: {min: [0.2, -0.2, -0.1], max: [0.6, 0.5, 0.2]}, color: [1, 0, 0]}]",
        ahead);
    Vec cut = color_at(&shot, vec(0.3, 0, 0.1));
    Vec beside = color_at(&shot, vec(0.45, 0, 0.15));
    assert_true(cut.x > cut.z + 100);
    assert_true(beside.x < beside.z);
    discard(&shot);
}

enum { PILES = 500, PILES_IN_A_ROW = 25 };

static Vec top_of_pile(int pile) {
    int column = pile % PILES_IN_A_ROW, row = pile / PILES_IN_A_ROW;
    return vec(0.02 + 0.04 * column, 0.02 + 0.04 * row, 0.05);
}

/* Round and square ones alternate, and red, green and blue ones. */
static void each_of_many_piles_has_its_place_and_color(void **state) {
    (void)state;
    Text scene = {0};
    text_append(&scene, "spacing: 0.02\ntank: {min: [0, 0, 0], max: [1, 0.8, 0.1]}\nsolids:\n");
    for (int pile = 0; pile < PILES; pile++)
        text_append(&scene, "- {%s, position: [%g, %g, 0], color: [%d, %d, %d]}\n",
                    pile % 2 ? "box: {min: [-0.012, -0.012, 0], max: [0.012, 0.012, 0.05]}"
                             : "cylinder: {from: [0, 0, 0], to: [0, 0, 0.05], radius: 0.012}",
                    top_of_pile(pile).x, top_of_pile(pile).y, pile % 3 == 0, pile % 3 == 1,
                    pile % 3 == 2);
    Shot shot = prepare(scene.data, (spume_camera){{0.5, 0.4, 4}, {0.5, 0.4, 0}, 13});
    text_free(&scene);
    shot.view.quality = SPUME_QUALITY_BASIC;
    expose(&shot);
    for (int pile = 0; pile < PILES; pile++) {
        Vec color = color_at(&shot, top_of_pile(pile));
        assert_true(color.at[pile % 3] >
                    60 + fmax(color.at[(pile + 1) % 3], color.at[(pile + 2) % 3]));
    }
    discard(&shot);
}

static void the_image_is_upright_and_not_mirrored(void **state) {
    (void)state;
    const char *const scenes[] = {
        TANK "fluid: [{box: {min: [0, 0, 0], max: [0.18, 0.3, 0.1]}}]\nmaterial: {color: [1, 0, "
             "0], opacity: 1}",
        "dimensions: 2\nspacing: 0.01\ntank: {min: [0, 0], max: [0.4, 0.3]}\n"
        "fluid: [{box: {min: [0, 0], max: [0.18, 0.1]}}]\nmaterial: {color: [1, 0, 0], opacity: "
        "1}"};
    for (int i = 0; i < 2; i++) {
        Shot shot = shoot(scenes[i], ahead);
        for (int quarter = 0; quarter < 4; quarter++) {
            Vec seen = pixel(&shot, quarter & 1 ? 210 : 110, quarter & 2 ? 150 : 90);
            assert_int_equal(seen.x > seen.z + 80, quarter == 2);
        }
        discard(&shot);
    }
}

static void the_liquid_casts_a_shadow(void **state) {
    (void)state;
    Shot dry = shoot(TANK MILK, framing);
    Shot wet =
        shoot(TANK MILK "fluid: [{sphere: {center: [0.14, 0.2, 0.2], radius: 0.07}}]", framing);
    Vec shaded = vec(0.27, 0.125, 0);
    Vec sunny = vec(0.05, 0.05, 0);
    assert_true(brightness(color_at(&wet, shaded)) < 0.8 * brightness(color_at(&dry, shaded)));
    assert_true(difference(color_at(&wet, sunny), color_at(&dry, sunny)) < 2);
    discard(&dry);
    discard(&wet);
}

static void mapped_colors_match_the_legend(void **state) {
    (void)state;
    Shot shot = prepare("dimensions: 2\nspacing: 0.01\ntank: {min: [0, 0], max: [0.4, 0.3]}\n"
                        "fluid: [{box: {min: [0.1, 0.1], max: [0.3, 0.2]}, velocity: [0.6, 0.8]}]",
                        framing);
    shot.view.color = SPUME_COLOR_SPEED;
    shot.view.color_min = 0.5;
    shot.view.color_max = 2.5;
    expose(&shot);
    float rgb[3];
    spume_color_map(0.25, rgb);
    assert_true(difference(color_at(&shot, vec(0.2, 0, 0.15)),
                           vec_scale(vec(rgb[0], rgb[1], rgb[2]), 255)) < 3);
    discard(&shot);
}

static double foam_in(const char *speed) {
    char scene[512];
    text_format(scene, sizeof scene,
                TANK
                "fluid: [{box: {min: [0, 0, 0], max: [0.2, 0.3, 0.2]}, velocity: [0, %s, 0]},\n"
                "        {box: {min: [0.2, 0, 0], max: [0.4, 0.3, 0.2]}, velocity: [0, -%s, 0]}]",
                speed, speed);
    Shot shot = shoot(scene, above);
    double seam = trace(&shot, vec(0.19, 0.08, 0.2), vec(0.19, 0.22, 0.2)).mean;
    double calm = trace(&shot, vec(0.09, 0.08, 0.2), vec(0.09, 0.22, 0.2)).mean;
    discard(&shot);
    return seam - calm;
}

static void foam_appears_only_where_the_flow_is_violent(void **state) {
    (void)state;
    assert_true(foam_in("3") > 40);
    assert_true(fabs(foam_in("0.05")) < 10);
}

static void a_picture_depends_only_on_the_state(void **state) {
    (void)state;
    const char *scene = POOL(0.1) "solids: [{sphere: {center: [0.2, 0.15, 0.1], radius: 0.05}}]";
    Shot first = shoot(scene, framing);
    Shot other =
        shoot(POOL(0.2) "solids: [{box: {min: [0.1, 0.1, 0], max: [0.2, 0.2, 0.3]}}]", above);
    discard(&other);
    Shot again = shoot(scene, framing);
    assert_memory_equal(first.pixels, again.pixels, bytes_of(&first));
    discard(&first);
    discard(&again);
}

/* In spacings the same scene, a thousand times larger and far from the origin. */
static void a_picture_does_not_depend_on_the_scale(void **state) {
    (void)state;
    Shot cup = shoot(
        "spacing: 0.002\ngravity: [0, 0, 0]\ntank: {min: [0, 0, 0], max: [0.04, 0.03, 0.03]}\n"
        "fluid: [{box: {min: [0, 0, 0], max: [0.02, 0.03, 0.02]}}]",
        framing);
    Shot dock =
        shoot("spacing: 2\ngravity: [0, 0, 0]\ntank: {min: [5000, 0, 0], max: [5040, 30, 30]}\n"
              "fluid: [{box: {min: [5000, 0, 0], max: [5020, 30, 20]}}]",
              framing);
    double total = 0;
    for (size_t i = 0; i < bytes_of(&cup); i++)
        total += abs(cup.pixels[i] - dock.pixels[i]);
    assert_true(total / (double)bytes_of(&cup) < 0.1);
    discard(&cup);
    discard(&dock);
}

static void a_camera_under_water_sees_water_everywhere(void **state) {
    (void)state;
    Shot shot = shoot(POOL(0.26), (spume_camera){{0.1, 0.1, 0.11}, {0.4, 0.2, 0.1}, 70});
    for (int y = 0; y < shot.view.height; y++)
        for (int x = 0; x < shot.view.width; x++) {
            Vec seen = pixel(&shot, x, y);
            assert_true(seen.z > seen.x + 20 && seen.z > 60);
        }
    discard(&shot);
}

/* Scaled down, the larger picture matches the smaller. */
static void compare_sizes(int width, int height, int factor) {
    const char *scene = POOL(0.08) "solids: [{sphere: {center: [0.3, 0.15, 0.08], radius: 0.05}}]";
    Shot shots[2] = {prepare(scene, framing), prepare(scene, framing)};
    for (int i = 0; i < 2; i++) {
        EXPECT_OK(spume_stir(shots[i].sim, (double[]){0.12, 0.15, 0.08}, 0.1, (double[]){0, 0, 1.5},
                             1, &error));
        EXPECT_OK(spume_advance_to(shots[i].sim, 0.1, &error));
        shots[i].view.width = i ? factor * width : width;
        shots[i].view.height = i ? factor * height : height;
        expose(&shots[i]);
    }
    double total = 0;
    int outliers = 0;
    for (int i = 0; i < width * height; i++) {
        int x = i % width;
        int y = i / width;
        Vec mean = vec(0, 0, 0);
        for (int k = 0; k < factor * factor; k++)
            mean = vec_add_scaled(
                mean, pixel(&shots[1], factor * x + k % factor, factor * y + k / factor),
                1.0 / (factor * factor));
        double error = fabs(brightness(vec_sub(mean, pixel(&shots[0], x, y))));
        total += error;
        outliers += error > 16;
    }
    print_message("mean difference %.2f of 255; %d pixels differ by over 16\n",
                  total / (width * height), outliers);
    assert_true(total / (width * height) < 1);
    assert_true(outliers < width * height / 200);
    discard(&shots[0]);
    discard(&shots[1]);
}

static void small_and_large_pictures_agree(void **state) {
    (void)state;
    compare_sizes(320, 240, 3);
}

static void pictures_at_720p_and_4k_agree(void **state) {
    (void)state;
    compare_sizes(1280, 720, 3);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_at_rest_is_smooth_right_up_to_the_walls),
        cmocka_unit_test(the_waterline_is_level_and_at_the_right_height),
        cmocka_unit_test(deeper_water_is_darker),
        cmocka_unit_test(a_solid_in_front_hides_water_and_one_behind_shows_through),
        cmocka_unit_test(a_solid_is_cut_off_at_the_tank_and_closed),
        cmocka_unit_test(each_of_many_piles_has_its_place_and_color),
        cmocka_unit_test(the_image_is_upright_and_not_mirrored),
        cmocka_unit_test(the_liquid_casts_a_shadow),
        cmocka_unit_test(mapped_colors_match_the_legend),
        cmocka_unit_test(foam_appears_only_where_the_flow_is_violent),
        cmocka_unit_test(a_picture_depends_only_on_the_state),
        cmocka_unit_test(a_picture_does_not_depend_on_the_scale),
        cmocka_unit_test(a_camera_under_water_sees_water_everywhere),
        cmocka_unit_test(small_and_large_pictures_agree),
    };
    const struct CMUnitTest large[] = {cmocka_unit_test(pictures_at_720p_and_4k_agree)};
    if (argc > 1 && strcmp(argv[1], "4k") == 0)
        return cmocka_run_group_tests(large, open_renderer, close_renderer);
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
