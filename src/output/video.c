#include "output/video.h"

#include "base/file.h"
#include "base/system_program.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* With this in front, ffmpeg takes no name for an option or an address. */
#define FILE_PROTOCOL "file:"

struct Video {
    const char *path;
    Text target;
    Process *ffmpeg;
    bool has_frames;
};

/* Players want 4:2:0 colour, which needs even sides, and assume BT.709. */
static Process *start_ffmpeg(const char *target, int width, int height, double fps) {
    char size[32];
    char rate[32];
    text_format(size, sizeof size, "%dx%d", width, height);
    text_format(rate, sizeof rate, "%.9g", fps);
    const char *filters = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709";
    /* clang-format off */
    return process_start((const char *const[]){
        "ffmpeg", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", filters, "-pix_fmt", "yuv420p", "-crf", "18",
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-movflags", "+faststart", "-f", "mp4", target, NULL});
    /* clang-format on */
}

spume_status video_open(const char *path, int width, int height, double fps, Video **video,
                        spume_error *error) {
    Video *made = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    made->path = path;
    text_append(&made->target, FILE_PROTOCOL "%s" FILE_PARTIAL_SUFFIX, path);
    if (!made->target.failed)
        made->ffmpeg = start_ffmpeg(made->target.data, width, height, fps);
    if (!made->ffmpeg) {
        error_set(error, SPUME_ERROR_INPUT,
                  "--video needs ffmpeg on PATH (%s); install it, or write PNG frames with "
                  "--set output.images=true",
                  strerror(errno));
        text_free(&made->target);
        free(made);
        return SPUME_ERROR_INPUT;
    }
    *video = made;
    return SPUME_OK;
}

static spume_status ffmpeg_failed(const Video *video, spume_error *error) {
    return FAIL(error, SPUME_ERROR_WRITE, "%s: ffmpeg failed to write the video", video->path);
}

spume_status video_add(Video *video, const Picture *picture, spume_error *error) {
    video->has_frames = true;
    if (!process_write(video->ffmpeg, picture->pixels, picture_bytes(picture)))
        return ffmpeg_failed(video, error);
    return SPUME_OK;
}

spume_status video_close(Video *video, spume_error *error) {
    if (!video)
        return SPUME_OK;
    const char *partial = video->target.data + strlen(FILE_PROTOCOL);
    bool encoded = process_finish(video->ffmpeg);
    spume_status status = SPUME_OK;
    if (video->has_frames && !encoded)
        status = ffmpeg_failed(video, error);
    else if (video->has_frames && !system_replace(partial, video->path))
        status = file_write_failed(video->path, error);
    remove(partial);
    text_free(&video->target);
    free(video);
    return status;
}
