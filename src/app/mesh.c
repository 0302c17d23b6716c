/* spume mesh */
#include "app/playback.h"
#include "base/system_program.h"

static spume_status write_surfaces(Playback *playback, spume_error *error) {
    system_defer_interrupts();
    for (size_t i = playback->first; i < playback->end && !system_interrupted(); i++) {
        spume_frame frame;
        bool is_shown = false;
        TRY(playback_show(playback, i, &frame, &is_shown, error));
        if (is_shown)
            TRY(spume_run_write_surface(playback->run, error));
    }
    TRY(playback_conclude(playback, error));
    printf("Wrote %zu surface%s to %s in %s\n", playback->shown, playback->shown == 1 ? "" : "s",
           playback->app->arguments.operand,
           phrase_duration(system_seconds() - playback->started_at).text);
    return SPUME_OK;
}

spume_status command_mesh(App *app, spume_error *error) {
    Playback playback;
    spume_status status = playback_open(&playback, app, error);
    if (status == SPUME_OK)
        status = write_surfaces(&playback, error);
    playback_close(&playback);
    return status;
}
