/* spume run */
#include "app/run_files.h"
#include "base/system_program.h"

#include <inttypes.h>
#include <math.h>

/* Wall seconds. */
static const double SLICE = 0.25; /* between looks at the progress bar and at Ctrl-C */
static const double CHECKPOINT_INTERVAL = 60;
/* A run resumes to the same bytes only from a frame time, so these wait this long for one. */
static const double CHECKPOINT_PATIENCE = 60, INTERRUPT_PATIENCE = 1;

typedef struct Run {
    App *app;
    spume_sim *sim;
    RunFiles files;
    spume_settings settings;
    spume_state state, start; /* now, and when this command began to step */
    double started_at;        /* wall time */
    double step_limit;        /* for this command */
} Run;

/* Times this close count as one: no step is short enough to lie between them. */
static double slack(const Run *run, double time) {
    return 1e-5 * run->settings.time_step + 1e-12 * time;
}

static int64_t last_frame_by(const Run *run, double time) {
    return (int64_t)floor((time + slack(run, time)) * run->settings.fps);
}

static double frame_time(const Run *run, int64_t frame) {
    return (double)frame / run->settings.fps;
}

static bool is_frame_time(const Run *run, double time) {
    return time - slack(run, time) <= frame_time(run, last_frame_by(run, time));
}

static double steps_taken(const Run *run) {
    return (double)(run->state.steps - run->start.steps);
}

static bool is_complete(const Run *run) {
    return run->state.time + slack(run, run->state.time) >= run->settings.duration ||
           steps_taken(run) >= run->step_limit;
}

/* Millions of particle-steps per second of stepping. */
static double throughput(const Run *run) {
    double seconds = run->state.step_seconds - run->start.step_seconds;
    return 1e-6 * (double)(run->state.particle_steps - run->start.particle_steps) / seconds;
}

static void show_progress(Run *run) {
    double span = run->settings.duration - run->start.time;
    double done =
        fmax((run->state.time - run->start.time) / span, steps_taken(run) / run->step_limit);
    double left = (system_seconds() - run->started_at) * (1 - done) / done;
    char text[128];
    text_format(text, sizeof text, "%.3f s  %.3g M particle-steps/s  %s left", run->state.time,
                throughput(run), phrase_duration(left).text);
    console_progress(&run->app->console, text, done);
}

/* Steps towards the next frame, or towards the end if that comes sooner. */
static spume_status advance_slice(Run *run, spume_error *error) {
    int64_t next = last_frame_by(run, run->state.time) + 1;
    spume_goal goal;
    spume_default_goal(&goal, sizeof goal);
    goal.exact = next > last_frame_by(run, run->settings.duration);
    goal.time = goal.exact ? run->settings.duration : frame_time(run, next);
    goal.steps = isinf(run->step_limit) ? 0 : (uint64_t)(run->step_limit - steps_taken(run));
    goal.budget = SLICE;
    spume_status status = spume_advance(run->sim, &goal, error);
    spume_get_state(run->sim, &run->state, sizeof run->state);
    return status;
}

/* A state between two frames takes the later one's number. */
static spume_status record(Run *run, spume_error *error) {
    double time = run->state.time;
    int64_t frame = last_frame_by(run, time);
    if (is_frame_time(run, time))
        return recorder_add(run->files.recorder, frame, frame_time(run, frame), error);
    return recorder_add(run->files.recorder, frame + 1, time, error);
}

static bool is_time_to_act(const Run *run, double due_at, double patience) {
    return system_seconds() >= due_at + (is_frame_time(run, run->state.time) ? 0 : patience);
}

