#include "output/recorder.h"

#include "base/file.h"
#include "base/system.h"
#include "output/series.h"
#include "output/vtk.h"

#include <errno.h>
#include <stdlib.h>

/* The lists are rewritten whole, so doing it for every frame would take quadratic time. */
static const double LISTING_INTERVAL = 2; /* s */

struct Recorder {
    RecorderSetup setup;
    const char *folder;
    spume_settings settings;
    int64_t first_unsynced; /* negative while there is none */
    Thread *writer;
    /* The rest belongs to the writer while there is one. */
    int64_t frame;
    double time;
    bool wanted[RUN_FILE_KINDS];
    ParticleFrame particles;
    SolidFrame solids;
    Picture picture;
    Series particle_series, solid_series;
    double listed_at;
    spume_error failure;
};

spume_status recorder_create(const RecorderSetup *setup, Recorder **recorder, spume_error *error) {
    Recorder *made = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    made->setup = *setup;
    made->folder = setup->earlier->folder;
    made->first_unsynced = -1;
    spume_get_settings(setup->sim, &made->settings, sizeof made->settings);
    double fps = made->settings.fps;
    made->particle_series = series_open(setup->earlier, RUN_PARTICLE_SERIES, RUN_PARTICLES, fps);
    made->solid_series = series_open(setup->earlier, RUN_SOLID_SERIES, RUN_SOLIDS, fps);
    *recorder = made;
    return SPUME_OK;
}

static spume_status write_lists(Recorder *recorder, spume_error *error) {
    recorder->listed_at = system_seconds();
    TRY(series_write(&recorder->particle_series, error));
    return series_write(&recorder->solid_series, error);
}

static spume_status write_frame(Recorder *recorder, spume_error *error) {
    const char *folder = recorder->folder;
    int64_t frame = recorder->frame;
    if (recorder->wanted[RUN_PARTICLES]) {
        TRY(vtk_write_particles(folder_path(folder, RUN_PARTICLES, frame).text,
                                &recorder->particles, recorder->time, error));
        series_add(&recorder->particle_series, frame, recorder->time);
    }
    if (recorder->wanted[RUN_SOLIDS]) {
        TRY(vtk_write_solids(folder_path(folder, RUN_SOLIDS, frame).text, &recorder->solids,
                             recorder->time, error));
        series_add(&recorder->solid_series, frame, recorder->time);
    }
    if (recorder->wanted[RUN_IMAGE])
        TRY(picture_write_png(&recorder->picture, folder_path(folder, RUN_IMAGE, frame).text,
                              error));
    if (recorder->setup.video)
        TRY(video_add(recorder->setup.video, &recorder->picture, error));
    if (system_seconds() - recorder->listed_at >= LISTING_INTERVAL)
        TRY(write_lists(recorder, error));
    return SPUME_OK;
}

static void writer_main(void *argument) {
    Recorder *recorder = argument;
    write_frame(recorder, &recorder->failure);
}

static spume_status wait_for_writer(Recorder *recorder, spume_error *error) {
    thread_join(recorder->writer);
    recorder->writer = NULL;
    if (recorder->failure.status != SPUME_OK)
        return FAIL(error, recorder->failure.status, "%s", recorder->failure.message);
    return SPUME_OK;
}

static bool want(Recorder *recorder, RunFile file) {
    recorder->wanted[file] = folder_is_written(file, &recorder->settings) &&
                             !folder_has(recorder->folder, file, recorder->frame);
    return recorder->wanted[file];
}

spume_status recorder_add(Recorder *recorder, int64_t frame, double time, spume_error *error) {
    const RecorderSetup *setup = &recorder->setup;
    TRY(wait_for_writer(recorder, error));
    recorder->frame = frame;
    recorder->time = time;
    if (recorder->first_unsynced < 0)
        recorder->first_unsynced = frame;
    if (want(recorder, RUN_PARTICLES))
        TRY(frame_capture_particles(&recorder->particles, setup->sim, error));
    if (want(recorder, RUN_SOLIDS))
        TRY(frame_capture_solids(&recorder->solids, setup->sim, error));
    if (want(recorder, RUN_IMAGE) || setup->video)
        TRY(picture_render(&recorder->picture, setup->renderer, setup->sim, &setup->view, error));
    recorder->picture.time = time; /* as the other files have it, to the last digit */
    recorder->writer = thread_start(writer_main, recorder);
    return recorder->writer ? SPUME_OK : write_frame(recorder, error);
}

/* A power cut must not take frames from before a checkpoint, which are never computed again. Most
 * have long been written by now, so this costs less than syncing each. The user may have moved some
 * away. */
static spume_status sync_frames(Recorder *recorder, spume_error *error) {
    if (recorder->first_unsynced < 0)
        return SPUME_OK;
    for (int64_t frame = recorder->first_unsynced; frame <= recorder->frame; frame++)
        for (RunFile file = RUN_PARTICLES; file < RUN_FILE_KINDS; file++) {
            Path path = folder_path(recorder->folder, file, frame);
            if (folder_is_written(file, &recorder->settings) && !system_sync_path(path.text) &&
                errno != ENOENT)
                return file_write_failed(path.text, error);
        }
    recorder->first_unsynced = -1;
    return system_sync_path(recorder->folder) ? SPUME_OK
                                              : file_write_failed(recorder->folder, error);
}

spume_status recorder_flush(Recorder *recorder, spume_error *error) {
    spume_status written = wait_for_writer(recorder, error);
    if (written == SPUME_OK)
        written = sync_frames(recorder, error);
    spume_status listed = write_lists(recorder, written == SPUME_OK ? error : NULL);
    return written == SPUME_OK ? listed : written;
}

void recorder_destroy(Recorder *recorder) {
    if (!recorder)
        return;
    thread_join(recorder->writer);
    frame_free_particles(&recorder->particles);
    frame_free_solids(&recorder->solids);
    free(recorder->picture.pixels);
    series_close(&recorder->particle_series);
    series_close(&recorder->solid_series);
    free(recorder);
}
