/* The tools and the pace of stepping, with no window. */
#include "viewer/play.h"

#include "app/viewer/session/pace.h"
#include "app/viewer/session/tools/tools.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

/* A block stands out of the water. */
static const char *const pools[] = {
    "{dimensions: 2, spacing: 0.025, tank: {min: [0, 0], max: [1, 0.8]},"
    " fluid: [{box: {min: [0, 0], max: [1, 0.25]}}],"
    " solids: [{box: {min: [0.7, 0], max: [0.9, 0.45]}}]}",
    "{spacing: 0.05, tank: {min: [0, 0, 0], max: [1, 0.5, 0.9]},"
    " fluid: [{box: {min: [0, 0, 0], max: [1, 0.5, 0.25]}}],"
    " solids: [{box: {min: [0.7, 0, 0], max: [0.9, 0.5, 0.45]}}]}"};

typedef struct Game {
    Console console;
    Session session;
    Tools tools;
    spume_view view; /* from straight ahead */
    double middle;   /* y */
} Game;

static Game *start(const char *scene) {
    Game *game = calloc(1, sizeof *game);
    game->session = play_start(scene, &game->console);
    game->tools.size = 0.5;
    game->middle = game->session.settings.tank_max[1] / 2;
    spume_default_view(&game->view, sizeof game->view);
    game->view.camera = (spume_camera){{0.5, -20, 0.4}, {0.5, 0, 0.4}, 3};
    return game;
}

static void end(Game *game) {
    tools_clear(&game->tools);
    session_end(&game->session);
    free(game);
}

static Pixel pixel_of(const Game *game, double x, double z) {
    double pixel[2];
    assert_true(
        spume_project(game->session.sim, &game->view, (double[]){x, game->middle, z}, pixel));
    return (Pixel){pixel[0], pixel[1]};
}

static void drag(Game *game, Tool tool, Pixel from, Pixel to) {
    game->tools.tool = tool;
    tools_press(&game->tools, from);
    game->tools.gesture.at = to;
    tools_release(&game->tools);
    tools_act(&game->tools, &game->session, &game->view);
}

static Vec throw_at(Game *game, Tool tool, double x, double z) {
    drag(game, tool, pixel_of(game, x, z), pixel_of(game, x, z));
    return aim_solid_pose(&game->session, (int)game->session.settings.solids - 1).position;
}

static void play(Game *game, double seconds) {
    for (int frame = 0; frame < 50 * seconds; frame++) {
        tools_act(&game->tools, &game->session, &game->view);
        assert_true(play_for(&game->session, 0.02, 0));
    }
}

static Vec mean_of(const Game *game, spume_field field) {
    size_t count = game->session.state.particles;
    float *values = malloc(3 * count * sizeof *values);
    assert_int_equal(spume_read(game->session.sim, field, values, count, NULL), SPUME_OK);
    Vec mean = vec(0, 0, 0);
    for (size_t i = 0; i < 3 * count; i++)
        mean.at[i % 3] += values[i] / (double)count;
    free(values);
    return mean;
}

static void stirring_drags_the_liquid_along(void **scene) {
    Game *game = start(*scene);
    drag(game, TOOL_STIR, pixel_of(game, 0.5, 0.7), pixel_of(game, 0.3, 0.7));
    assert_true(game->session.state.max_speed < 1e-3); /* that was in the air */
    tools_press(&game->tools, pixel_of(game, 0.5, 0.12));
    game->tools.gesture.at = pixel_of(game, 0.3, 0.12);
    game->tools.gesture.acted_wall -= 0.05;
    tools_act(&game->tools, &game->session, &game->view);
    Vec flow = mean_of(game, SPUME_FIELD_VELOCITY);
    assert_true(flow.x < -0.005 && fabs(flow.z) < -0.05 * flow.x);
    assert_true(game->session.state.max_speed <= game->session.scale.speed);
    end(game);
}