static spume_status simulate(Run *run, spume_error *error) {
    RunFiles *files = &run->files;
    double interval =
        arguments_number(&run->app->arguments, FLAG_CHECKPOINT_EVERY, CHECKPOINT_INTERVAL);
    /* From here on, a run that is killed can be resumed. */
    TRY(run_files_checkpoint(files, error));
    if (is_frame_time(run, run->state.time))
        TRY(record(run, error));
    double saved_at = run->started_at = system_seconds();
    double interrupted_at = INFINITY;
    while (!is_complete(run) && !is_time_to_act(run, interrupted_at, INTERRUPT_PATIENCE)) {
        TRY(advance_slice(run, error));
        TRY(probes_append(&files->probes, run->sim, error));
        if (is_frame_time(run, run->state.time))
            TRY(record(run, error));
        if (is_time_to_act(run, saved_at + interval, CHECKPOINT_PATIENCE)) {
            TRY(run_files_checkpoint(files, error));
            saved_at = system_seconds();
        }
        if (system_interrupted())
            interrupted_at = fmin(interrupted_at, system_seconds());
        show_progress(run);
    }
    if (!is_frame_time(run, run->state.time))
        TRY(record(run, error));
    return run_files_checkpoint(files, error);
}

static void print_result(Run *run) {
    const spume_state *state = &run->state;
    console_clear(&run->app->console);
    if (state->capped_solves > 0)
        console_say(&run->app->console, SPUME_NOTE_WARNING,
                    "%" PRIu64 " solves stopped at their iteration cap", state->capped_solves);
    printf("%s %g s in %" PRIu64 " steps, with %zu particles and compression of at most %.2g%%\n",
           is_complete(run) ? "Reached" : "Interrupted at", state->time, state->steps,
           state->particles, 100 * state->peak_compression);
    if (steps_taken(run) > 0)
        printf("Took %s, stepping at %.3g M particle-steps/s\n",
               phrase_duration(system_seconds() - run->started_at).text, throughput(run));
    printf("Wrote %s", run->files.folder);
    for (Flag flag = FLAG_SCREENSHOT; flag <= FLAG_VIDEO; flag++)
        if (run->app->arguments.flag[flag].given)
            printf(", %s", run->app->arguments.flag[flag].text);
    puts(is_complete(run) ? "" : "; add --resume to continue");
}

static void introduce(Run *run) {
    const spume_settings *settings = &run->settings;
    console_say(&run->app->console, SPUME_NOTE_INFO,
                "%zu particles, %s on %s (%s), from %g s to %g s", run->state.particles,
                settings->method, settings->backend, spume_get_device(run->sim), run->state.time,
                fmax(run->state.time, settings->duration));
    if (run->start.steps > 0 && is_complete(run) && run->step_limit > 0)
        console_say(&run->app->console, SPUME_NOTE_WARNING,
                    "the checkpoint has reached the duration; go on with --set duration=SECONDS");
}

static spume_status perform(Run *run, spume_error *error) {
    TRY(run_files_check(&run->files, run->app, error));
    TRY(setup_simulation(run->app, SPUME_BACKEND_AUTO, &run->sim, error));
    TRY(run_files_open(&run->files, run->sim, error));
    spume_get_settings(run->sim, &run->settings, sizeof run->settings);
    spume_get_state(run->sim, &run->state, sizeof run->state);
    run->start = run->state;
    introduce(run);

    system_defer_interrupts();
    TRY(run_files_begin(&run->files, last_frame_by(run, run->state.time), error));
    spume_status status = simulate(run, error);
    if (status != SPUME_OK) {
        run_files_salvage(&run->files);
        return status;
    }
    TRY(run_files_finish(&run->files, is_complete(run) ? "done" : "interrupted", error));
    print_result(run);
    if (!is_complete(run))
        run->app->exit_status = EXIT_INTERRUPTED;
    return SPUME_OK;
}

spume_status command_run(App *app, spume_error *error) {
    Run run = {.app = app, .step_limit = arguments_number(&app->arguments, FLAG_STEPS, INFINITY)};
    spume_status status = perform(&run, error);
    run_files_close(&run.files);
    spume_destroy(run.sim);
    return status;
}
