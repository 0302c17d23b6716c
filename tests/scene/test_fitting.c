/* What the reader works out: fills, polygons, waves and tables; and what it refuses. */
#include "base/noise.h"
#include "scenes.h"

#include "harness/case.h"
#include "harness/measure.h"

#define TANK(keys) "dimensions: 2\nspacing: 0.01\ntank: {min: [0, 0], max: [1, 0.6]" keys "}\n"
#define POOL "fluid: [box: {min: [0, 0], max: [1, 0.3]}]\n"
#define WALL "{box: {min: [0.4, 0], max: [0.44, 0.3]}}"
/* It holds 0.2 by 0.2. */
#define CUP                                                                                        \
    "{name: cup, polygon: {points: [[0.5, 0.1], [0.78, 0.1], [0.78, 0.34], [0.74, 0.34], "         \
    "[0.74, 0.14], [0.54, 0.14], [0.54, 0.34], [0.5, 0.34]]}}"

static double area_of(const char *text) {
    spume_sim *sim = case_create((Case){.text = text});
    double area = (double)state_of(sim).particles * 1e-4;
    spume_destroy(sim);
    return area;
}

static void a_fill_has_its_volume(void **state) {
    (void)state;
    static const struct {
        const char *fill;
        double area;
    } fills[] = {
        {"from: [0.1, 0.1], level: 0.2", 0.08}, {"from: [0.1, 0.1], volume: 0.05", 0.05},
        {"inside: cup, fraction: 0.5", 0.02},   {"inside: cup", 0.04},
        {"inside: cup, level: 0.2", 0.012},
    };
    for (size_t k = 0; k < COUNT_OF(fills); k++) {
        const char *text =
            FORMATTED(TANK("") "solids: [" WALL ", " CUP "]\nfluid: [fill: {%s}]", fills[k].fill);
        EXPECT_PERCENT(area_of(text), fills[k].area, 3);
    }
}

static void a_polygon_has_its_area_whichever_way_it_winds(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 4; seed++) {
        Text points = {0};
        double area = 0, radii[9];
        for (uint32_t k = 0; k < 9; k++)
            radii[k] = 0.18 + 0.08 * noise(9 * seed + k);
        for (int k = 0; k < 9; k++) {
            double angle = (seed % 2 ? 2 : -2) * PI * k / 9;
            text_append(&points, "[%.6f, %.6f], ", 0.5 + radii[k] * cos(angle),
                        0.3 + radii[k] * sin(angle));
            area += radii[k] * radii[(k + 1) % 9] * sin(2 * PI / 9) / 2;
        }
        const char *text = FORMATTED(TANK("") "fluid: [polygon: {points: [%s]}]", points.data);
        EXPECT_PERCENT(area_of(text), area, 1.5);
        text_free(&points);
    }
}

/* Such short waves are in deep water, where a piston's stroke is half their height. */
static void a_spectrum_has_its_height_and_follows_its_seed(void **state) {
    (void)state;
    double firsts[3];
    for (int k = 0; k < 3; k++) {
        Wave wave = {.height = 0.04, .period = 0.5, .ramp = 1, .is_jonswap = true, .seed = k / 2};
        assert_true(wave_compose(&wave, 10, GRAVITY));
        double squares = 0;
        for (int i = 0; i < 4000; i++)
            squares += pow(wave_offset(&wave, 1 + 0.07 * i), 2) / 4000;
        EXPECT_PERCENT(4 * sqrt(squares), 0.02, 5);
        assert_true(wave_offset(&wave, 0) == 0);
        firsts[k] = wave_offset(&wave, 2);
        free(wave.harmonics);
    }
    assert_true(firsts[0] == firsts[1] && firsts[1] != firsts[2]);
}

static void the_time_of_a_volume_undoes_the_volume_by_a_time(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 50; seed++) {
        SeriesRow rows[6];
        for (uint32_t k = 0; k < COUNT_OF(rows); k++)
            rows[k] = (SeriesRow){.time = k + 0.4 * noise(12 * seed + k),
                                  .value.x = fmax(noise(12 * seed + 6 + k) + 0.3, 0)};
        Series series = {.rows = rows, .count = COUNT_OF(rows)};
        series_add_up(&series);
        for (int k = 0; k < 40; k++) {
            double time = 0.2 * k, sum = series_sum_by(&series, time);
            EXPECT_NEAR((series_sum_by(&series, time + 1e-6) - sum) / 1e-6,
                        series_at(&series, time).x, 1e-4);
            if (series_at(&series, time).x > 1e-3)
                EXPECT_NEAR(series_time_of(&series, sum), time, 1e-8);
        }
    }
}

