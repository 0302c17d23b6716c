#include "run/claim.h"

#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static spume_status check_use(Earlier *earlier, const char *folder, spume_folder_use use,
                              spume_error *error) {
    TRY(earlier_survey(earlier, folder, error));
    if (use == SPUME_FOLDER_RESUME && !folder_has(folder, RUN_CHECKPOINT, 0))
        return FAIL(error, SPUME_ERROR_INPUT, "%s: there is no checkpoint to resume from",
                    folder_path(folder, RUN_CHECKPOINT, 0).text);
    if (use == SPUME_FOLDER_NEW && earlier_has_run(earlier))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s holds another run; add --overwrite to replace it or --resume to continue "
                    "it, or choose a folder with --out",
                    folder);
    return SPUME_OK;
}

static spume_status check_arguments(const char *folder, spume_folder_use use, spume_error *error) {
    if ((unsigned)use > SPUME_FOLDER_RESUME)
        return FAIL(error, SPUME_ERROR_INPUT, "there is no use %d of a folder", (int)use);
    return folder_check_name(folder, error);
}

spume_status spume_check_folder(const char *folder, spume_folder_use use, spume_error *error) {
    TRY(check_arguments(folder, use, error));
    Earlier earlier = {0};
    spume_status status = check_use(&earlier, folder, use, error);
    earlier_free(&earlier);
    return status;
}

static spume_status restore(const RunFolder *folder, spume_sim *sim, spume_error *error) {
    spume_settings settings;
    spume_get_settings(sim, &settings, sizeof settings);
    TRY(spume_restore(sim, folder_path(folder->name, RUN_CHECKPOINT, 0).text, error));
    if (!earlier_has_rate(&folder->earlier, settings.fps))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s has %g frames per second, not %g; keep output.fps, or copy "
                    "checkpoint.spume to a new folder and resume there",
                    folder->name, folder->earlier.fps, settings.fps);
    return SPUME_OK;
}

spume_status run_folder_claim(RunFolder *folder, const char *name, spume_folder_use use,
                              spume_sim *sim, spume_error *error) {
    TRY(check_arguments(name, use, error));
    folder_copy_name(folder->name, name);
    folder->use = use;
    bool is_new = system_path_kind(name, NULL) == PATH_NOTHING;
    if (!system_make_folder(name))
        return FAIL(error, SPUME_ERROR_INPUT, "%s: cannot make the output folder: %s", name,
                    strerror(errno));
    folder->claim = system_claim_folder(name);
    if (!folder->claim)
        return errno == EWOULDBLOCK
                   ? FAIL(error, SPUME_ERROR_INPUT, "%s is in use by another run", name)
                   : FAIL(error, SPUME_ERROR_INPUT, "%s: cannot read: %s", name, strerror(errno));
    folder->is_new = is_new;
    TRY(check_use(&folder->earlier, folder->name, use, error));
    TRY(file_try_writing(folder_path(name, RUN_SUMMARY, 0).text, error));
    return use == SPUME_FOLDER_RESUME ? restore(folder, sim, error) : SPUME_OK;
}

static spume_status copy_file(const char *from, const char *to, spume_error *error) {
    char *data = NULL;
    size_t size = 0;
    TRY(file_read(from, system_memory_bytes(), &data, &size, error));
    FileWriter *file = NULL;
    spume_status status = file_begin(to, true, &file, error);
    if (status == SPUME_OK) {
        file_write(file, data, size);
        status = file_commit(file, error);
    }
    free(data);
    return status;
}

/* Copies the checkpoint aside if a run with these settings would replace it by something else. */
static spume_status keep_checkpoint(const char *folder, const spume_settings *settings,
                                    const Listener *listener, spume_error *error) {
    Path checkpoint = folder_path(folder, RUN_CHECKPOINT, 0);
    spume_checkpoint_info was;
    TRY(spume_inspect_checkpoint(checkpoint.text, &was, sizeof was, error));
    char change[128];
    if (earlier_differs(was.spacing, settings->spacing))
        text_format(change, sizeof change, "the liquid is resampled from a spacing of %g m to %g m",
                    was.spacing, settings->spacing);
    else if (earlier_differs(was.probe_rate, settings->probe_rate))
        text_format(change, sizeof change, "the probes go from %g to %g samples a second",
                    was.probe_rate, settings->probe_rate);
    else
        return SPUME_OK;
    Path kept;
    int number = 0;
    do
        text_format(kept.text, sizeof kept.text, "%s/checkpoint-%d.spume", folder, ++number);
    while (system_path_kind(kept.text, NULL) != PATH_NOTHING);
    TRY(copy_file(checkpoint.text, kept.text, error));
    tell(listener, SPUME_NOTE_WARNING, "%s; the checkpoint from before is kept as %s", change,
         kept.text);
    return SPUME_OK;
}

spume_status run_folder_make_room(RunFolder *folder, const spume_settings *settings,
                                  int64_t last_frame, const Listener *listener,
                                  spume_error *error) {
    folder->is_new = false;
    if (folder->use != SPUME_FOLDER_RESUME)
        return earlier_clear(&folder->earlier, error);
    TRY(keep_checkpoint(folder->name, settings, listener, error));
    return earlier_rewind(&folder->earlier, last_frame, listener, error);
}

void run_folder_release(RunFolder *folder) {
    earlier_free(&folder->earlier);
    if (folder->is_new)
        system_remove_folder(folder->name);
    system_release_folder(folder->claim);
}
