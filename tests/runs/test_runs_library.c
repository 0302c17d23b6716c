/* Writing a run's folder and playing it, through spume.h alone. */
#include "harness/case.h"
#include "harness/files.h"

#include <math.h>
#include <stdlib.h>

#define SHORT "duration=0.06;output.fps=50;solver.scheme=fast"

enum { FRAMES = 4, MOST_PARTICLES = 20000 };

/* What a frame should bring back. */
typedef struct Snapshot {
    size_t count;
    float values[SPUME_FIELD_DYE + 1][6 * MOST_PARTICLES];
    spume_solid solid;
} Snapshot;

static void take_snapshot(spume_sim *sim, Snapshot *snapshot) {
    spume_state state;
    spume_get_state(sim, &state, sizeof state);
    snapshot->count = state.particles;
    for (int field = 0; field <= SPUME_FIELD_DYE; field++)
        EXPECT_OK(spume_read(sim, field, snapshot->values[field], MOST_PARTICLES, &error));
    EXPECT_OK(spume_get_solid(sim, 0, &snapshot->solid, sizeof snapshot->solid, &error));
}

static void expect_same(const Snapshot *live, const Snapshot *played) {
    static const int widths[SPUME_FIELD_DYE + 1] = {0, 3, 3, 1, 1, 1, 0, 4};
    assert_int_equal(played->count, live->count);
    assert_memory_equal(played->values[SPUME_FIELD_ID], live->values[SPUME_FIELD_ID],
                        live->count * sizeof(uint32_t));
    for (int field = 0; field <= SPUME_FIELD_DYE; field++)
        for (size_t i = 0; i < widths[field] * live->count; i++)
            EXPECT_NEAR(played->values[field][i], live->values[field][i],
                        3e-7 * fabsf(live->values[field][i]));
    for (int axis = 0; axis < 3; axis++) {
        EXPECT_NEAR(played->solid.pose.position[axis], live->solid.pose.position[axis], 1e-12);
        EXPECT_NEAR(played->solid.pose.rotation[axis], live->solid.pose.rotation[axis], 1e-9);
        EXPECT_NEAR(played->solid.velocity[axis], live->solid.velocity[axis], 1e-5);
    }
}

static spume_recorder *start(spume_sim *sim, const char *folder, spume_folder_use use) {
    spume_recording recording;
    spume_default_recording(&recording, sizeof recording);
    recording.use = use;
    spume_recorder *recorder = NULL;
    EXPECT_OK(spume_recorder_create(sim, folder, &recording, &recorder, &error));
    return recorder;
}

/* `snapshots`, which may be NULL, gets each frame that is stepped to. */
static void record(Case about, const char *folder, spume_folder_use use, Snapshot *snapshots) {
    spume_sim *sim = case_create(about);
    spume_recorder *recorder = start(sim, folder, use);
    for (bool done = false; !done;) {
        EXPECT_OK(spume_recorder_advance(recorder, 0, &done, &error));
        if (snapshots)
            take_snapshot(sim, ++snapshots);
    }
    EXPECT_OK(spume_recorder_finish(recorder, NULL, &error));
    spume_recorder_destroy(recorder);
    spume_destroy(sim);
}

static spume_run *open_run(const char *folder) {
    spume_run *run = NULL;
    EXPECT_OK(spume_run_open(folder, NULL, &run, &error));
    return run;
}

static void frames_play_as_they_ran_in_any_order(void **unused) {
    (void)unused;
    const Case cases[] = {{BUSY, SHORT ";fluid.0.color='#c01020'"},
                          {BUSY_2D, SHORT ";solver.adaptive_radius=true", SPUME_BACKEND_REFERENCE}};
    Snapshot *snapshots = calloc(FRAMES, sizeof *snapshots);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        record(cases[i], "played", SPUME_FOLDER_OVERWRITE, snapshots);
        spume_run *run = open_run("played");
        assert_int_equal(spume_run_get_frame_count(run), FRAMES);
        for (size_t index = FRAMES - 1; index > 0; index--) {
            spume_frame frame;
            spume_state state;
            assert_true(spume_run_get_frame(run, index, &frame, sizeof frame));
            EXPECT_OK(spume_run_show(run, index, &error));
            spume_get_state(spume_run_get_sim(run), &state, sizeof state);
            assert_true(frame.time == (double)index / 50 && state.time == frame.time);
            take_snapshot(spume_run_get_sim(run), snapshots);
            expect_same(&snapshots[index], snapshots);
        }
        spume_run_destroy(run);
    }
    free(snapshots);
}

static size_t read_bytes(const char *path, char *bytes, size_t capacity) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, capacity, file);
    fclose(file);
    assert_true(size > 0 && size < capacity);
    return size;
}