static void what_cannot_be_is_refused_by_line(void **state) {
    (void)state;
    static const struct {
        const char *text, *line, *words;
    } refusals[] = {
        {TANK("") POOL "solids: [{box: {min: [0, 0], max: [0.1, 0.6]}, "
                       "motion: {wave: {height: 0.2, period: 0.6}}}]",
         ":5:", "too steep"},
        {TANK(", periodic: [x]") "inlets: [{face: min_x, velocity: 1, level: 0.2}]",
         ":4:", "tank.periodic joins"},
        {TANK(", periodic: [z]") POOL, ":3:", "cannot be joined"},
        {TANK(", periodic: [x]") POOL "solids: [polygon: {points: [[0, 0], [1, 0], [1, 0.1]]}]",
         ":5:", "meets only one of the faces"},
        {TANK(", periodic: [x]") POOL "solids: [box: {min: [-1, 0], max: [0.5, 0.1]}]",
         ":5:", "too long to recur along x"},
        {TANK("") "inlets: [{face: min_x, velocity: 1, level: 0.2}]\noutlets: [face: min_x]",
         "pool.yaml:", "both on min_x"},
        {TANK("") "inlets: [{face: min_x, velocity: 1, level: 0.7}]", ":4:", "its lid"},
        {TANK("") "solids: [" CUP "]\nfluid: [fill: {inside: cup, level: 0.5}]", ":5:", "leaks"},
        {TANK("") "solids: [" CUP "]\nfluid: [fill: {from: [0.6, 0.2], level: 0.5}]",
         ":5:", "leaks out of 'cup'"},
        {TANK("") "fluid: [fill: {from: [0.6, 0.2], volume: 2}]", ":4:", "room for"},
        {TANK("") POOL "solids: [{box: {min: [0, 0], max: [0.1, 0.2]}, hinge: {point: [0, 0]}}]",
         ":5:", "is fixed, so it cannot have 'hinge'"},
        {TANK("") "fluid: [polygon: {points: [[0, 0], [1, 0.3], [1, 0], [0, 0.4]]}]",
         ":4:", "crosses itself"},
        {TANK("") "emitters: [{position: [0.5, 0.5], radius: 0.02, "
                  "rate: {table: \"time,rate\\n0,1\\n1,-1\\n\"}}]",
         ":4:", "cannot be negative"},
        {TANK("") POOL "probes: [flow: {min: [0, 0], max: [1, 1]}]", ":5:", "must be flat"},
    };
    for (size_t k = 0; k < COUNT_OF(refusals); k++) {
        spume_error error = refusal_of("%s", refusals[k].text);
        assert_contains(error.message, refusals[k].words);
        assert_contains(error.message, refusals[k].line);
    }
}

static void solids_that_match_at_a_seam_are_taken(void **state) {
    (void)state;
    const char *const solids[] = {
        "box: {min: [0, 0], max: [1, 0.1]}",
        "box: {min: [0, 0], max: [0.3, 0.1]}",
        "polygon: {points: [[0, 0], [1, 0], [1, 0.05], [0.7, 0.15], [0, 0.05]]}",
        "box: {min: [-1, 0], max: [0.5, 0.1]}, box: {min: [0.5, 0], max: [2, 0.1]}",
    };
    const double areas[] = {0.1, 0.03, 0.1, 0.1};
    for (size_t k = 0; k < COUNT_OF(solids); k++)
        EXPECT_NEAR(area_of(FORMATTED(TANK(", periodic: [x]") POOL "solids: [%s]", solids[k])),
                    0.3 - areas[k], 0.003);
}

static void a_piston_that_liquid_can_pass_is_named(void **state) {
    (void)state;
    const char *const spans[] = {"0], max: [0.1, 0.6", "0], max: [0.1, 0.2",
                                 "0.1], max: [0.1, 0.6"};
    for (size_t k = 0; k < COUNT_OF(spans); k++) {
        char warnings[LONGEST_TEXT] = "";
        spume_destroy(case_create(
            (Case){.text = FORMATTED(
                       TANK("") POOL
                       "solids: [{box: {min: [0, %s]}, motion: {wave: {height: 0.03, period: 1}}}]",
                       spans[k]),
                   .warnings = warnings}));
        assert_int_equal(strstr(warnings, "liquid can pass") != NULL, k > 0);
    }
}

static void a_density_from_outside_replaces_a_mass(void **state) {
    (void)state;
    spume_sim *sim = case_create(
        (Case){.text = TANK("") POOL "solids: [{box: {min: [0.4, 0.4], max: [0.5, 0.5]}, mass: 1}]",
               .settings = "solids.0.density=300"});
    EXPECT_OK(spume_set(sim, "solids.0.mass", "2", &error));
    spume_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fill_has_its_volume),
        cmocka_unit_test(a_polygon_has_its_area_whichever_way_it_winds),
        cmocka_unit_test(a_spectrum_has_its_height_and_follows_its_seed),
        cmocka_unit_test(the_time_of_a_volume_undoes_the_volume_by_a_time),
        cmocka_unit_test(what_cannot_be_is_refused_by_line),
        cmocka_unit_test(solids_that_match_at_a_seam_are_taken),
        cmocka_unit_test(a_piston_that_liquid_can_pass_is_named),
        cmocka_unit_test(a_density_from_outside_replaces_a_mass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
