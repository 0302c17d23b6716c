/* spume run */
#include "app/resume.h"
#include "app/shots.h"
#include "base/system_program.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const double SLICE = 0.25; /* wall seconds between looks at the progress bar and Ctrl-C */

typedef struct Run {
    App *app;
    Text folder;
    spume_sim *sim;
    spume_recorder *recorder;
    Shots shots;
    spume_settings settings;
    spume_state state, start; /* now, and when this command began to step */
    double started_at;        /* wall time */
    bool is_complete;
} Run;

static const Value *flag(const Run *run, Flag which) {
    return &run->app->arguments.flag[which];
}

static spume_folder_use folder_use(const Run *run) {
    if (flag(run, FLAG_RESUME)->given)
        return SPUME_FOLDER_RESUME;
    return flag(run, FLAG_OVERWRITE)->given ? SPUME_FOLDER_OVERWRITE : SPUME_FOLDER_NEW;
}

static void name_folder(Run *run) {
    const char *name = system_file_name(run->app->arguments.operand);
    const char *extension = strrchr(name + strspn(name, "."), '.');
    if (flag(run, FLAG_OUT)->given)
        text_append(&run->folder, "%s", flag(run, FLAG_OUT)->text);
    else
        text_append(&run->folder, "out/%.*s",
                    (int)(extension ? (size_t)(extension - name) : strlen(name)), name);
}

/* Refuses what it can before there is a simulation. With --resume, it completes the app's
 * arguments from the folder. */
static spume_status check_flags(Run *run, spume_error *error) {
    bool resumes = flag(run, FLAG_RESUME)->given;
    const char *video = flag(run, FLAG_VIDEO)->text;
    if (resumes && flag(run, FLAG_OVERWRITE)->given)
        return FAIL(error, SPUME_ERROR_INPUT, "--resume and --overwrite exclude each other");
    if (resumes && video && system_path_kind(video, NULL) != PATH_NOTHING)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s would lose its frames, as a resumed run's video starts at the checkpoint; "
                    "give --video a new name",
                    video);
    name_folder(run);
    if (run->folder.failed)
        return OUT_OF_MEMORY(error);
    TRY(spume_check_folder(run->folder.data, folder_use(run), error));
    return resumes ? resume_recall(run->app, run->folder.data, error) : SPUME_OK;
}

static spume_status create_recorder(Run *run, spume_error *error) {
    const Arguments *arguments = &run->app->arguments;
    char *summary = resume_remember(arguments, &run->settings);
    if (!summary)
        return OUT_OF_MEMORY(error);
    spume_recording recording;
    spume_default_recording(&recording, sizeof recording);
    recording.use = folder_use(run);
    if (flag(run, FLAG_STEPS)->given)
        recording.steps = (uint64_t)flag(run, FLAG_STEPS)->number;
    recording.checkpoint_every =
        arguments_number(arguments, FLAG_CHECKPOINT_EVERY, recording.checkpoint_every);
    recording.summary = summary;
    recording.renderer = run->shots.drawing.renderer;
    recording.view = &run->shots.view;
    recording.picture = run->shots.video_path ? shots_add : NULL;
    recording.user = &run->shots;
    spume_status status =
        spume_recorder_create(run->sim, run->folder.data, &recording, &run->recorder, error);
    cJSON_free(summary);
    return status;
}

static double steps_taken(const Run *run) {
    return (double)(run->state.steps - run->start.steps);
}

/* Millions of particle-steps per second of stepping. */
static double throughput(const Run *run) {
    double seconds = run->state.step_seconds - run->start.step_seconds;
    return 1e-6 * (double)(run->state.particle_steps - run->start.particle_steps) / seconds;
}

static void show_progress(Run *run) {
    double span = run->settings.duration - run->start.time;
    double step_limit = arguments_number(&run->app->arguments, FLAG_STEPS, INFINITY);
    double done = fmax((run->state.time - run->start.time) / span, steps_taken(run) / step_limit);
    double left = (system_seconds() - run->started_at) * (1 - done) / done;
    char text[128];
    text_format(text, sizeof text, "%.3f s  %.3g M particle-steps/s  %s left", run->state.time,
                throughput(run), phrase_duration(left).text);
    console_progress(&run->app->console, text, done);
}

static spume_status simulate(Run *run, spume_error *error) {
    run->started_at = system_seconds();
    while (!run->is_complete && !system_interrupted()) {
        TRY(spume_recorder_advance(run->recorder, SLICE, &run->is_complete, error));
        spume_get_state(run->sim, &run->state, sizeof run->state);
        if (steps_taken(run) > 0)
            show_progress(run);
    }
    TRY(spume_recorder_finish(run->recorder, &run->is_complete, error));
    spume_get_state(run->sim, &run->state, sizeof run->state);
    return shots_finish(&run->shots, error);
}

static void print_result(Run *run) {
    const spume_state *state = &run->state;
    console_clear(&run->app->console);
    if (state->capped_solves > 0)
        console_say(&run->app->console, SPUME_NOTE_WARNING,
                    "%" PRIu64 " solves stopped at their iteration cap", state->capped_solves);
    printf("%s %g s in %" PRIu64 " steps, with %zu particles and compression of at most %.2g%%\n",
           run->is_complete ? "Reached" : "Interrupted at", state->time, state->steps,
           state->particles, 100 * state->peak_compression);
    if (steps_taken(run) > 0)
        printf("Took %s, stepping at %.3g M particle-steps/s\n",
               phrase_duration(system_seconds() - run->started_at).text, throughput(run));
    printf("Wrote %s", run->folder.data);
    shots_print_paths(&run->shots);
    puts(run->is_complete ? "" : "; add --resume to continue");
}

static void introduce(Run *run) {
    const spume_settings *settings = &run->settings;
    console_say(&run->app->console, SPUME_NOTE_INFO,
                "%zu particles, %s on %s (%s), from %g s to %g s", run->state.particles,
                settings->method, settings->backend, spume_get_device(run->sim), run->state.time,
                fmax(run->state.time, settings->duration));
}

static spume_status perform(Run *run, spume_error *error) {
    TRY(check_flags(run, error));
    TRY(setup_simulation(run->app, SPUME_BACKEND_AUTO, &run->sim, error));
    spume_get_settings(run->sim, &run->settings, sizeof run->settings);
    TRY(shots_prepare(&run->shots, run->app, run->sim, run->settings.write_images, error));
    TRY(create_recorder(run, error));
    spume_get_settings(run->sim, &run->settings, sizeof run->settings); /* as restored */
    spume_get_state(run->sim, &run->state, sizeof run->state);
    run->start = run->state;
    introduce(run);

    system_defer_interrupts();
    TRY(shots_open(&run->shots, error));
    spume_status status = simulate(run, error);
    if (status != SPUME_OK) {
        spume_recorder_fail(run->recorder);
        shots_salvage(&run->shots);
        return status;
    }
    print_result(run);
    if (!run->is_complete)
        run->app->exit_status = EXIT_INTERRUPTED;
    return SPUME_OK;
}

spume_status command_run(App *app, spume_error *error) {
    Run run = {.app = app};
    spume_status status = perform(&run, error);
    shots_close(&run.shots); /* first, as its unfinished video may lie in a folder to remove */
    spume_recorder_destroy(run.recorder);
    spume_destroy(run.sim);
    text_free(&run.folder);
    return status;
}
