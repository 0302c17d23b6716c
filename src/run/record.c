/* The calls that step a simulation and write its folder. */
#include "api/sim.h"
#include "base/sized.h"
#include "output/frame_list.h"
#include "output/probes.h"
#include "output/summary.h"
#include "run/claim.h"
#include "run/frame_writer.h"
#include "run/scene_copy.h"

#include <stdlib.h>

/* A run resumes to the same bytes only from a frame time, so a checkpoint and a stop wait for one,
 * for this many wall seconds. */
static const double CHECKPOINT_PATIENCE = 60, STOP_PATIENCE = 1;

struct spume_recorder {
    spume_sim *sim;
    spume_recording recording;
    spume_view view;
    spume_gl *own_gl;
    spume_renderer *own_renderer;
    cJSON *members; /* of the summary, from the host */
    RunFolder folder;
    ProbeTable probes;
    Table frame_list;
    double last_listed;
    FrameWriter *frames; /* NULL until the folder has been changed */
    spume_settings settings;
    spume_state state;
    uint64_t revision, first_step;
    double saved_at; /* wall time */
    bool has_ended;
};

void spume_default_recording(spume_recording *recording, size_t size) {
    spume_recording defaults = {.size = size, .steps = UINT64_MAX, .checkpoint_every = 60};
    sized_give(recording, size, &defaults, sizeof defaults);
}

/* ---- Frames and their times ----------------------------------------------------------------- */

/* Times this close count as one: no step is short enough to lie between them. */
static double slack(const spume_recorder *recorder, double time) {
    return 1e-5 * recorder->settings.time_step + 1e-12 * time;
}

static int64_t last_frame_by(const spume_recorder *recorder, double time) {
    return (int64_t)floor((time + slack(recorder, time)) * recorder->settings.fps);
}

static int64_t last_frame(const spume_recorder *recorder) {
    return last_frame_by(recorder, recorder->state.time);
}

static double frame_time(const spume_recorder *recorder, int64_t frame) {
    return (double)frame / recorder->settings.fps;
}

static bool is_at_frame(const spume_recorder *recorder) {
    double time = recorder->state.time;
    return time - slack(recorder, time) <= frame_time(recorder, last_frame(recorder));
}

static uint64_t steps_left(const spume_recorder *recorder) {
    return recorder->recording.steps - (recorder->state.steps - recorder->first_step);
}

static bool is_complete(const spume_recorder *recorder) {
    double time = recorder->state.time;
    return time + slack(recorder, time) >= recorder->settings.duration || steps_left(recorder) == 0;
}

/* ---- Creating ------------------------------------------------------------------------------- */

static spume_status prepare_drawing(spume_recorder *recorder, spume_error *error) {
    spume_recording *recording = &recorder->recording;
    spume_default_view(&recorder->view, sizeof recorder->view);
    recorder->view.camera = recorder->settings.camera;
    sized_take(&recorder->view, sizeof recorder->view, recording->view);
    recorder->view.size = sizeof recorder->view;
    recording->view = &recorder->view;
    if (recording->renderer || !(recorder->settings.write_images || recording->picture))
        return SPUME_OK;
    spume_gl *shared = spume_get_gl(recorder->sim);
    if (!shared)
        TRY(spume_gl_open(SPUME_BEST_DEVICE, &recorder->own_gl, error));
    TRY(spume_renderer_create(shared ? shared : recorder->own_gl, &recorder->own_renderer, error));
    recording->renderer = recorder->own_renderer;
    return SPUME_OK;
}

static spume_status open_tables(spume_recorder *recorder, bool resumes, spume_error *error) {
    const char *folder = recorder->folder.name;
    TRY(probes_open(&recorder->probes, folder, recorder->sim, resumes, error));
    recorder->probes.tap = recorder->recording.samples;
    recorder->probes.user = recorder->recording.user;
    frame_list_start(&recorder->frame_list, folder, recorder->sim);
    recorder->last_listed = -1;
    return resumes ? table_keep_rows(&recorder->frame_list, (double)last_frame(recorder) + 1,
                                     &recorder->last_listed, error)
                   : SPUME_OK;
}

