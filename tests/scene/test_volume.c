/* The liquid's volume is the one that the scene gives, at any spacing. */
#include "scenes.h"

#include "base/noise.h"
#include "scene/walls.h"
#include "seed/sampling.h"

#define TANK "tank: {min: [0, 0, 0], max: [1.6, 0.48, 0.8]}\nfluid:\n"
#define FLAT "dimensions: 2\ntank: {min: [0, 0], max: [1.6, 0.8]}\nfluid:\n"
#define POOL "- box: {min: [0, 0, 0], max: [1.6, 0.48, 0.3]}\n"
#define BALL(r) (4 * PI / 3 * (r) * (r) * (r))

static const struct {
    const char *text;
    double volume;
} liquids[] = {
    {TANK "- box: {min: [0, 0, 0], max: [0.48, 0.48, 0.48]}", 0.48 * 0.48 * 0.48},
    {TANK POOL, 1.6 * 0.48 * 0.3},
    {TANK POOL "gravity: [0, 0, 0]", 1.6 * 0.48 * 0.3},
    {TANK POOL "gravity: [0, 9, 0]", 1.6 * 0.48 * 0.3},
    {TANK POOL "- box: {min: [0, 0, 0.3], max: [1.6, 0.48, 0.43]}", 1.6 * 0.48 * 0.43},
    {TANK POOL "- box: {min: [-1, 0, 0], max: [0.33, 0.48, 0.71]}",
     0.48 * (1.6 * 0.3 + 0.33 * 0.41)},
    {TANK "- box: {min: [0, 0, 0], max: [0.37, 9, 9]}", 0.37 * 0.48 * 0.8},
    {TANK "- box: {min: [0, 0, 0], max: [9, 9, 9]}", 1.6 * 0.48 * 0.8},
    {TANK "- sphere: {center: [0.5, 0.24, 0.4], radius: 0.2}", BALL(0.2)},
    {TANK "- sphere: {center: [0.5, 0.24, 0], radius: 0.23}", BALL(0.23) / 2},
    {TANK "- cylinder: {from: [1, 0.24, 0], to: [1, 0.24, 0.33], radius: 0.2}", PI * 0.04 * 0.33},
    {TANK "- {box: {min: [0.5, 0.1, 0.3], max: [0.93, 0.37, 0.51]}, rotation: [0, 30, 0]}",
     0.43 * 0.27 * 0.21},
    {TANK POOL "solids:\n- box: {min: [0.31, 0.07, 0], max: [0.98, 0.4, 0.17]}\n"
               "- box: {min: [0.31, 0.07, 0.17], max: [0.98, 0.4, 0.6]}\n"
               "- sphere: {center: [1.3, 0.24, 0.3], radius: 0.2}",
     0.3 * (1.6 * 0.48 - 0.67 * 0.33) - BALL(0.2) / 2},
    {TANK "- cylinder: {from: [1, 0.24, 0], to: [1, 0.24, 0.38], radius: 0.19}\n"
          "solids: [{position: [1, 0.24, 0], lathe: {profile: "
          "[[0, 0], [0.24, 0], [0.24, 0.5], [0.17, 0.5], [0.17, 0.07], [0, 0.07]]}}]",
     PI * 0.17 * 0.17 * 0.31},
    {FLAT "- box: {min: [0, 0], max: [0.48, 0.61]}", 0.48 * 0.61},
    {FLAT "- box: {min: [0, 0], max: [9, 0.13]}\n- sphere: {center: [1, 0.5], radius: 0.2}",
     1.6 * 0.13 + PI * 0.04},
};

static Vec position_of(const Sample *sample, size_t i) {
    const float *p = sample->position + 3 * i;
    return vec_add(sample->origin, vec(p[0], p[1], p[2]));
}

static void assert_inside_walls(const Scene *scene, const Sample *sample) {
    Walls walls;
    assert_true(walls_place(&walls, scene, NULL));
    for (size_t i = 0; i < sample->count; i++)
        assert_true(walls_clearance(&walls, position_of(sample, i), scene->spacing, NULL) > 0);
    walls_free(&walls);
}

static void holds_its_volume_at_any_spacing(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 6 * COUNT_OF(liquids); i++) {
        size_t k = i / 6;
        double spacing = i == 0 ? 0.05 : 0.039 + 0.012 * noise(i);
        Scene *scene = resolve_text(NULL, "spacing: %.4f\nsolver: {scheme: %s}\n%s", spacing,
                                    i % 2 ? "fast" : "accurate", liquids[k].text);
        Sample sample;
        assert_int_equal(sample_fluid(scene, 20, false, &sample, NULL), SPUME_OK);
        double ratio =
            (double)sample.count * pow(scene->spacing, scene->dimensions) / liquids[k].volume;
        if (fabs(ratio - 1) > 0.01)
            fail_msg("%.4f of the volume at %g m, of\n%s", ratio, scene->spacing, liquids[k].text);
        assert_inside_walls(scene, &sample);
        sample_free(&sample);
        scene_destroy(scene);
    }
}

