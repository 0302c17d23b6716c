/* Solids and the tank against the liquid: what they displace, hold back and float on. */
#include "base/sized.h"
#include "base/vector.h"
#include "harness/measure.h"
#include "harness/variant.h"
#include "meshes.h"
#include "scenes.h"

#define TANK(length, height)                                                                       \
    "tank: {min: [0, <-0.12,> 0], max: [" #length ", <0.12,> " #height "]}\n"
#define POOL(depth) "fluid: [box: {min: [0, <-1,> 0], max: [9, <1,> " #depth "]}]\n"

static bool is_fast(void **state) {
    return strstr(method_of(state), "fast") != NULL;
}

static Vec seen_from(spume_pose pose, const Triple point) {
    const double *p = pose.position, *q = pose.rotation;
    return pose_undo((Pose){vec(p[X], p[Y], p[Z]), {q[0], q[1], q[2], q[3]}},
                     vec(point[X], point[Y], point[Z]));
}

static double buoyancy_of(void **state, const char *shape) {
    spume_sim *sim =
        variant_create(state,
                       "spacing: 0.02\n" TANK(0.28, 0.4) POOL(0.28) "solids: [{name: cube, %s}]\n"
                                                                    "probes: [force: cube]",
                       shape);
    double means[MOST_COLUMNS];
    mean_probes(sim, 0.2, 0.6, means);
    spume_destroy(sim);
    return means[3];
}

static void meshes_displace_what_the_box_does(void **state) {
    static const char *const meshes[] = {"mesh: {file: text.stl}",
                                         "mesh: {file: mm.stl, scale: 0.001}",
                                         "mesh: {file: flipped.stl}", "mesh: {file: quads.obj}"};
    Mesh cube = {0};
    add_cube(&cube, vec(0.14, 0, 0.14), 0.06, 1, false);
    write_text_stl("text.stl", &cube);
    write_binary_stl("mm.stl", &cube, 1000);
    write_quad_obj("quads.obj", &cube);
    for (size_t t = 0; t < cube.triangles.count; t++)
        flip_triangle(&cube, t);
    write_text_stl("flipped.stl", &cube);
    mesh_free(&cube);
    double box = buoyancy_of(state, "box: {min: [0.08, <-0.06,> 0.08], max: [0.2, <0.06,> 0.2]}");
    double archimedes = 9810 * pow(0.12, variant.dimensions);
    print_message("box: %.3f of Archimedes' force\n", box / archimedes);
    EXPECT_NEAR(box / archimedes, 1, is_fast(state) ? 0.2 : 0.05);
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        double ratio = buoyancy_of(state, meshes[i]) / box;
        print_message("%s: %.3f of the box's\n", meshes[i], ratio);
        EXPECT_NEAR(ratio, 1, 0.05);
    }
}

static void a_thin_plate_stops_a_jet(void **state) {
    static const char *const plates[] = {
        "box: {min: [-0.1, <-0.2,> 0.1475], max: [0.5, <0.2,> 0.1525]}", "mesh: {file: plate.stl}",
        "mesh: {file: sheet.stl}, rotation: <[0,> 17<, 0]>"};
    Mesh plate = {0};
    for (int face = 0; face < 2; face++) {
        double z = 0.1475 + 0.005 * face;
        mesh_add_quad(&plate, vec(-0.1, -0.2, z), vec(0.5, -0.2, z), vec(0.5, 0.2, z),
                      vec(-0.1, 0.2, z));
        write_text_stl(face ? "plate.stl" : "sheet.stl", &plate);
    }
    mesh_free(&plate);
    for (size_t i = 0; i < COUNT_OF(plates); i++) {
        spume_sim *sim =
            variant_create(state,
                           "spacing: 0.02\n" TANK(
                               0.4, 0.8) "solids: [{%s}]\nemitters: [{position: [0.2, <0,> 0.5],"
                                         "radius: 0.04, rate: %g, stop: 0.1}]",
                           plates[i], 10 * (variant.dimensions == 3 ? PI * 0.04 * 0.04 : 0.08));
        for (int frame = 1; frame <= 8; frame++) {
            size_t count = advance_to(sim, 0.025 * frame).particles;
            Triple *positions = positions_of(sim);
            assert_true(count > 40);
            for (size_t p = 0; p < count; p++)
                assert_true(seen_from(pose_of(sim, 0), positions[p]).z > 0.005);
            free(positions);
        }
        spume_destroy(sim);
    }
}

/* A lone particle has no pressure, so it runs on the wall's stop, here in the corner of a round
 * cup. With the voxels' own normals it would lose a quarter of its speed or more. Only in 3D has
 * a crease a length. */
static void a_drop_slides_along_a_crease(void **state) {
    const char *cup = FORMATTED(
        "spacing=0.02;solver={method: %s};"
        "tank={min: [-0.3, -0.3, -0.1], max: [0.3, 0.3, 0.2], walls: free-slip};"
        "solids.+={lathe: {profile: [[0, -0.05], [0.25, -0.05], [0.25, 0.15], [0.2, 0.15],"
        "[0.2, 0], [0, 0]]}};"
        "fluid.+={box: {min: [0.18, -0.01, 0], max: [0.2, 0.01, 0.02]}, velocity: [0, 0.9, 0]}",
        method_of(state));
    spume_sim *sim = case_create((Case){.settings = cup, .backend = variant.backend});
    EXPECT_NEAR(advance_to(sim, 0.33).max_speed / 0.9, 1, 0.12);
    spume_destroy(sim);
}

