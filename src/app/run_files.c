#include "app/run_files.h"

#include "app/resume.h"
#include "base/file.h"
#include "base/system_program.h"
#include "output/summary.h"

#include <errno.h>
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

static spume_status check_folder(RunFiles *files, spume_error *error) {
    const char *folder = files->folder;
    TRY(earlier_survey(&files->earlier, folder, error));
    bool resume = flag(files, FLAG_RESUME)->given;
    if (resume && !folder_has(folder, RUN_CHECKPOINT, 0))
        return FAIL(error, SPUME_ERROR_INPUT, "%s: there is no checkpoint to resume from",
                    folder_path(folder, RUN_CHECKPOINT, 0).text);
    if (!resume && !flag(files, FLAG_OVERWRITE)->given && earlier_has_run(&files->earlier))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s holds another run; add --overwrite to replace it or --resume to continue "
                    "it, or choose a folder with --out",
                    folder);
    return SPUME_OK;
}

spume_status run_files_check(RunFiles *files, App *app, spume_error *error) {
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
    TRY(check_folder(files, error));
    return resume ? resume_recall(app, &files->earlier, error) : SPUME_OK;
}

/* ---- Opening -------------------------------------------------------------------------------- */

static spume_status restore(RunFiles *files, double fps, spume_error *error) {
    TRY(spume_restore(files->sim, folder_path(files->folder, RUN_CHECKPOINT, 0).text, error));
    if (!earlier_has_rate(&files->earlier, fps))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s has %g frames per second, not %g; keep output.fps, or copy "
                    "checkpoint.spume to a new folder and resume there",
                    files->folder, files->earlier.fps, fps);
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
    TRY(check_folder(files, error)); /* again, as loading may have taken a while */
    TRY(try_writing(folder_path(files->folder, RUN_SUMMARY, 0).text, error));
    TRY(try_writing(flag(files, FLAG_SCREENSHOT)->text, error));
    if (flag(files, FLAG_RESUME)->given)
        TRY(restore(files, fps, error));
    return probes_open(&files->probes, files->folder, files->sim, flag(files, FLAG_RESUME)->given,
                       error);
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
    if (!system_claim_folder(files->folder))
        return FAIL(error, SPUME_ERROR_INPUT, "%s is in use by another run", files->folder);
    files->made_folder = is_new;
    return open_targets(files, settings.fps, error);
}

/* ---- Writing -------------------------------------------------------------------------------- */

static spume_status open_video(RunFiles *files, double fps, spume_error *error) {
    const char *path = flag(files, FLAG_VIDEO)->text;
    if (!path)
        return SPUME_OK;
    TRY(video_open(path, files->view.width, files->view.height, fps, &files->video, error));
    console_say(&files->app->console, SPUME_NOTE_INFO, "%s is encoded with %s", path,
                video_encoder(files->video));
    return SPUME_OK;
}

spume_status run_files_begin(RunFiles *files, int64_t last_frame, spume_error *error) {
    Earlier *earlier = &files->earlier;
    bool resume = flag(files, FLAG_RESUME)->given;
    spume_settings settings;
    spume_get_settings(files->sim, &settings, sizeof settings);
    files->command = resume_remember(&files->app->arguments, &settings);
    if (!files->command)
        return OUT_OF_MEMORY(error);
    TRY(earlier_reserve(earlier, &settings, resume ? last_frame + 1 : 0, error));
    TRY(open_video(files, settings.fps, error));
    if (resume) {
        Listener listener = {.note = console_note, .user = &files->app->console};
        TRY(resume_keep_checkpoint(files->app, earlier, &settings, error));
        TRY(earlier_rewind(earlier, last_frame, &listener, error));
    } else {
        TRY(earlier_clear(earlier, error));
    }
    RecorderSetup setup = {earlier, files->sim, files->drawing.renderer, files->view, files->video};
    return recorder_create(&setup, &files->recorder, error);
}

static spume_status summarise(const RunFiles *files, const char *status, spume_error *error) {
    return summary_write(files->folder, files->sim, status, files->command, error);
}

spume_status run_files_checkpoint(RunFiles *files, spume_error *error) {
    TRY(recorder_flush(files->recorder, error));
    TRY(probes_append(&files->probes, files->sim, error));
    TRY(probes_sync(&files->probes, error));
    TRY(spume_save(files->sim, folder_path(files->folder, RUN_CHECKPOINT, 0).text, error));
    return summarise(files, "running", error);
}

static spume_status take_screenshot(RunFiles *files, spume_error *error) {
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

/* All that is likely to fail comes before a picture or a video is replaced. */
static spume_status complete(RunFiles *files, const char *status, spume_error *error) {
    TRY(recorder_flush(files->recorder, error));
    TRY(video_finish(files->video, error));
    TRY(summarise(files, status, error));
    TRY(take_screenshot(files, error));
    return video_commit(files->video, error);
}

spume_status run_files_finish(RunFiles *files, const char *status, spume_error *error) {
    spume_status completed = complete(files, status, error);
    if (completed != SPUME_OK)
        run_files_salvage(files);
    return completed;
}

void run_files_salvage(RunFiles *files) {
    recorder_flush(files->recorder, NULL);
    summarise(files, "failed", NULL);
    const char *video = flag(files, FLAG_VIDEO)->text;
    if (video && system_path_kind(video, NULL) != PATH_NOTHING)
        console_say(&files->app->console, SPUME_NOTE_INFO, "%s is left as it was", video);
    else if (video_finish(files->video, NULL) == SPUME_OK)
        video_commit(files->video, NULL); /* it shows what led to the failure */
}

void run_files_close(RunFiles *files) {
    bool has_begun = files->recorder != NULL;
    recorder_destroy(files->recorder);
    video_close(files->video);
    probes_close(&files->probes);
    drawing_close(&files->drawing);
    earlier_free(&files->earlier);
    cJSON_Delete(files->command);
    if (files->made_folder && !has_begun)
        remove(files->folder);
}
