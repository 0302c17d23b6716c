#include "app/run_files.h"

#include "base/file.h"
#include "base/system_program.h"
#include "output/summary.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const Value *flag(const RunFiles *files, Flag which) {
    return &files->app->arguments.flag[which];
}

static spume_status name_folder(RunFiles *files, spume_error *error) {
    int length = 0;
    if (flag(files, FLAG_OUT)->given) {
        length = text_format(files->folder, LONGEST_FOLDER, "%s", flag(files, FLAG_OUT)->text);
    } else {
        const char *name = system_file_name(files->app->arguments.operand);
        const char *extension = strrchr(name + strspn(name, "."), '.');
        int stem = extension ? (int)(extension - name) : (int)strlen(name);
        length = text_format(files->folder, LONGEST_FOLDER, "out/%.*s", stem, name);
    }
    if (length >= LONGEST_FOLDER)
        return FAIL(error, SPUME_ERROR_LIMIT, "the output folder's path is over %d bytes long",
                    LONGEST_FOLDER - 1);
    return SPUME_OK;
}

static spume_status check_folder(const RunFiles *files, spume_error *error) {
    const char *folder = files->folder;
    bool resume = flag(files, FLAG_RESUME)->given;
    if (resume && !folder_has(folder, RUN_CHECKPOINT, 0))
        return FAIL(error, SPUME_ERROR_INPUT, "%s: there is no checkpoint to resume from",
                    folder_path(folder, RUN_CHECKPOINT, 0).text);
    if (!resume && !flag(files, FLAG_OVERWRITE)->given && folder_has_run(folder))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s holds another run; add --overwrite to replace it or --resume to continue "
                    "it, or choose a folder with --out",
                    folder);
    return SPUME_OK;
}

spume_status run_files_check(RunFiles *files, const App *app, spume_error *error) {
    files->app = app;
    bool resume = flag(files, FLAG_RESUME)->given;
    const char *video = flag(files, FLAG_VIDEO)->text;
    if (resume && flag(files, FLAG_OVERWRITE)->given)
        return FAIL(error, SPUME_ERROR_INPUT, "--resume and --overwrite exclude each other");
    if (resume && video && system_path_kind(video, NULL) != PATH_NOTHING)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s would lose its frames, as a resumed run's video starts at the checkpoint; "
                    "give --video a new name",
                    video);
    TRY(name_folder(files, error));
    return check_folder(files, error);
}

/* ---- Opening -------------------------------------------------------------------------------- */

static spume_status restore(RunFiles *files, double fps, spume_error *error) {
    TRY(spume_restore(files->sim, folder_path(files->folder, RUN_CHECKPOINT, 0).text, error));
    double earlier_fps = summary_read_fps(files->folder);
    if (fabs(earlier_fps - fps) > 1e-12 * fps)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s has %g frames per second, not %g; keep output.fps, or copy "
                    "checkpoint.spume to a new folder and resume there",
                    files->folder, earlier_fps, fps);
    return SPUME_OK;
}

/* Found before the run, a path that cannot be written is bad input and no failure. */
static spume_status try_writing(const char *path, spume_error *error) {
    FileWriter *file = NULL;
    if (path && file_begin(path, false, &file, error) != SPUME_OK)
        return error->status = SPUME_ERROR_INPUT;
    file_abandon(file);
    return SPUME_OK;
}

static spume_status open_targets(RunFiles *files, double fps, spume_error *error) {
    const char *video = flag(files, FLAG_VIDEO)->text;
    if (!system_claim_folder(files->folder))
        return FAIL(error, SPUME_ERROR_INPUT, "%s is in use by another run", files->folder);
    TRY(check_folder(files, error)); /* again, as loading may have taken a while */
    TRY(try_writing(folder_path(files->folder, RUN_SUMMARY, 0).text, error));
    TRY(try_writing(flag(files, FLAG_SCREENSHOT)->text, error));
    TRY(try_writing(video, error));
    if (flag(files, FLAG_RESUME)->given)
        TRY(restore(files, fps, error));
    TRY(probes_open(&files->probes, files->folder, files->sim, flag(files, FLAG_RESUME)->given,
                    error));
    if (video)
        TRY(video_open(video, files->view.width, files->view.height, fps, &files->video, error));
    return SPUME_OK;
}

spume_status run_files_open(RunFiles *files, spume_sim *sim, spume_error *error) {
    spume_settings settings;
    spume_get_settings(sim, &settings, sizeof settings);
    files->sim = sim;
    files->view = setup_view(files->app, sim);
    if (settings.write_images || flag(files, FLAG_SCREENSHOT)->given ||
        flag(files, FLAG_VIDEO)->given)
        TRY(setup_drawing(files->app, sim, &files->drawing, error));

    bool is_new = system_path_kind(files->folder, NULL) == PATH_NOTHING;
    if (!system_make_folder(files->folder))
        return FAIL(error, SPUME_ERROR_INPUT, "%s: cannot make the output folder: %s",
                    files->folder, strerror(errno));
    spume_status status = open_targets(files, settings.fps, error);
    if (status != SPUME_OK && is_new)
        remove(files->folder);
    return status;
}

/* ---- Writing -------------------------------------------------------------------------------- */

spume_status run_files_begin(RunFiles *files, int64_t last_frame, spume_error *error) {
    if (flag(files, FLAG_RESUME)->given)
        TRY(folder_rewind(files->folder, last_frame, error));
    else
        TRY(folder_clear(files->folder, error));
    RecorderSetup setup = {files->folder, files->sim, files->drawing.renderer, files->view,
                           files->video};
    return recorder_create(&setup, &files->recorder, error);
}

spume_status run_files_checkpoint(RunFiles *files, spume_error *error) {
    TRY(recorder_flush(files->recorder, error));
    TRY(probes_append(&files->probes, files->sim, error));
    TRY(probes_sync(&files->probes, error));
    TRY(spume_save(files->sim, folder_path(files->folder, RUN_CHECKPOINT, 0).text, error));
    return summary_write(files->folder, files->sim, "running", error);
}

spume_status run_files_screenshot(RunFiles *files, spume_error *error) {
    const char *path = flag(files, FLAG_SCREENSHOT)->text;
    if (!path)
        return SPUME_OK;
    Picture picture = {0};
    spume_status status =
        picture_render(&picture, files->drawing.renderer, files->sim, &files->view, error);
    if (status == SPUME_OK)
        status = picture_write_png(&picture, path, error);
    free(picture.pixels);
    return status;
}

spume_status run_files_finish(RunFiles *files, const char *status, spume_error *error) {
    spume_status frames = recorder_flush(files->recorder, error);
    spume_status video = video_close(files->video, frames == SPUME_OK ? error : NULL);
    files->video = NULL;
    if (frames == SPUME_OK && video == SPUME_OK)
        return summary_write(files->folder, files->sim, status, error);
    summary_write(files->folder, files->sim, "failed", NULL);
    return frames == SPUME_OK ? video : frames;
}

void run_files_close(RunFiles *files) {
    recorder_destroy(files->recorder);
    video_close(files->video, NULL);
    probes_close(&files->probes);
    drawing_close(&files->drawing);
}