static void a_shaken_tank_loses_nothing(void **state) {
    spume_sim *sim = variant_create(
        state, "spacing: 0.03\ntank: {min: [0, <-0.12,> 0], max: [0.36, <0.12,> 0.3],"
               "motion: {sway: [0.08, <0.03,> 0.05], period: 0.45}}\n" POOL(0.15));
    size_t start = advance_to(sim, 0).particles;
    for (int frame = 1; frame <= 100; frame++) {
        size_t count = advance_to(sim, 0.1 * frame).particles;
        Triple *positions = positions_of(sim);
        assert_int_equal(count, start);
        for (size_t p = 0; p < count; p++) {
            Vec inside = seen_from(pose_of(sim, SPUME_TANK), positions[p]);
            assert_true(fabs(inside.x) < 0.18 && fabs(inside.y) < 0.12 && fabs(inside.z) < 0.15);
        }
        free(positions);
    }
    spume_destroy(sim);
}

/* How far a raft that is dropped on the water comes to lie below its level, in spacings, less what
 * Archimedes gives. */
static double excess_draught(void **state, double spacing, double density) {
    spume_sim *sim = variant_create(
        state,
        "spacing: %g\n" TANK(0.6, 0.6)
            POOL(0.18) "solids: [{name: raft, density: %g,"
                       "box: {min: [0.18, <-0.075,> 0.18], max: [0.42, <0.075,> 0.27]}}]\n"
                       "probes: [position: raft, height: [0.07<, 0>], height: [0.53<, 0>]]",
        spacing, density);
    double means[MOST_COLUMNS];
    mean_probes(sim, 2, 3.5, means);
    spume_state end = advance_to(sim, 3.5);
    double draught = (means[4] + means[5]) / 2 - (means[3] - 0.045);
    double excess = (draught - 0.09 * density / 1000) / spacing;
    print_message("%g kg/m3 at %g m: %+.2f spacings; top speed %.2f m/s\n", density, spacing,
                  excess, end.max_speed);
    assert_true(end.max_speed < 0.5 * sqrt(9.81 * 0.18));
    spume_destroy(sim);
    return excess;
}

static void a_raft_floats_at_half_its_height(void **state) {
    EXPECT_NEAR(excess_draught(state, 0.03, 500), 0, is_fast(state) ? 0.6 : 0.25);
    EXPECT_NEAR(excess_draught(state, 0.015, 500), 0, is_fast(state) ? 0.6 : 0.25);
}

static void a_light_raft_stays_calm(void **state) {
    /* Its draught is 0.6 spacings. */
    EXPECT_NEAR(excess_draught(state, 0.015, 100), 0, is_fast(state) ? 0.55 : 0.25);
}

static void a_light_ball_rises_and_a_heavy_one_sinks(void **state) {
    spume_sim *sim = variant_create(
        state, "spacing: 0.02\n" TANK(0.5, 0.8)
                   POOL(0.3) "solids:\n"
                             "- {sphere: {center: [0.12, <0,> 0.12], radius: 0.06}, density: 100}\n"
                             "- {sphere: {center: [0.37, <0,> 0.2], radius: 0.06}, density: 2500}\n"
                             "probes: [position: solid0, position: solid1]");
    double means[MOST_COLUMNS];
    mean_probes(sim, 2, 3, means);
    print_message("centres at %.3f and %.3f m\n", means[3], means[6]);
    EXPECT_NEAR(means[3], 0.3 + 0.03, 0.03);
    EXPECT_NEAR(means[6], 0.06, 0.5 * 0.02);
    spume_destroy(sim);
}

/* Nothing here is a whole number of spacings. */
static void awkward_sizes_start_without_a_spike(void **state) {
    spume_sim *sim = variant_create(
        state,
        "spacing: 0.02\ntank: {min: [0, <-0.127,> 0], max: [0.613, <0.12,> 0.5]}\n" POOL(
            0.307) "solids:\n- box: {min: [0.118, <-0.058,> 0], max: [0.2021, <0.0419,> 0.1219]}\n"
                   "- sphere: {center: [0.41, <0.003,> 0.153], radius: 0.077}");
    size_t count = state_of(sim).particles;
    float *densities = field_of(sim, SPUME_FIELD_DENSITY), densest = 0;
    for (size_t i = 0; i < count; i++)
        densest = fmaxf(densest, densities[i]);
    free(densities);
    for (int frame = 1; frame <= 20 && !is_fast(state); frame++)
        EXPECT_NEAR(advance_to(sim, 0.005 * frame).max_speed, 0, 0.2);
    double compression = advance_to(sim, 0.1).peak_compression;
    print_message("at most %.1f kg/m3 at the start, then %.4f of compression\n", densest,
                  compression);
    assert_true(densest < 1010 && compression < 0.01);
    spume_destroy(sim);
}

int main(int count, char **arguments) {
    variant_choose(count, arguments);
    const struct CMUnitTest tests[] = {
        WITH_BOTH_SCHEMES(meshes_displace_what_the_box_does),
        WITH_BOTH_SCHEMES(a_thin_plate_stops_a_jet),
        WITH_BOTH_SCHEMES(a_drop_slides_along_a_crease),
        WITH_BOTH_SCHEMES(a_shaken_tank_loses_nothing),
        WITH_BOTH_SCHEMES(a_raft_floats_at_half_its_height),
        WITH_BOTH_SCHEMES(a_light_raft_stays_calm),
        WITH_BOTH_SCHEMES(a_light_ball_rises_and_a_heavy_one_sinks),
        WITH_BOTH_SCHEMES(awkward_sizes_start_without_a_spike),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