static spume_status prepare(spume_recorder *recorder, const char *folder, spume_error *error) {
    spume_sim *sim = recorder->sim;
    const spume_recording *recording = &recorder->recording;
    TRY(sim_enter(sim, error));
    sim_leave(sim, false, SPUME_OK);
    recorder->members = cJSON_Parse(recording->summary ? recording->summary : "{}");
    if (!cJSON_IsObject(recorder->members) || !(recording->checkpoint_every >= 0))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "a recording needs a JSON object for its summary, and 0 seconds or more "
                    "between checkpoints");
    spume_get_settings(sim, &recorder->settings, sizeof recorder->settings);
    TRY(prepare_drawing(recorder, error));
    TRY(run_folder_claim(&recorder->folder, folder, recording->use, sim, error));
    spume_get_settings(sim, &recorder->settings, sizeof recorder->settings);
    spume_get_state(sim, &recorder->state, sizeof recorder->state);
    recorder->revision = sim->revision;
    recorder->first_step = recorder->state.steps;

    bool resumes = recording->use == SPUME_FOLDER_RESUME;
    TRY(open_tables(recorder, resumes, error));
    TRY(earlier_reserve(&recorder->folder.earlier, &recorder->settings,
                        resumes ? last_frame(recorder) + 1 : 0, error));
    if (resumes && recorder->first_step > 0 && recording->steps > 0 && is_complete(recorder))
        tell(&sim->listener, SPUME_NOTE_WARNING,
             "the checkpoint has reached the duration; go on with --set duration=SECONDS");
    return SPUME_OK;
}

spume_status spume_recorder_create(spume_sim *sim, const char *folder,
                                   const spume_recording *recording, spume_recorder **recorder,
                                   spume_error *error) {
    *recorder = NULL;
    spume_recorder *created = calloc(1, sizeof *created);
    if (!created)
        return OUT_OF_MEMORY(error);
    created->sim = sim;
    spume_default_recording(&created->recording, sizeof created->recording);
    sized_take(&created->recording, sizeof created->recording, recording);
    spume_status status = prepare(created, folder, error);
    if (status == SPUME_OK)
        *recorder = created;
    else
        spume_recorder_destroy(created);
    return status;
}

void spume_recorder_destroy(spume_recorder *recorder) {
    if (!recorder)
        return;
    frame_writer_destroy(recorder->frames);
    probes_close(&recorder->probes);
    table_close(&recorder->frame_list);
    spume_renderer_destroy(recorder->own_renderer);
    spume_gl_destroy(recorder->own_gl);
    cJSON_Delete(recorder->members);
    run_folder_release(&recorder->folder);
    free(recorder);
}

/* ---- Writing -------------------------------------------------------------------------------- */

static spume_status summarise(const spume_recorder *recorder, const char *status,
                              spume_error *error) {
    return summary_write(recorder->folder.name, recorder->sim, status, recorder->members, error);
}

/* After everything that comes before it. */
static spume_status write_checkpoint(spume_recorder *recorder, const char *status,
                                     spume_error *error) {
    TRY(frame_writer_flush(recorder->frames, error));
    TRY(probes_append(&recorder->probes, recorder->sim, error));
    TRY(table_sync(&recorder->probes.table, error));
    TRY(spume_save(recorder->sim, folder_path(recorder->folder.name, RUN_CHECKPOINT, 0).text,
                   error));
    TRY(summarise(recorder, status, error));
    recorder->saved_at = system_seconds();
    return SPUME_OK;
}

/* A state between two frames takes the later one's number. */
static spume_status write_frame(spume_recorder *recorder, spume_error *error) {
    int64_t frame = last_frame(recorder);
    if (is_at_frame(recorder))
        return frame_writer_add(recorder->frames, frame, frame_time(recorder, frame), error);
    return frame_writer_add(recorder->frames, frame + 1, recorder->state.time, error);
}