/* 15.35 layers: the last must not heap up at one end, nor change the pressure below it. */
static void a_part_of_a_layer_is_spread_evenly(void **state) {
    (void)state;
    Scene *scene = resolve_text(NULL, "spacing: 0.02\ntank: {min: [0, 0, 0], max: [0.4, 0.4, 1]}\n"
                                      "fluid: [box: {min: [0, 0, 0], max: [0.4, 0.4, 0.307]}]");
    Sample sample;
    assert_int_equal(sample_fluid(scene, INFINITY, false, &sample, NULL), SPUME_OK);
    int in_square[16] = {0};
    for (size_t i = 0; i < sample.count; i++) {
        Vec point = position_of(&sample, i);
        in_square[4 * (int)(point.x / 0.1) + (int)(point.y / 0.1)] += point.z > 0.3;
        assert_near(sample.head[i], 9.81 * fmax(0.307 - point.z, 0), 1e-3);
        assert_false(sample.is_loose[i]);
    }
    for (int i = 0; i < 16; i++)
        assert_near(in_square[i], 0.35 * 25, 2);
    assert_true(sample.is_ragged);
    sample_free(&sample);
    scene_destroy(scene);
}

static void a_column_that_will_run_is_not_settled(void **state) {
    (void)state;
    Scene *scene = resolve_text(NULL, "spacing: 0.05\n%s", liquids[0].text);
    Sample sample;
    assert_int_equal(sample_fluid(scene, 20, false, &sample, NULL), SPUME_OK);
    assert_int_equal(sample.count, 885);
    assert_false(sample.is_ragged);
    sample_free(&sample);
    scene_destroy(scene);
}

/* Checkpoints in users' hands have these spacings, and would be resampled at any other. */
static void a_count_gives_the_spacing_that_it_always_did(void **state) {
    (void)state;
    static const struct {
        size_t liquid;
        double particles, spacing;
    } cases[] = {{0, 50000, 0.013029204559655555},
                 {0, 3000, 0.03328134116883047},
                 {8, 2000, 0.025373589428735688},
                 {12, 12345, 0.022359849346339434},
                 {14, 700, 0.02045203447791232}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = resolve_text(NULL, "particles: %g\nsolver: {scheme: fast}\n%s",
                                    cases[i].particles, liquids[cases[i].liquid].text);
        assert_near(scene->spacing, cases[i].spacing, 0);
        scene_destroy(scene);
    }
}

static void a_shallow_pool_gets_the_count_that_it_asks_for(void **state) {
    (void)state;
    for (int particles = 500; particles < 5000; particles += 500) {
        Scene *scene = resolve_text(
            NULL, "particles: %d\n" TANK "- box: {min: [0, 0, 0], max: [9, 9, 0.08]}", particles);
        Sample sample;
        assert_int_equal(sample_fluid(scene, INFINITY, true, &sample, NULL), SPUME_OK);
        assert_near((double)sample.count / particles, 1, 0.1);
        scene_destroy(scene);
    }
}

static double clearance_by_all_solids(const Walls *walls, Vec point, double reach, int *nearest) {
    const Scene *scene = walls->scene;
    double least = -shape_distance(&scene->tank.shape, 3, pose_undo(walls->tank, point));
    *nearest = SPUME_TANK;
    for (size_t i = 0; i < scene->solid_count; i++) {
        double distance = walls_solid_distance(walls, i, point);
        if (distance < least) {
            least = distance;
            *nearest = (int)i;
        }
    }
    return fmin(least, reach);
}

static void a_forest_of_piles_takes_its_volume(void **state) {
    (void)state;
    Text text = {0};
    const double radius = 0.03;
    size_t rows = (MAX_SOLIDS + 23) / 24;
    double length = 0.1 * (double)rows;
    text_append(&text, "spacing: 0.03\ntank: {min: [0, 0, 0], max: [2.4, %g, 0.4]}\n", length);
    text_append(&text, "fluid: [box: {min: [0, 0, 0], max: [9, 9, 0.1]}]\nsolids:\n");
    for (uint32_t i = 0, row = 0; i < MAX_SOLIDS; row = ++i / 24) {
        Vec at = vec_add(vec(0.05 + 0.1 * (i % 24), 0.05 + 0.1 * row, 0), noise_vector(3, i, 0.01));
        text_append(&text, "- cylinder: {from: [%g, %g, 0], to: [%g, %g, 0.3], radius: %g}\n", at.x,
                    at.y, at.x, at.y, radius);
    }
    Scene *scene = resolve_text(NULL, "%s", text.data);
    Sample sample;
    assert_int_equal(sample_fluid(scene, 20, false, &sample, NULL), SPUME_OK);
    double volume = 0.1 * (2.4 * length - MAX_SOLIDS * PI * radius * radius);
    assert_near((double)sample.count * pow(0.03, 3) / volume, 1, 0.01);
    Walls walls;
    assert_true(walls_place(&walls, scene, NULL));
    for (size_t i = 0; i < sample.count; i += sample.count / 300) {
        Vec point = vec_add(position_of(&sample, i), noise_vector(3, (uint32_t)i, 0.03));
        int found, wanted;
        double clearance = walls_clearance(&walls, point, 0.04, &found);
        assert_near(clearance, clearance_by_all_solids(&walls, point, 0.04, &wanted), 0);
        assert_true(clearance == 0.04 || found == wanted);
    }
    walls_free(&walls);
    sample_free(&sample);
    scene_destroy(scene);
    text_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_its_volume_at_any_spacing),
        cmocka_unit_test(a_part_of_a_layer_is_spread_evenly),
        cmocka_unit_test(a_column_that_will_run_is_not_settled),
        cmocka_unit_test(a_count_gives_the_spacing_that_it_always_did),
        cmocka_unit_test(a_shallow_pool_gets_the_count_that_it_asks_for),
        cmocka_unit_test(a_forest_of_piles_takes_its_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
