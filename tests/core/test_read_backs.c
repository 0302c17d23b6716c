/* How often the host waits for the GPU. */
#include "harness/case.h"
#include "harness/measure.h"

#define POOL                                                                                       \
    "dimensions: 2\nspacing: 0.02\ntank: {min: [0, 0], max: [1, 0.6]}\n"                           \
    "fluid: [box: {min: [0, 0], max: [1, 0.2]}]\n"
#define PADDLE                                                                                     \
    "solids.+={name: paddle, box: {min: [0.2, 0], max: [0.26, 0.4]}, "                             \
    "motion: {sway: [0.03, 0], period: 1}};"
#define PROBES "probes=[height: [0.6], pressure: [1, 0.1], force: paddle, position: paddle];"

enum { FRAMES = 6 };

static spume_sim *pool_with(const char *settings) {
    return case_create((Case){NULL, settings, SPUME_BACKEND_GPU, .text = POOL});
}

/* What some frames after the first add to the counts. */
static spume_state run_frames(const char *settings) {
    spume_sim *sim = pool_with(settings);
    spume_state before = advance_to(sim, 1.0 / 30);
    spume_state added = advance_to(sim, (1.0 + FRAMES) / 30);
    spume_destroy(sim);
    added.steps -= before.steps;
    added.read_backs -= before.read_backs;
    print_message("%d steps, %d read-backs\n", (int)added.steps, (int)added.read_backs);
    assert_true(added.steps > (uint64_t)20 * FRAMES);
    return added;
}

static void wcsph_reads_back_once_a_frame(void **state) {
    (void)state;
    spume_sim *sim =
        case_create((Case){"dam_break", "spacing=0.06", SPUME_BACKEND_GPU, .gl = NULL});
    uint64_t before = state_of(sim).read_backs;
    advance_to(sim, 0.3);
    assert_int_equal(state_of(sim).read_backs - before, 9);
    spume_destroy(sim);
}

static void set_motions_and_probes_take_three_a_frame(void **state) {
    (void)state;
    assert_in_range(run_frames(PADDLE PROBES).read_backs, FRAMES, 3 * FRAMES);
    assert_in_range(run_frames(PADDLE PROBES "tank.motion={sway: [0.02, 0], period: 2}").read_backs,
                    FRAMES, 3 * FRAMES);
}

/* Ten layers a frame. Growing the buffers takes a few too. */
static void a_tap_takes_none_for_each_layer(void **state) {
    (void)state;
    spume_state run = run_frames("emitters.+={position: [0.5, 0.5], radius: 0.04, rate: 0.48}");
    assert_in_range(run.read_backs, FRAMES, 6 * FRAMES);
}

static void inlets_and_outlets_take_none(void **state) {
    (void)state;
    spume_state run = run_frames("inlets=[{face: min_x, velocity: 1, level: 0.2}];"
                                 "outlets=[{face: max_x, level: 0.2}];fluid.0.velocity=[1, 0]");
    assert_in_range(run.read_backs, FRAMES, FRAMES + 3);
}

static void a_free_body_takes_one_a_step(void **state) {
    (void)state;
    spume_state run =
        run_frames("solids.+={name: b, sphere: {center: [0.5, 0.22], radius: 0.06}, density: 500};"
                   "probes=[force: b]");
    assert_in_range(run.read_backs, FRAMES, run.steps + (uint64_t)2 * FRAMES);
}

/* Steps that are queued with a motion, and then skipped, leave no trace. */
static void queued_motions_give_the_same_bytes_however_calls_are_cut(void **state) {
    (void)state;
    spume_sim *whole = pool_with(PADDLE PROBES), *cut = pool_with(PADDLE PROBES);
    advance_to(whole, 0.1);
    for (uint64_t call = 0; state_of(cut).steps < state_of(whole).steps; call++) {
        spume_goal goal = {.size = sizeof goal, .time = 0.1, .exact = true, .steps = 1 + call % 7};
        EXPECT_OK(spume_advance(cut, &goal, &error));
    }
    assert_same_bytes(whole, cut);
    double rows[2][32][9];
    assert_int_equal(spume_take_samples(whole, rows[0][0], 32), 21);
    assert_int_equal(spume_take_samples(cut, rows[1][0], 32), 21);
    assert_memory_equal(rows[0], rows[1], 21 * sizeof rows[0][0]);
    spume_destroy(whole);
    spume_destroy(cut);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wcsph_reads_back_once_a_frame),
        cmocka_unit_test(set_motions_and_probes_take_three_a_frame),
        cmocka_unit_test(a_tap_takes_none_for_each_layer),
        cmocka_unit_test(inlets_and_outlets_take_none),
        cmocka_unit_test(a_free_body_takes_one_a_step),
        cmocka_unit_test(queued_motions_give_the_same_bytes_however_calls_are_cut)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
