#include "run/frame_writer.h"

#include "base/file.h"
#include "base/system.h"
#include "output/frame_list.h"
#include "output/picture.h"
#include "output/ply.h"
#include "output/series.h"
#include "output/vtk.h"
#include "run/solid_frames.h"
#include "run/surfaces.h"

#include <errno.h>
#include <stdlib.h>

/* The lists are rewritten whole, so doing it for every frame would take quadratic time. */
static const double LISTING_INTERVAL = 2; /* s */

struct FrameWriter {
    FrameSetup setup;
    const char *folder;
    spume_settings settings;
    int64_t first_unsynced; /* negative while there is none */
    Thread *thread;
    /* The rest belongs to the thread while there is one. */
    int64_t frame;
    double time;
    bool wanted[RUN_FILE_KINDS];
    ParticleFrame particles;
    SolidFrames solids;
    spume_surface *surface;
    spume_camera camera;
    Picture picture;
    Series particle_series, solid_series;
    double listed_at;
    spume_error failure;
};

spume_status frame_writer_create(const FrameSetup *setup, FrameWriter **writer,
                                 spume_error *error) {
    FrameWriter *made = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    made->setup = *setup;
    made->folder = setup->earlier->folder;
    made->first_unsynced = -1;
    spume_get_settings(setup->sim, &made->settings, sizeof made->settings);
    double fps = made->settings.fps;
    made->particle_series = series_open(setup->earlier, RUN_PARTICLE_SERIES, RUN_PARTICLES, fps);
    made->solid_series = series_open(setup->earlier, RUN_SOLID_SERIES, RUN_SOLIDS, fps);
    *writer = made;
    if (folder_is_written(RUN_SOLIDS, &made->settings))
        TRY(solid_frames_begin(&made->solids, setup->sim, made->folder, error));
    return table_write(setup->list, error);
}

static spume_status write_lists(FrameWriter *writer, spume_error *error) {
    writer->listed_at = system_seconds();
    TRY(series_write(&writer->particle_series, error));
    return series_write(&writer->solid_series, error);
}

static spume_status write_frame(FrameWriter *writer, spume_error *error) {
    const char *folder = writer->folder;
    int64_t frame = writer->frame;
    if (writer->wanted[RUN_PARTICLES]) {
        TRY(vtk_write_particles(folder_path(folder, RUN_PARTICLES, frame).text, &writer->particles,
                                writer->time, error));
        series_add(&writer->particle_series, frame, writer->time);
    }
    if (writer->wanted[RUN_SOLIDS]) {
        TRY(solid_frames_write(&writer->solids, &writer->particles,
                               folder_path(folder, RUN_SOLIDS, frame).text, writer->time, error));
        series_add(&writer->solid_series, frame, writer->time);
    }
    if (writer->wanted[RUN_SURFACE])
        TRY(ply_write_surface(folder_path(folder, RUN_SURFACE, frame).text, writer->surface,
                              &writer->camera, error));
    if (writer->wanted[RUN_IMAGE])
        TRY(picture_write_png(&writer->picture, folder_path(folder, RUN_IMAGE, frame).text, error));
    TRY(table_write(writer->setup.list, error)); /* last, so that a listed frame is whole */
    const spume_recording *recording = writer->setup.recording;
    if (recording->picture) {
        spume_error cause = {.message = "the host could not take a picture"};
        spume_status status = recording->picture(recording->user, writer->picture.pixels, &cause);
        if (status != SPUME_OK)
            return FAIL(error, status, "%s", cause.message);
    }
    if (system_seconds() - writer->listed_at >= LISTING_INTERVAL)
        TRY(write_lists(writer, error));
    return SPUME_OK;
}

static void thread_main(void *argument) {
    FrameWriter *writer = argument;
    write_frame(writer, &writer->failure);
}

static spume_status wait_for_thread(FrameWriter *writer, spume_error *error) {
    thread_join(writer->thread);
    writer->thread = NULL;
    if (writer->failure.status != SPUME_OK)
        return FAIL(error, writer->failure.status, "%s", writer->failure.message);
    return SPUME_OK;
}

static bool want(FrameWriter *writer, RunFile file) {
    writer->wanted[file] = folder_is_written(file, &writer->settings) &&
                           !folder_has(writer->folder, file, writer->frame);
    return writer->wanted[file];
}

/* On the caller's thread, whose team would otherwise compete with the simulation's. */
static spume_status capture_surface(FrameWriter *writer, spume_error *error) {
    spume_surface_destroy(writer->surface);
    TRY(spume_surface_create(writer->setup.sim, &writer->surface, error));
    writer->surface->time = writer->time;
    writer->camera = camera_of(writer->setup.sim);
    return SPUME_OK;
}

spume_status frame_writer_add(FrameWriter *writer, int64_t frame, double time, spume_error *error) {
    const FrameSetup *setup = &writer->setup;
    TRY(wait_for_thread(writer, error));
    writer->frame = frame;
    writer->time = time;
    if (writer->first_unsynced < 0)
        writer->first_unsynced = frame;
    if (want(writer, RUN_SOLIDS))
        TRY(solid_frames_capture(&writer->solids, setup->sim, &writer->wanted[RUN_SOLIDS], error));
    if (want(writer, RUN_PARTICLES) || writer->wanted[RUN_SOLIDS])
        TRY(frame_capture_particles(&writer->particles, setup->sim, error));
    if (want(writer, RUN_SURFACE))
        TRY(capture_surface(writer, error));
    if (want(writer, RUN_IMAGE) || setup->recording->picture)
        TRY(picture_render(&writer->picture, setup->recording->renderer, setup->sim,
                           setup->recording->view, error));
    if ((double)frame > setup->last_listed)
        frame_list_add(setup->list, setup->sim, frame, time);
    writer->picture.time = time; /* as the other files have it, to the last digit */
    writer->thread = thread_start(thread_main, writer);
    return writer->thread ? SPUME_OK : write_frame(writer, error);
}

/* A power cut must not take frames from before a checkpoint, which are never computed again. Most
 * have long been written by now, so this costs less than syncing each. The user may have moved some
 * away. */
static spume_status sync_frames(FrameWriter *writer, spume_error *error) {
    if (writer->first_unsynced < 0)
        return SPUME_OK;
    for (int64_t frame = writer->first_unsynced; frame <= writer->frame; frame++)
        for (RunFile file = RUN_PARTICLES; file < RUN_FILE_KINDS; file++) {
            Path path = folder_path(writer->folder, file, frame);
            if (folder_is_written(file, &writer->settings) && !system_sync_path(path.text) &&
                errno != ENOENT)
                return file_write_failed(path.text, error);
        }
    TRY(table_sync(writer->setup.list, error));
    writer->first_unsynced = -1;
    return system_sync_path(writer->folder) ? SPUME_OK : file_write_failed(writer->folder, error);
}

spume_status frame_writer_flush(FrameWriter *writer, spume_error *error) {
    spume_status written = wait_for_thread(writer, error);
    if (written == SPUME_OK)
        written = sync_frames(writer, error);
    spume_status listed = write_lists(writer, written == SPUME_OK ? error : NULL);
    return written == SPUME_OK ? listed : written;
}

void frame_writer_destroy(FrameWriter *writer) {
    if (!writer)
        return;
    thread_join(writer->thread);
    frame_free_particles(&writer->particles);
    solid_frames_free(&writer->solids);
    spume_surface_destroy(writer->surface);
    free(writer->picture.pixels);
    series_close(&writer->particle_series);
    series_close(&writer->solid_series);
    free(writer);
}