static spume_status begin(spume_recorder *recorder, spume_error *error) {
    spume_sim *sim = recorder->sim;
    TRY(run_folder_make_room(&recorder->folder, &recorder->settings, last_frame(recorder),
                             &sim->listener, error));
    FrameSetup setup = {&recorder->folder.earlier, sim, &recorder->recording, &recorder->frame_list,
                        recorder->last_listed};
    TRY(frame_writer_create(&setup, &recorder->frames, error));
    /* From here on, a run that is killed can be resumed. */
    TRY(write_checkpoint(recorder, "running", error));
    TRY(scene_copy_write(recorder->folder.name, &sim->engine->model, &sim->listener, error));
    return is_at_frame(recorder) ? write_frame(recorder, error) : SPUME_OK;
}

/* Towards the next frame, or towards the end if that comes sooner. */
static spume_status step(spume_recorder *recorder, double budget, spume_error *error) {
    int64_t next = last_frame(recorder) + 1;
    double duration = recorder->settings.duration;
    spume_goal goal;
    spume_default_goal(&goal, sizeof goal);
    goal.exact = next > last_frame_by(recorder, duration);
    goal.time = goal.exact ? duration : frame_time(recorder, next);
    goal.steps = recorder->recording.steps == UINT64_MAX ? 0 : steps_left(recorder);
    goal.budget = budget;
    spume_status status = spume_advance(recorder->sim, &goal, error);
    spume_get_state(recorder->sim, &recorder->state, sizeof recorder->state);
    TRY(status);
    TRY(probes_append(&recorder->probes, recorder->sim, error));
    return is_at_frame(recorder) ? write_frame(recorder, error) : SPUME_OK;
}

static spume_status advance(spume_recorder *recorder, double budget, spume_error *error) {
    if (!recorder->frames)
        TRY(begin(recorder, error));
    if (is_complete(recorder))
        return SPUME_OK;
    TRY(step(recorder, budget, error));
    double due_at = recorder->saved_at + recorder->recording.checkpoint_every +
                    (is_at_frame(recorder) ? 0 : CHECKPOINT_PATIENCE);
    return system_seconds() >= due_at ? write_checkpoint(recorder, "running", error) : SPUME_OK;
}

static spume_status finish(spume_recorder *recorder, spume_error *error) {
    if (!recorder->frames)
        TRY(begin(recorder, error));
    double deadline = system_seconds() + STOP_PATIENCE;
    while (!is_complete(recorder) && !is_at_frame(recorder) && system_seconds() < deadline)
        TRY(step(recorder, STOP_PATIENCE / 4, error));
    if (!is_at_frame(recorder))
        TRY(write_frame(recorder, error));
    recorder->has_ended = true;
    return write_checkpoint(recorder, is_complete(recorder) ? "done" : "interrupted", error);
}

static spume_status check_unchanged(const spume_recorder *recorder, spume_error *error) {
    const spume_sim *sim = recorder->sim;
    if (recorder->has_ended)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: the recording has ended", recorder->folder.name);
    if (sim->busy || sim->revision != recorder->revision ||
        sim->shown.state.steps != recorder->state.steps)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s: the simulation was stepped, set or restored during its recording",
                    recorder->folder.name);
    return SPUME_OK;
}

static spume_status conclude(spume_recorder *recorder, spume_status status, bool *done) {
    if (status != SPUME_OK)
        spume_recorder_fail(recorder);
    if (done)
        *done = status == SPUME_OK && is_complete(recorder);
    return status;
}

spume_status spume_recorder_advance(spume_recorder *recorder, double budget, bool *done,
                                    spume_error *error) {
    if (!(budget >= 0))
        return FAIL(error, SPUME_ERROR_INPUT, "a budget is 0 seconds or more, not %g", budget);
    TRY(check_unchanged(recorder, error));
    return conclude(recorder, advance(recorder, budget, error), done);
}

spume_status spume_recorder_finish(spume_recorder *recorder, bool *done, spume_error *error) {
    TRY(check_unchanged(recorder, error));
    return conclude(recorder, finish(recorder, error), done);
}

void spume_recorder_fail(spume_recorder *recorder) {
    recorder->has_ended = true;
    if (!recorder->frames)
        return;
    frame_writer_flush(recorder->frames, NULL);
    summarise(recorder, "failed", NULL);
}
