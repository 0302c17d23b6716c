#include "app/shots.h"

#include "base/file.h"
#include "base/system.h"

#include <stdlib.h>

spume_status shots_prepare(Shots *shots, App *app, spume_sim *sim, bool draws_frames,
                           spume_error *error) {
    *shots = (Shots){.app = app,
                     .sim = sim,
                     .screenshot_path = app->arguments.flag[FLAG_SCREENSHOT].text,
                     .video_path = app->arguments.flag[FLAG_VIDEO].text,
                     .view = setup_view(app, sim)};
    if (draws_frames || shots->screenshot_path || shots->video_path)
        return setup_drawing(app, sim, &shots->drawing, error);
    return SPUME_OK;
}

spume_status shots_open(Shots *shots, spume_error *error) {
    if (shots->screenshot_path)
        TRY(file_try_writing(shots->screenshot_path, error));
    if (!shots->video_path)
        return SPUME_OK;
    spume_settings settings;
    spume_get_settings(shots->sim, &settings, sizeof settings);
    TRY(video_open(shots->video_path, shots->view.width, shots->view.height, settings.fps,
                   &shots->video, error));
    console_say(&shots->app->console, SPUME_NOTE_INFO, "%s is encoded with %s", shots->video_path,
                video_encoder(shots->video));
    return SPUME_OK;
}

spume_status shots_add(void *user, const uint8_t *pixels, spume_error *error) {
    const Shots *shots = user;
    Picture picture = {shots->view.width, shots->view.height, (uint8_t *)pixels};
    return video_add(shots->video, &picture, error);
}

static spume_status take_screenshot(Shots *shots, spume_error *error) {
    if (!shots->screenshot_path)
        return SPUME_OK;
    Picture picture = {0};
    spume_status status =
        picture_render(&picture, shots->drawing.renderer, shots->sim, &shots->view, error);
    if (status == SPUME_OK)
        status = picture_write_png(&picture, shots->screenshot_path, error);
    free(picture.pixels);
    return status;
}

/* All that is likely to fail comes before a picture or a video is replaced. */
spume_status shots_finish(Shots *shots, spume_error *error) {
    TRY(video_finish(shots->video, error));
    TRY(take_screenshot(shots, error));
    return video_commit(shots->video, error);
}

void shots_salvage(Shots *shots) {
    if (shots->video_path && system_path_kind(shots->video_path, NULL) != PATH_NOTHING)
        console_say(&shots->app->console, SPUME_NOTE_INFO, "%s is left as it was",
                    shots->video_path);
    else if (video_finish(shots->video, NULL) == SPUME_OK)
        video_commit(shots->video, NULL); /* it shows what led to the failure */
}

void shots_close(Shots *shots) {
    video_close(shots->video);
    drawing_close(&shots->drawing);
}

void shots_print_paths(const Shots *shots) {
    if (shots->screenshot_path)
        printf(", %s", shots->screenshot_path);
    if (shots->video_path)
        printf(", %s", shots->video_path);
}