static void a_held_pour_is_a_whole_jet(void **scene) {
    Game *game = start(*scene);
    const spume_settings *settings = &game->session.settings;
    game->tools.tool = TOOL_POUR;
    tools_press(&game->tools, pixel_of(game, 0.3, 0.7));
    play(game, 0.3);
    double radius = tools_radius(&game->tools, &game->session, TOOL_POUR);
    double area = settings->dimensions == 2 ? 2 * radius : PI * radius * radius;
    double poured = (double)game->session.state.emitted * settings->particle_mass / 1000;
    double jet = area * game->session.scale.speed / 2 * 0.3;
    assert_true(poured > 0.8 * jet && poured < 2 * jet);
    tools_release(&game->tools);
    play(game, 0.02);
    uint64_t emitted = game->session.state.emitted;
    play(game, 0.1);
    assert_int_equal(game->session.state.emitted, emitted);
    end(game);
}

static void a_body_starts_clear_of_liquid_and_solids(void **scene) {
    Game *game = start(*scene);
    double radius = 0.9 * tools_radius(&game->tools, &game->session, TOOL_BALL);
    Vec over_water = throw_at(game, TOOL_BALL, 0.2, 0.1);
    assert_true(over_water.z > 0.25 + radius && over_water.z < 0.25 + 2 * radius);
    assert_true(fabs(over_water.x - 0.2) < 0.01);
    assert_true(throw_at(game, TOOL_BOX, 0.8, 0.3).z > 0.45 + radius);
    assert_true(vec_length(vec_sub(throw_at(game, TOOL_BALL, 0.2, 0.1), over_water)) > 2 * radius);
    assert_int_equal(game->session.settings.solids, 4);
    play(game, 0.6);
    assert_true(aim_solid_pose(&game->session, 1).position.z < over_water.z);
    end(game);
}

static void a_full_tank_has_no_room(void **state) {
    (void)state;
    Game *game = start("{dimensions: 2, spacing: 0.05, tank: {min: [0, 0], max: [1, 0.8]},"
                       " fluid: [{box: {min: [0, 0], max: [1, 0.7]}}]}");
    throw_at(game, TOOL_BALL, 0.5, 0.4);
    assert_int_equal(game->session.settings.solids, 0);
    assert_non_null(strstr(game->session.notice.text, "no room"));
    end(game);
}

/* Square piles in rows of 50, which fill the lower part of a 2D tank. */
static Game *start_with_piles(int count) {
    Text scene = {0};
    text_append(&scene,
                "dimensions: 2\nspacing: 0.005\ntank: {min: [0, 0], max: [1, 0.8]}\nsolids:\n");
    for (int k = 0; k < count; k++) {
        int column = k % 50, row = k / 50;
        text_append(&scene,
                    "- {name: pile%d, box: {min: [0, 0], max: [0.01, 0.01]}, position: [%g, %g]}\n",
                    k, 0.02 * column, 0.02 * row);
    }
    Game *game = start(scene.data);
    text_free(&scene);
    game->tools.size = 0;
    return game;
}

static void the_oldest_body_makes_way_at_the_limit(void **state) {
    (void)state;
    enum { ROOM = 11, PILES = MAX_SOLIDS - ROOM, THROWS = 18 };
    Game *game = start_with_piles(PILES);
    Vec places[THROWS];
    for (int k = 0; k < THROWS; k++) {
        int row = k / 10;
        places[k] = throw_at(game, TOOL_BALL, 0.05 + 0.1 * (k % 10), 0.55 + 0.1 * row);
    }
    assert_int_equal(game->session.settings.solids, MAX_SOLIDS);
    assert_string_equal(game->session.notice.text, "");
    spume_solid first;
    spume_get_solid(game->session.sim, 0, &first, sizeof first, NULL);
    assert_string_equal(first.name, "pile0");
    for (int k = 0; k < ROOM; k++)
        assert_true(vec_length(vec_sub(aim_solid_pose(&game->session, PILES + k).position,
                                       places[THROWS - ROOM + k])) < 1e-9);
    end(game);
}

