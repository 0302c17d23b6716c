/* Resampling a disordered, moving wave around a solid. */
#include "scenes.h"

#include "scene/walls.h"
#include "seed/resample.h"
#include "seed/sampling.h"

static const char *const waves[] = {
    "dimensions: 2\ntank: {min: [0, 0], max: [1.61, 0.8]}\n"
    "fluid: [sphere: {center: [0, -0.1], radius: 0.6}, box: {min: [0, 0], max: [1.2, 0.1]}]\n"
    "solids: [sphere: {center: [0.3, 0.2], radius: 0.09}]",
    "tank: {min: [0, 0, 0], max: [1.61, 0.31, 0.8]}\n"
    "fluid:\n- cylinder: {from: [0, -1, -0.1], to: [0, 1, -0.1], radius: 0.6}\n"
    "- box: {min: [0, 0, 0], max: [1.2, 0.31, 0.1]}\n"
    "solids: [box: {min: [0.25, 0.1, 0], max: [0.37, 0.19, 0.7]}]",
};

static Vec vec_of(const float *values, size_t i) {
    return vec(values[3 * i], values[3 * i + 1], values[3 * i + 2]);
}

static Cloud wave_in(const Scene *scene) {
    Sample sample;
    assert_int_equal(sample_fluid(scene, 25, false, &sample, NULL), SPUME_OK);
    free(sample.head);
    free(sample.dye);
    free(sample.is_loose);
    for (size_t i = 0; i < sample.count; i++) {
        Vec point = vec_add(sample.origin, vec_of(sample.position, i));
        sample.velocity[3 * i] = (float)(2 * point.x);
        sample.velocity[3 * i + 2] = (float)(-2 * point.z);
        sample.position[3 * i] += (float)(0.2 * scene->spacing * sin((double)(i * i)));
        sample.position[3 * i + 2] += (float)(0.2 * scene->spacing * cos((double)(i * i)));
    }
    return (Cloud){sample.count, scene->spacing, sample.origin, sample.position, sample.velocity};
}

typedef struct Sums {
    double volume, energy;
    Vec momentum, moment;
} Sums;

static Sums sums_of(const Cloud *cloud, int dimensions) {
    Sums sums = {0};
    double cell = pow(cloud->spacing, dimensions);
    for (size_t i = 0; i < cloud->count; i++) {
        Vec point = vec_add(cloud->origin, vec_of(cloud->position, i));
        Vec velocity = vec_of(cloud->velocity, i);
        sums.volume += cell;
        sums.energy += cell * (vec_dot(velocity, velocity) / 2 + 9.81 * point.z);
        sums.momentum = vec_add_scaled(sums.momentum, velocity, cell);
        sums.moment = vec_add_scaled(sums.moment, point, cell);
    }
    return sums;
}

static void keeps_volume_momentum_energy_and_shape(void **state) {
    (void)state;
    for (int test = 0; test < 6; test++) {
        Scene *from =
            resolve_text(NULL, "spacing: 0.02\nsolver: {scheme: fast}\n%s", waves[test % 2]);
        Scene *to = resolve_text(NULL, "spacing: %g\n%s", (double[]){0.01, 0.04, 0.023}[test / 2],
                                 waves[test % 2]);
        Cloud old = wave_in(from), fresh;
        Pose poses[] = {to->tank.shape.pose, to->solids[0].shape.pose};
        assert_int_equal(resample(&old, to, poses, &fresh, NULL), SPUME_OK);
        Sums before = sums_of(&old, to->dimensions), after = sums_of(&fresh, to->dimensions);
        assert_near(after.volume / before.volume, 1, 0.005);
        assert_near(after.momentum.x / before.momentum.x, 1, 0.005);
        assert_near(after.momentum.z / before.momentum.z, 1, 0.005);
        assert_near(after.energy / before.energy, 1, 0.02);
        assert_near(vec_length(vec_sub(after.moment, before.moment)) / before.volume, 0,
                    0.5 * fmax(0.02, to->spacing));
        Walls walls;
        assert_true(walls_place(&walls, to, poses));
        for (size_t i = 0; i < fresh.count; i++)
            assert_true(walls_clearance(&walls, vec_add(fresh.origin, vec_of(fresh.position, i)), 1,
                                        NULL) > 0.39 * to->spacing);
        walls_free(&walls);
        cloud_free(&old);
        cloud_free(&fresh);
        scene_destroy(from);
        scene_destroy(to);
    }
}

static void follows_the_liquid_in_a_vast_tilted_tank(void **state) {
    (void)state;
    Scene *scene =
        resolve_text(NULL, "spacing: 0.01\ntank: {min: [0, 0, 0], max: [400, 400, 400]}");
    Pose tank = {scene->tank.shape.pose.position, quat_from_turn(vec(0.1, 0.2, 0.3))};
    Cloud drops = {2, 0.02, tank.position, (float[]){0, 0, 0, 90, 0, 0},
                   (float[]){1, 0, 0, 0, 0, 0}};
    Cloud fresh;
    assert_int_equal(resample(&drops, scene, &tank, &fresh, NULL), SPUME_OK);
    assert_int_equal(fresh.count, 16);
    for (size_t i = 0; i < fresh.count; i++) {
        Vec point = vec_of(fresh.position, i);
        assert_near(vec_length(vec_sub(point, vec(point.x > 45 ? 90 : 0, 0, 0))), 0, 0.015);
        assert_near(fresh.velocity[3 * i], point.x > 45 ? 0 : 1, 0.15);
    }
    cloud_free(&fresh);
    drops.count = 0;
    assert_int_equal(resample(&drops, scene, &tank, &fresh, NULL), SPUME_OK);
    assert_int_equal(fresh.count, 0);
    cloud_free(&fresh);
    scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_volume_momentum_energy_and_shape),
        cmocka_unit_test(follows_the_liquid_in_a_vast_tilted_tank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
