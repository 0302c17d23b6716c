/* spume render */
#include "app/playback.h"
#include "app/shots.h"
#include "base/file.h"
#include "base/system_program.h"
#include "output/earlier.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct Render {
    Playback playback;
    Shots shots;
    char folder[LONGEST_FOLDER]; /* for PNG frames; "" if none are asked for */
    Picture picture;
    size_t filmed; /* frames in the video */
} Render;

static spume_status name_folder(Render *render, spume_error *error) {
    const Arguments *arguments = &render->playback.app->arguments;
    const Value *flag = arguments->flag;
    spume_settings settings;
    spume_get_settings(spume_run_get_sim(render->playback.run), &settings, sizeof settings);
    if (!flag[FLAG_OUT].given && !settings.write_images &&
        (flag[FLAG_SCREENSHOT].given || flag[FLAG_VIDEO].given))
        return SPUME_OK;
    const char *folder = flag[FLAG_OUT].given ? flag[FLAG_OUT].text : arguments->operand;
    TRY(folder_check_name(folder, error));
    folder_copy_name(render->folder, folder);
    return SPUME_OK;
}

/* Before any is drawn. */
static spume_status check_pictures(const Render *render, spume_error *error) {
    const Playback *playback = &render->playback;
    for (size_t i = playback->first; i < playback->end; i++) {
        spume_frame frame;
        spume_run_get_frame(playback->run, i, &frame, sizeof frame);
        Path path = folder_path(render->folder, RUN_IMAGE, frame.number);
        TRY(earlier_check_frame(path.text, RUN_IMAGE, frame.time, error));
        if (folder_has(render->folder, RUN_IMAGE, frame.number) &&
            !playback->app->arguments.flag[FLAG_OVERWRITE].given)
            return FAIL(error, SPUME_ERROR_INPUT,
                        "%s has been drawn before; add --overwrite to replace it, or choose a "
                        "folder with --out",
                        path.text);
    }
    if (!system_make_folder(render->folder))
        return FAIL(error, SPUME_ERROR_INPUT, "%s: cannot make the output folder: %s",
                    render->folder, strerror(errno));
    return file_try_writing(folder_path(render->folder, RUN_IMAGE, 0).text, error);
}

/* The video keeps its timing: a picture also stands for the lost frames beside it. */
static spume_status film(Render *render, spume_error *error) {
    const Playback *playback = &render->playback;
    for (; playback->shown > 0 && render->filmed < playback->shown + playback->lost;
         render->filmed++)
        TRY(shots_add(&render->shots, render->picture.pixels, error));
    return SPUME_OK;
}

static spume_status draw_frames(Render *render, spume_error *error) {
    Playback *playback = &render->playback;
    Shots *shots = &render->shots;
    for (size_t i = playback->first; i < playback->end && !system_interrupted(); i++) {
        spume_frame frame;
        bool is_shown = false;
        TRY(playback_show(playback, i, &frame, &is_shown, error));
        if (is_shown)
            TRY(picture_render(&render->picture, shots->drawing.renderer, shots->sim, &shots->view,
                               error));
        if (is_shown && render->folder[0])
            TRY(picture_write_png(&render->picture,
                                  folder_path(render->folder, RUN_IMAGE, frame.number).text,
                                  error));
        if (shots->video)
            TRY(film(render, error));
    }
    return SPUME_OK;
}

/* A screenshot alone needs only the last frame that can be read. */
static spume_status show_last(Playback *playback, spume_error *error) {
    bool is_shown = false;
    spume_frame frame;
    for (size_t i = playback->end; i > playback->first && !is_shown; i--)
        TRY(playback_show(playback, i - 1, &frame, &is_shown, error));
    return SPUME_OK;
}

static spume_status draw(Render *render, spume_error *error) {
    Playback *playback = &render->playback;
    TRY(render->folder[0] || render->shots.video ? draw_frames(render, error)
                                                 : show_last(playback, error));
    TRY(playback_conclude(playback, error));
    return playback->shown > 0 ? shots_finish(&render->shots, error) : SPUME_OK;
}

static spume_status perform(Render *render, App *app, spume_error *error) {
    Playback *playback = &render->playback;
    TRY(playback_open(playback, app, error));
    TRY(name_folder(render, error));
    TRY(shots_prepare(&render->shots, app, spume_run_get_sim(playback->run), true, error));
    if (render->folder[0])
        TRY(check_pictures(render, error));
    system_defer_interrupts();
    TRY(shots_open(&render->shots, error));
    spume_status status = draw(render, error);
    if (status != SPUME_OK) {
        shots_salvage(&render->shots);
        return status;
    }
    printf("Drew %zu frame%s in %s", playback->shown, playback->shown == 1 ? "" : "s",
           phrase_duration(system_seconds() - playback->started_at).text);
    if (render->folder[0])
        printf(", %s/frame_*.png", render->folder);
    if (playback->shown > 0)
        shots_print_paths(&render->shots);
    puts("");
    return SPUME_OK;
}

spume_status command_render(App *app, spume_error *error) {
    Render render = {0};
    spume_status status = perform(&render, app, error);
    playback_close(&render.playback);
    shots_close(&render.shots);
    free(render.picture.pixels);
    return status;
}
