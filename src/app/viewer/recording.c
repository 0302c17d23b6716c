/* A video of the view. Its frames are evenly spaced in simulated time, so it plays smoothly at the
 * chosen pace, however slowly it was made. */
#include "app/viewer/viewer.h"

#include "app/video.h"
#include "base/system_program.h"

#include <stdlib.h>

static const double FPS = 30;

struct Recording {
    FileName name; /* which the video points to */
    Video *video;
    int width, height, frames;
    double fps;
    double last_time; /* of the last frame */
    Picture picture;
};

double recording_seconds(const Recording *recording) {
    return recording->frames / recording->fps;
}

static void discard(Viewer *viewer) {
    if (viewer->recording) {
        video_close(viewer->recording->video);
        free(viewer->recording->picture.pixels);
    }
    free(viewer->recording);
    viewer->recording = NULL;
    viewer->pace.land_on = 0;
}

static spume_status open_video(void *argument, spume_error *error) {
    Recording *made = argument;
    return video_open(made->name.text, made->width, made->height, made->fps, &made->video, error);
}

/* A finished run has only its own frames, so there the pace sets the video's rate. */
static spume_status start(Viewer *viewer, spume_error *error) {
    Session *session = &viewer->session;
    Recording *made = viewer->recording = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    spume_view view = saving_view(viewer);
    bool has_alpha = view.background == SPUME_BACKGROUND_TRANSPARENT;
    *made =
        (Recording){.name = saving_new_name(viewer, has_alpha ? ".mov" : ".mp4"),
                    .width = view.width,
                    .height = view.height,
                    .fps = session->replay.run ? session->settings.fps * viewer->pace.rate : FPS,
                    .last_time = INFINITY};
    system_defer_interrupts(); /* so that Ctrl-C leaves a whole video */
    TRY(session_do(session, (Task){"Starting a video", open_video, made, .writes = true}, error));
    session_log_text(session, "record", "file", made->name.text);
    return SPUME_OK;
}

static spume_status add_due_frame(Viewer *viewer, spume_error *error) {
    Recording *recording = viewer->recording;
    const Session *session = &viewer->session;
    double time = session->state.time, per_second = FPS / viewer->pace.rate;
    double beat = floor(time * per_second + 1e-6);
    viewer->pace.land_on = (beat + 1) / per_second;
    if (session->replay.run ? time == recording->last_time
                            : beat == floor(recording->last_time * per_second + 1e-6))
        return SPUME_OK;
    spume_view view = viewer->look;
    view.width = recording->width;
    view.height = recording->height;
    TRY(picture_render(&recording->picture, backdrop_renderer(viewer->backdrop), session->sim,
                       &view, error));
    TRY(video_add(recording->video, &recording->picture, error));
    recording->last_time = time;
    recording->frames++;
    return SPUME_OK;
}

static spume_status finish_video(void *argument, spume_error *error) {
    return video_finish(((Recording *)argument)->video, error);
}

static spume_status finish(Viewer *viewer, spume_error *error) {
    Recording *recording = viewer->recording;
    Session *session = &viewer->session;
    TRY(session_do(session, (Task){"Finishing the video", finish_video, recording, .writes = true},
                   error));
    /* Somebody may have taken the name since the start. */
    if (system_path_kind(recording->name.text, NULL) != PATH_NOTHING)
        recording->name = saving_new_name(
            viewer, text_has_ending(recording->name.text, ".mov") ? ".mov" : ".mp4");
    TRY(video_commit(recording->video, error));
    session_say(session, false, "Saved %s", recording->name.text);
    cJSON *entry = session_entry(session, "video");
    cJSON_AddStringToObject(entry, "file", recording->name.text);
    cJSON_AddNumberToObject(entry, "frames", recording->frames);
    session_log(session, entry);
    return SPUME_OK;
}

spume_status recording_serve(Viewer *viewer, spume_error *error) {
    bool is_wanted = viewer->requests.recording;
    spume_status status = is_wanted && !viewer->recording ? start(viewer, error) : SPUME_OK;
    if (status == SPUME_OK && is_wanted)
        status = add_due_frame(viewer, error);
    if (status != SPUME_OK)
        is_wanted = viewer->requests.recording = false;
    if (is_wanted || !viewer->recording)
        return status;
    if (viewer->recording->frames > 0) { /* after a failure, they are still worth keeping */
        spume_error failure;
        if (finish(viewer, &failure) != SPUME_OK && status == SPUME_OK)
            status = FAIL(error, failure.status, "%s", failure.message);
    }
    discard(viewer);
    return status;
}
