/* Cameras that orbit, follow or take a table. */
#include "base/vector.h"
#include "harness/case.h"
#include "harness/files.h"
#include "harness/measure.h"

#define TANK "spacing: 0.1\ntank: {min: [1, 2, 0], max: [3, 3, 1]}\n"
#define FLAT_TANK "dimensions: 2\nspacing: 0.1\ntank: {min: [1, 0], max: [3, 1]}\n"

static spume_view view_of(const spume_sim *sim) {
    spume_view view;
    spume_default_view(&view, sizeof view);
    view.camera = settings_of(sim).camera;
    return view;
}

static spume_camera camera_at(spume_sim *sim, double time) {
    advance_to(sim, time);
    spume_view view = view_of(sim);
    spume_resolve_view(sim, &view);
    spume_camera resolved = view.camera;
    spume_resolve_view(sim, &view);
    assert_memory_equal(&view.camera, &resolved, sizeof resolved);
    return resolved;
}

static void expect_point(const double found[3], Vec expected) {
    for (int axis = 0; axis < 3; axis++)
        EXPECT_BETWEEN(found[axis] - expected.at[axis], -1e-6, 1e-6);
}

static void an_orbit_turns_about_the_target_and_keeps_the_tank_in_view(void **state) {
    (void)state;
    spume_sim *sim = case_create(
        (Case){.text = TANK "camera: {position: [2, 0, 2], target: [2, 2, 0], orbit: 450}"});
    expect_point(camera_at(sim, 0.2).position, vec(4, 2, 2));
    spume_view other = view_of(sim);
    other.camera.position[2] = 3;
    spume_resolve_view(sim, &other);
    expect_point(other.camera.position, vec(2, 0, 3));
    spume_destroy(sim);

    sim = case_create((Case){.text = TANK "camera: {orbit: 1000}"});
    spume_view view = view_of(sim);
    for (int i = 0; i < 8 * 36; i++) {
        int degrees = i / 8 * 10;
        advance_to(sim, degrees / 1000.0);
        double at[2];
        assert_true(
            spume_project(sim, &view, vec(i & 1 ? 3 : 1, i & 2 ? 3 : 2, i & 4 ? 1 : 0).at, at));
        assert_true(at[0] > 0 && at[0] < view.width && at[1] > 0 && at[1] < view.height);
    }
    spume_destroy(sim);
}

static void a_followed_solid_stays_in_the_middle(void **state) {
    (void)state;
    const char *const scenes[] = {
        TANK "solids: [{name: ball, sphere: {center: [1.5, 2.5, 0.7], radius: 0.2}, density: 500, "
             "velocity: [2, 0, 0]}]\ncamera: {follow: ball, orbit: 30}",
        FLAT_TANK "solids: [{name: ball, sphere: {center: [1.5, 0.7], radius: 0.2}, density: 500, "
                  "velocity: [2, 0]}]\ncamera: {follow: ball}"};
    for (int i = 0; i < 2; i++) {
        spume_sim *sim = case_create((Case){.text = scenes[i]});
        advance_to(sim, 0.2);
        spume_view view = view_of(sim);
        spume_pose pose = pose_of(sim, 0);
        double at[3] = {0};
        assert_true(pose.position[X] > 1.8 && spume_project(sim, &view, pose.position, at));
        expect_point(at, vec(640, 360, 0));
        spume_destroy(sim);
    }
}

static void a_table_moves_what_it_has_columns_for(void **state) {
    (void)state;
    write_text("camera.csv",
               "\xEF\xBB\xBFTime [ms];X [cm];Target Z;FOV\r\n0;100;0;20\r\n\r\n200;300;0,5;60\r\n");
    spume_sim *sim =
        case_create((Case){.text = TANK "camera: {position: [0, -1, 2], table: camera.csv}"});
    remove("camera.csv");
    EXPECT_OK(spume_set(sim, "camera.position", "[0, -2, 2]", &error));
    spume_camera camera = camera_at(sim, 0.1);
    expect_point(camera.position, vec(2, -2, 2));
    expect_point(camera.target, vec(2, 2.5, 0.25));
    EXPECT_BETWEEN(camera.fov, 39.999, 40.001);
    expect_point(camera_at(sim, 0.3).position, vec(3, -2, 2));
    spume_destroy(sim);
}

static void bad_cameras_are_refused_with_their_place(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {FLAT_TANK "camera: {orbit: 5}", "", "cannot orbit"},
        {TANK "camera: {follow: tnak}", "", "did you mean 'tank'"},
        {TANK "camera: {table: bad.csv}", "time,fov\n0,40\n1,180\n", "bad.csv:3: fov must be"},
        {TANK "camera: {table: bad.csv}", "time,x,y,z\n0,2,2.5,0.5\n",
         "bad.csv:2: the camera's position"},
        {FLAT_TANK "camera: {table: bad.csv}", "time,y\n0,1\n",
         "in 2D the columns are time, x, z, fov"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        spume_sim *sim = NULL;
        write_text("bad.csv", cases[i][1]);
        EXPECT_FAILURE(case_try((Case){.text = cases[i][0]}, &sim, &error), SPUME_ERROR_INPUT,
                       cases[i][2]);
    }
    remove("bad.csv");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_orbit_turns_about_the_target_and_keeps_the_tank_in_view),
        cmocka_unit_test(a_followed_solid_stays_in_the_middle),
        cmocka_unit_test(a_table_moves_what_it_has_columns_for),
        cmocka_unit_test(bad_cameras_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