static void tilting_carries_fixed_solids_and_a_click_levels(void **scene) {
    Game *game = start(*scene);
    Session *session = &game->session;
    Vec block = pose_undo(aim_solid_pose(session, SPUME_TANK), aim_solid_pose(session, 0).position);
    double level = mean_of(game, SPUME_FIELD_POSITION).x;
    drag(game, TOOL_TILT, (Pixel){1200, 300}, (Pixel){0, 300});
    play(game, 1.1);
    Pose tank = aim_solid_pose(session, SPUME_TANK);
    assert_float_equal(quat_rotate(tank.rotation, vec(1, 0, 0)).z, 0.5, 1e-6); /* 30 degrees */
    assert_true(vec_length(vec_sub(pose_apply(tank, block), aim_solid_pose(session, 0).position)) <
                1e-6);
    assert_true(pose_undo(tank, mean_of(game, SPUME_FIELD_POSITION)).x < level - 0.5 - 0.03);
    drag(game, TOOL_TILT, (Pixel){600, 300}, (Pixel){600, 300});
    play(game, 1.1);
    assert_float_equal(aim_solid_pose(session, SPUME_TANK).rotation.y, 0, 1e-9);
    end(game);
}

static void a_held_body_follows_the_cursor_and_stops_at_solids(void **scene) {
    Game *game = start(*scene);
    Session *session = &game->session;
    Vec from = throw_at(game, TOOL_BALL, 0.3, 0.6);
    double radius = tools_radius(&game->tools, session, TOOL_BALL);
    game->tools.tool = TOOL_GRAB;
    tools_press(&game->tools, pixel_of(game, 0.3, 0.6));
    game->tools.gesture.at = pixel_of(game, 0.3, 0.43);
    play(game, 0.3);
    assert_true(vec_length(vec_sub(aim_solid_pose(session, 1).position, from)) < 0.175);
    assert_float_equal(aim_solid_pose(session, 1).position.z, 0.43, 0.01);
    game->tools.gesture.at = pixel_of(game, 0.95, 0.4); /* beyond the block */
    play(game, 0.5);
    Vec stopped = aim_solid_pose(session, 1).position;
    assert_float_equal(stopped.x, 0.7 - radius - 2 * session->settings.spacing, 0.02);
    tools_release(&game->tools);
    play(game, 0.1);
    assert_true(aim_solid_pose(session, 1).position.z < stopped.z - 0.02);
    end(game);
}

static void the_tools_keep_their_speed_whatever_the_sound_speed(void **state) {
    (void)state;
    Game *game =
        start("{dimensions: 2, spacing: 0.05, tank: {min: [0, 0], max: [1, 0.8]},"
              " fluid: [{box: {min: [0, 0], max: [1, 0.2]}}], solver: {sound_speed: 300}}");
    assert_float_equal(game->session.scale.speed, sqrt(2 * 9.81 * 0.2), 1e-6);
    end(game);
}

static void a_backlog_is_dropped_and_not_caught_up(void **scene) {
    Game *game = start(*scene);
    Pace pace = {.rate = 0.5}; /* its last slice began when the clock did */
    pace_begin(&pace, &game->session, 0.02, INFINITY);
    assert_true(game->session.busy);
    while (game->session.busy)
        pace_poll(&pace, &game->session);
    assert_true(game->session.state.time > 0);
    assert_true(game->session.state.time + pace.lead < 0.025);
    end(game);
}

static void steps_go_on_after_a_change_that_needs_settling(void **scene) {
    Game *game = start(*scene);
    play(game, 0.05);
    assert_true(session_set(&game->session, "spacing", "0.037"));
    double before = game->session.state.time;
    assert_true(play_for(&game->session, 0.02, 0));
    assert_float_equal(game->session.state.time, before + 0.02, 1e-6);
    end(game);
}

#define IN_2D_AND_3D(test)                                                                         \
    cmocka_unit_test_prestate(test, (void *)pools[0]),                                             \
        cmocka_unit_test_prestate(test, (void *)pools[1])

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(stirring_drags_the_liquid_along),
        IN_2D_AND_3D(a_held_pour_is_a_whole_jet),
        IN_2D_AND_3D(a_body_starts_clear_of_liquid_and_solids),
        cmocka_unit_test(a_full_tank_has_no_room),
        cmocka_unit_test(the_oldest_body_makes_way_at_the_limit),
        cmocka_unit_test(the_tools_keep_their_speed_whatever_the_sound_speed),
        IN_2D_AND_3D(tilting_carries_fixed_solids_and_a_click_levels),
        IN_2D_AND_3D(a_held_body_follows_the_cursor_and_stops_at_solids),
        IN_2D_AND_3D(steps_go_on_after_a_change_that_needs_settling),
        IN_2D_AND_3D(a_backlog_is_dropped_and_not_caught_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
