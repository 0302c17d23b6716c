#include "app/playback.h"

#include "app/setup.h"
#include "base/system_program.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static spume_status apply_set(spume_run *run, const char *assignment, spume_error *error) {
    char *key = text_copy(assignment);
    if (!key)
        return OUT_OF_MEMORY(error);
    char *equals = strchr(key, '=');
    *equals = '\0';
    spume_status status = spume_run_set(run, key, equals + 1, error);
    free(key);
    return status;
}

static spume_status choose_frames(Playback *playback, spume_error *error) {
    const Value *range = &playback->app->arguments.flag[FLAG_FRAMES];
    spume_frame first, frame;
    spume_run_get_frame(playback->run, 0, &first, sizeof first);
    for (size_t i = 0; spume_run_get_frame(playback->run, i, &frame, sizeof frame); i++) {
        playback->first += range->given && (double)frame.number < range->parts[0];
        playback->end += !range->given || (double)frame.number <= range->parts[1];
    }
    if (playback->first < playback->end)
        return SPUME_OK;
    return FAIL(error, SPUME_ERROR_INPUT, "--frames %s: %s has the frames %" PRId64 " to %" PRId64,
                range->text, playback->app->arguments.operand, first.number, frame.number);
}

spume_status playback_open(Playback *playback, App *app, spume_error *error) {
    *playback = (Playback){.app = app};
    spume_options options = setup_options(app, SPUME_BACKEND_CPU);
    TRY(spume_run_open(app->arguments.operand, &options, &playback->run, error));
    /* That the run drew pictures is no request to draw them again. */
    spume_settings settings;
    spume_get_settings(spume_run_get_sim(playback->run), &settings, sizeof settings);
    if (settings.write_images)
        TRY(spume_run_set(playback->run, "output.images", "false", error));
    for (size_t i = 0; i < app->arguments.set_count; i++)
        TRY(apply_set(playback->run, app->arguments.sets[i], error));
    playback->started_at = system_seconds();
    return choose_frames(playback, error);
}

static void show_progress(Playback *playback, const spume_frame *frame) {
    double done =
        (double)(playback->shown + playback->lost) / (double)(playback->end - playback->first);
    if (done == 0)
        return;
    char text[64];
    text_format(
        text, sizeof text, "%.3f s  %s left", frame->time,
        phrase_duration((system_seconds() - playback->started_at) * (1 - done) / done).text);
    console_progress(&playback->app->console, text, done);
}

spume_status playback_show(Playback *playback, size_t index, spume_frame *frame, bool *is_shown,
                           spume_error *error) {
    spume_run_get_frame(playback->run, index, frame, sizeof *frame);
    show_progress(playback, frame);
    spume_status status = spume_run_show(playback->run, index, error);
    *is_shown = status == SPUME_OK;
    playback->shown += *is_shown;
    if (status != SPUME_ERROR_INPUT)
        return status;
    playback->lost++;
    console_say(&playback->app->console, SPUME_NOTE_WARNING, "%s", error->message);
    return SPUME_OK;
}

spume_status playback_conclude(Playback *playback, spume_error *error) {
    App *app = playback->app;
    console_clear(&app->console);
    if (system_interrupted())
        app->exit_status = EXIT_INTERRUPTED;
    else if (playback->shown == 0)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: no frame could be read", app->arguments.operand);
    else if (playback->lost > 0)
        app->exit_status = EXIT_FAILED;
    if (playback->lost > 0)
        console_say(&app->console, SPUME_NOTE_WARNING, "%zu of %zu frames could not be read",
                    playback->lost, playback->lost + playback->shown);
    return SPUME_OK;
}

void playback_close(Playback *playback) {
    spume_run_destroy(playback->run);
}