static void a_damaged_frame_is_named_and_the_others_play(void **unused) {
    (void)unused;
    const char *path = "damaged/particles_00001.vtk";
    static char whole[1 << 20], changed[1 << 20];
    record((Case){BUSY_2D, SHORT}, "damaged", SPUME_FOLDER_OVERWRITE, NULL);
    size_t size = read_bytes(path, whole, sizeof whole);
    spume_run *run = open_run("damaged");
    uint64_t seed = 17;
    for (int trial = 0; trial < 300; trial++) {
        size_t at = (size_t)(random_unit(&seed) * (double)(trial % 3 ? size : 200));
        memcpy(changed, whole, size);
        if (trial % 3)
            memset(changed + at, 0, size - at);
        else
            changed[at] = (char)(256 * random_unit(&seed));
        write_bytes(path, changed, trial % 3 == 1 ? at : size);
        if (trial % 3)
            EXPECT_FAILURE(spume_run_show(run, 1, &error), SPUME_ERROR_INPUT, path);
        else /* one changed byte may still be a number */
            assert_in_range(spume_run_show(run, 1, NULL), SPUME_OK, SPUME_ERROR_INPUT);
    }
    write_bytes(path, changed, read_bytes("damaged/particles_00002.vtk", changed, sizeof changed));
    EXPECT_FAILURE(spume_run_show(run, 1, &error), SPUME_ERROR_INPUT, "of 0.04 s, and not of 0.02");
    remove(path);
    EXPECT_OK(spume_run_show(run, 2, &error));
    EXPECT_FAILURE(spume_run_show(run, 1, &error), SPUME_ERROR_INPUT,
                   "00001.vtk: the frame is miss");
    spume_state state;
    spume_get_state(spume_run_get_sim(run), &state, sizeof state);
    assert_true(state.time == 0.04 && state.particles > 0);
    spume_run_destroy(run);

    size = read_bytes("damaged/frames.csv", whole, sizeof whole);
    whole[size] = '\0';
    strstr(whole, "\n2,")[1] = 'x';
    write_bytes("damaged/frames.csv", whole, size);
    run = open_run("damaged");
    EXPECT_FAILURE(spume_run_show(run, 2, &error), SPUME_ERROR_INPUT, "frames.csv:4");
    EXPECT_OK(spume_run_show(run, 3, &error));
    spume_run_destroy(run);
}

static void only_the_look_of_a_finished_run_changes(void **unused) {
    (void)unused;
    record((Case){BUSY_2D, SHORT}, "looks", SPUME_FOLDER_OVERWRITE, NULL);
    spume_run *run = open_run("looks");
    spume_sim *sim = spume_run_get_sim(run);
    Snapshot *snapshots = calloc(2, sizeof *snapshots);
    EXPECT_OK(spume_run_show(run, 3, &error));
    take_snapshot(sim, &snapshots[0]);
    EXPECT_OK(spume_run_set(run, "solids.0.opacity", "0.25", &error));
    EXPECT_OK(spume_run_set(run, "camera", "{fov: 20}", &error));
    const char *const refused[][2] = {{"gravity", "[0, -1]"},
                                      {"spacing", "0.1"},
                                      {"material.density", "900"},
                                      {"solids.+", "{}"},
                                      {"fluid.0.color", "'#ffffff'"}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        EXPECT_FAILURE(spume_run_set(run, refused[i][0], refused[i][1], &error), SPUME_ERROR_INPUT,
                       refused[i][0]);
    EXPECT_FAILURE(spume_advance_to(sim, 1, &error), SPUME_ERROR_INPUT, "finished run");
    EXPECT_FAILURE(spume_set(sim, "gravity", "[0, -1]", &error), SPUME_ERROR_INPUT, "finished run");
    take_snapshot(sim, &snapshots[1]);
    expect_same(&snapshots[0], &snapshots[1]);
    assert_true(snapshots[1].solid.opacity == 0.25);
    free(snapshots);
    spume_run_destroy(run);
}

static void each_frame_keeps_its_spacing(void **unused) {
    (void)unused;
    record((Case){POND, SHORT ";spacing=0.05"}, "resampled", SPUME_FOLDER_OVERWRITE, NULL);
    record((Case){POND, SHORT ";spacing=0.04;duration=0.08"}, "resampled", SPUME_FOLDER_RESUME,
           NULL);
    remove("resampled/checkpoint-1.spume");
    spume_run *run = open_run("resampled");
    assert_int_equal(spume_run_get_frame_count(run), FRAMES + 1);
    for (size_t index = FRAMES; index > 1; index--) {
        spume_settings settings;
        EXPECT_OK(spume_run_show(run, index, &error));
        spume_get_settings(spume_run_get_sim(run), &settings, sizeof settings);
        assert_true(settings.spacing == (index == FRAMES ? 0.04 : 0.05));
    }
    spume_run_destroy(run);
}

static void a_recorder_guards_its_folder_and_its_simulation(void **unused) {
    (void)unused;
    spume_sim *sim = case_create((Case){BUSY_2D, SHORT});
    spume_recorder *recorder = start(sim, "guarded", SPUME_FOLDER_OVERWRITE), *second = NULL;
    EXPECT_OK(spume_recorder_advance(recorder, 0, NULL, &error));
    EXPECT_FAILURE(spume_recorder_create(sim, "guarded", NULL, &second, &error), SPUME_ERROR_INPUT,
                   "in use");
    EXPECT_OK(spume_set(sim, "probes.+", "{force: tank}", &error));
    EXPECT_FAILURE(spume_recorder_advance(recorder, 0, NULL, &error), SPUME_ERROR_INPUT,
                   "during its recording");
    spume_recorder_destroy(recorder);
    EXPECT_FAILURE(spume_recorder_create(sim, "guarded", NULL, &second, &error), SPUME_ERROR_INPUT,
                   "holds another run");
    spume_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_play_as_they_ran_in_any_order),
        cmocka_unit_test(a_damaged_frame_is_named_and_the_others_play),
        cmocka_unit_test(only_the_look_of_a_finished_run_changes),
        cmocka_unit_test(each_frame_keeps_its_spacing),
        cmocka_unit_test(a_recorder_guards_its_folder_and_its_simulation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
