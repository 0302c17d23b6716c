/* Counts, fit to the walls and hydrostatic balance of the starting lattice. */
#include "scenes.h"

#include "seed/lattice.h"
#include "seed/sampling.h"

#define TANK "tank: {min: [0, 0, 0], max: [1.6, 0.6, 0.8]}\n"
#define FLAT "dimensions: 2\nspacing: 0.02\ntank: {min: [0, 0], max: [1, 1]}\n"
#define POOL "fluid: [box: {min: [0, 0], max: [1, 0.6]}]\n"

static Sample sample_of(const Scene *scene, double sound_speed) {
    Sample sample, counted;
    assert_int_equal(sample_fluid(scene, sound_speed, false, &sample, NULL), SPUME_OK);
    assert_int_equal(sample_fluid(scene, sound_speed, true, &counted, NULL), SPUME_OK);
    assert_true(counted.count == sample.count && counted.left_out == sample.left_out);
    assert_near(sample_estimate(scene), (double)sample.count, 0.02 * (double)sample.count);
    return sample;
}

static Vec position_of(const Sample *sample, size_t i) {
    const float *p = sample->position + 3 * i;
    return vec_add(sample->origin, vec(p[0], p[1], p[2]));
}

static void counts_one_particle_per_cell(void **state) {
    (void)state;
    static const struct {
        const char *text;
        size_t count, left_out;
    } cases[] = {
        {"spacing: 0.02\n" TANK "fluid: [box: {min: [0, 0, 0], max: [0.4, 0.6, 0.6]}]", 18000, 0},
        {FLAT "fluid: [box: {min: [0, 0], max: [0.207, 0.213]}]", 10 * 11, 0},
        {FLAT "fluid: [box: {min: [0.002, 0.5], max: [0.213, 0.6]}]", 53, 0},
        {FLAT "fluid: [box: {min: [-0.2, -0.1], max: [0.2, 0.2]}]", 100, 200},
        {FLAT "fluid: [box: {min: [0, 0], max: [1, 1]}]", 2500, 0},
        {FLAT POOL "solids: [box: {min: [0.4, 0], max: [0.6, 0.2]}]", 1400, 100},
        {FLAT "fluid: [box: {min: [0, 0], max: [0.2, 0.2]}, box: {min: [0.1, 0], max: [0.3, 0.2]}]",
         150, 50},
        {FLAT
         "fluid: [box: {min: [0, 0], max: [0.21, 0.2]}, box: {min: [0.21, 0], max: [0.41, 0.2]}]",
         205, 0},
        {FLAT "fluid: [{box: {min: [0.4, 0.4], max: [0.6, 0.5]}, rotation: 30}]", 50, 0},
        {FLAT "fluid: [sphere: {center: [0.5, 0], radius: 0.2}]", 157, 158},
        {FLAT, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = resolve_text(NULL, "%s", cases[i].text);
        Sample sample = sample_of(scene, 20);
        if (sample.count != cases[i].count || sample.left_out != cases[i].left_out)
            fail_msg("%zu kept and %zu left out of\n%s", sample.count, sample.left_out,
                     cases[i].text);
        sample_free(&sample);
        scene_destroy(scene);
    }
}

static double cubic(double q) {
    return q >= 1 ? 0 : q > 0.5 ? 2 * pow(1 - q, 3) : 6 * q * q * (q - 1) + 1;
}

/* In 2D, relative to a square lattice's, with mirror images in the sides of `room`. */
static double highest_density(const Sample *sample, double spacing, Bounds room) {
    double highest = 0, rest = cubic(0) + 4 * cubic(0.5) + 4 * cubic(sqrt(0.5));
    for (size_t i = 0; i < sample->count; i++) {
        double sum = 0;
        for (size_t j = 0; j < sample->count; j++) {
            Vec p = position_of(sample, i), q = position_of(sample, j);
            if (!bounds_near((Bounds){p, p}, (Bounds){q, q}, 2 * spacing))
                continue;
            double xs[] = {q.x, 2 * room.min.x - q.x, 2 * room.max.x - q.x};
            double zs[] = {q.z, 2 * room.min.z - q.z, 2 * room.max.z - q.z};
            for (int k = 0; k < 9; k++)
                sum += cubic(hypot(p.x - xs[k % 3], p.z - zs[k / 3]) / (2 * spacing));
        }
        highest = fmax(highest, sum / rest);
    }
    return highest;
}

static void keep_whole_layers(Sample *sample, const Scene *scene) {
    Layout layout;
    assert_true(layout_plan(&layout, scene));
    const Lattice *lattice = layout.lattices;
    double top = lattice->bounds.max.z - 0.499 * lattice->step.z;
    size_t kept = 0;
    for (size_t i = 0; i < sample->count; i++)
        if (position_of(sample, i).z < top)
            memmove(sample->position + 3 * kept++, sample->position + 3 * i, sizeof(float[3]));
    assert_int_equal(kept, lattice_site_count(lattice));
    assert_true(kept == sample->count || sample->is_ragged);
    sample->count = kept;
    layout_free(&layout);
}

static void starts_at_rest_density_whatever_the_sizes(void **state) {
    (void)state;
    static const char *const fillings[] = {
        "fluid: [box: {min: [0, 0], max: [9, 0.1]}]",
        "fluid: [box: {min: [0, 0], max: [9, 9]}]",
        "fluid: [box: {min: [0, 0], max: [0.107, 0.1]}, box: {min: [0.107, 0], max: [9, 0.1]}]",
        "fluid: [box: {min: [0, 0], max: [9, 0.053]}, box: {min: [0, 0.053], max: [9, 0.16]}]",
        "fluid: [box: {min: [0, 0], max: [9, 0.1]}]\nsolids: [box: {min: [0, 0], max: [0.047, 1]}]",
    };
    for (size_t f = 0; f < COUNT_OF(fillings); f++) {
        for (int i = 0; i < 10; i++) {
            Bounds room = {vec(f == 4 ? 0.047 : 0, 0, 0),
                           vec(0.3 + 0.002 * i, 0, 0.2 + 0.0034 * i)};
            Scene *scene = resolve_text(
                NULL, "dimensions: 2\nspacing: 0.02\ntank: {min: [0, 0], max: [%g, %g]}\n%s",
                room.max.x, room.max.z, fillings[f]);
            Sample sample = sample_of(scene, INFINITY);
            /* What whole layers leave of a full tank is crowded in under the lid, for the start to
             * settle. The layers themselves are at rest density. */
            if (f == 1)
                keep_whole_layers(&sample, scene);
            /* Side by side, the boxes' layers do not line up; 1% is what WCSPH compresses by. */
            assert_near(highest_density(&sample, 0.02, room), 1, f == 2 ? 0.01 : 0.001);
            sample_free(&sample);
            scene_destroy(scene);
        }
    }
}

/* Every particle's head is g times its depth below `level` along `up`. */
static void assert_level(const char *text, Vec up, double level) {
    Scene *scene = resolve_text(NULL, "%s", text);
    Sample sample = sample_of(scene, INFINITY);
    assert_true(sample.count > 0);
    for (size_t i = 0; i < sample.count; i++) {
        double depth = level - vec_dot(position_of(&sample, i), up);
        assert_near(sample.head[i], isnan(level) ? 0 : 9.81 * depth, 1e-4);
    }
    sample_free(&sample);
    scene_destroy(scene);
}

static void gives_resting_liquid_one_level(void **state) {
    (void)state;
    Vec up = vec(0, 0, 1);
    assert_level(FLAT POOL "solids:\n- box: {min: [0.1, 0.5], max: [0.4, 0.7]}\n"
                           "- sphere: {center: [0.7, 0.3], radius: 0.1}",
                 up, 0.6);
    assert_level(FLAT
                 "fluid: [box: {min: [0, 0.2], max: [1, 0.5]}, box: {min: [0, 0], max: [1, 0.2]}]",
                 up, 0.5);
    assert_level(FLAT "fluid: [box: {min: [0, 0.305], max: [0.4, 0.505]}]\n"
                      "solids: [box: {min: [0, 0.2], max: [0.5, 0.305]}]",
                 up, 0.505);
    assert_level(FLAT "gravity: [9.81, 0]\nfluid: [box: {min: [0.6, 0], max: [1, 1]}]",
                 vec(-1, 0, 0), -0.6);
    assert_level(FLAT "fluid: [box: {min: [0, 0.02], max: [1, 0.5]}]", up, NAN);
}

static void squeezes_to_the_hydrostatic_density(void **state) {
    (void)state;
    Scene *scene = resolve_text(NULL, FLAT POOL);
    Sample sample = sample_of(scene, 10);
    for (size_t i = 1; i < 30; i++) {
        double gap = position_of(&sample, i).z - position_of(&sample, i - 1).z;
        assert_near(0.02 / gap, 1 + (sample.head[i] + sample.head[i - 1]) / 2 / 100, 1e-5);
    }
    sample_free(&sample);
    scene_destroy(scene);
}

/* Wherever a box lies against the lattice, and for a ball. */
static void solids_displace_their_volume(void **state) {
    (void)state;
    for (int k = 0; k <= 12; k++) {
        double x = 0.2 + 0.004 * k, y = 0.2 + 0.01 * k, z = 0.2 + 0.005 * k;
        Scene *scene = resolve_text(NULL,
                                    "spacing: 0.04\n" TANK
                                    "fluid: [box: {min: [0, 0, 0], max: [1.6, 0.6, 0.72]}]\n"
                                    "solids:\n- box: {min: [%g, %g, %g], max: [%g, %g, %g]}\n"
                                    "- sphere: {center: [%g, %g, %g], radius: 0.17}",
                                    x, y, z, x + 0.2, y + 0.2, z + 0.2, x + 0.8, y, z);
        Sample sample = sample_of(scene, 15);
        double volume = pow(0.2, 3) + 4 * PI / 3 * pow(0.17, 3);
        assert_near((double)sample.left_out * pow(0.04, 3) / volume, 1, 0.04);
        assert_true(sample.is_ragged);
        Walls walls;
        assert_true(walls_place(&walls, scene, NULL));
        for (size_t i = 0; i < sample.count; i++)
            assert_true(walls_clearance(&walls, position_of(&sample, i), 1, NULL) > 0);
        walls_free(&walls);
        sample_free(&sample);
        scene_destroy(scene);
    }
}

static void keeps_clear_of_solids(void **state) {
    (void)state;
    Scene *scene =
        resolve_text(NULL, "spacing: 0.04\nsolver: {scheme: fast}\n" TANK
                           "fluid: [box: {min: [0, 0, 0], max: [1.6, 0.6, 0.7]}]\n"
                           "solids:\n- sphere: {center: [0.4, 0.3, 0.45], radius: 0.17}\n"
                           "- {cylinder: {from: [1, 0, 0.1], to: [1.3, 0.6, 0.6], radius: 0.1}}");
    Sample sample = sample_of(scene, 15);
    Walls walls;
    assert_true(walls_place(&walls, scene, NULL));
    assert_true(sample.left_out > 500);
    for (size_t i = 0; i < sample.count; i++)
        assert_true(walls_clearance(&walls, position_of(&sample, i), 1, NULL) > 0.39 * 0.04);
    walls_free(&walls);
    sample_free(&sample);
    scene_destroy(scene);
}

static void derives_the_spacing_from_a_count(void **state) {
    (void)state;
    static const char *const liquids[] = {
        "fluid: [box: {min: [0, 0, 0], max: [0.4, 0.6, 0.6]}]",
        "fluid: [sphere: {center: [0.5, 0.3, 0.1], radius: 0.25}]",
        ("fluid: [box: {min: [0, 0, 0], max: [9, 9, 0.3]}]\n"
         "solids: [box: {min: [0.3, 0, 0], max: [1.2, 0.5, 1]}]"),
    };
    static const double counts[] = {1000, 12345, 1e5, 1e15};
    for (size_t i = 0; i < COUNT_OF(liquids) * COUNT_OF(counts); i++) {
        double count = counts[i % COUNT_OF(counts)];
        Scene *scene =
            resolve_text(NULL, "particles: %g\n" TANK "%s", count, liquids[i / COUNT_OF(counts)]);
        Sample sample = {.count = (size_t)sample_estimate(scene)};
        if (count < 1e6)
            assert_int_equal(sample_fluid(scene, INFINITY, true, &sample, NULL), SPUME_OK);
        assert_near((double)sample.count, count, 0.1 * count);
        scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_one_particle_per_cell),
        cmocka_unit_test(starts_at_rest_density_whatever_the_sizes),
        cmocka_unit_test(gives_resting_liquid_one_level),
        cmocka_unit_test(squeezes_to_the_hydrostatic_density),
        cmocka_unit_test(keeps_clear_of_solids),
        cmocka_unit_test(solids_displace_their_volume),
        cmocka_unit_test(derives_the_spacing_from_a_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
