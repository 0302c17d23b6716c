#include "app/video.h"

#include "base/file.h"
#include "base/sized.h"
#include "base/system_program.h"

#include <errno.h>
#include <stdlib.h>

/* With this in front, ffmpeg takes no name for an option or an address. */
#define FILE_PROTOCOL "file:"

/* The best first. Builds without patented or GPL code lack it, and left to itself ffmpeg would
 * then take another at a bit rate that ruins the picture. */
static const struct Encoder {
    const char *name, *option, *quality;
} encoders[] = {{"libx264", "-crf", "18"}, {"libopenh264", "-b:v", "20M"}, {"mpeg4", "-q:v", "2"}};
static const struct Encoder prores_4444 = {"prores_ks", "-profile:v", "4444"};

struct Video {
    const char *path, *partial;
    Text target; /* `partial`, for ffmpeg */
    Claim *claim;
    Picture shape; /* with no pixels */
    double fps;
    const struct Encoder *encoder;
    Process *ffmpeg;
    bool has_frames, is_whole;
};

/* Players want 4:2:0 colour, which needs even sides and is laid over black, and assume BT.709.
 * Without -xerror, ffmpeg exits with 0 when the disk fills as it finishes. */
static spume_status start_ffmpeg(Video *video, const char *log_level, spume_error *error) {
    char size[32];
    char rate[32];
    text_format(size, sizeof size, "%dx%d", video->shape.width, video->shape.height);
    text_format(rate, sizeof rate, "%.9g", video->fps);
    const struct Encoder *encoder = video->encoder;
    bool is_mov = encoder == &prores_4444;
    const char *filters =
        is_mov ? "scale=out_color_matrix=bt709"
               : "premultiply=inplace=1,pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709";
    /* clang-format off */
    video->ffmpeg = process_start((const char *const[]){
        "ffmpeg", "-loglevel", log_level, "-xerror", "-y",
        "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", filters, "-pix_fmt", is_mov ? "yuva444p10le" : "yuv420p",
        "-c:v", encoder->name, encoder->option, encoder->quality,
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-movflags", "+faststart", "-f", is_mov ? "mov" : "mp4", video->target.data, NULL});
    /* clang-format on */
    if (!video->ffmpeg)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "--video needs ffmpeg on PATH (%s); install it, or write PNG frames with "
                    "--set output.images=true",
                    strerror(errno));
    return SPUME_OK;
}

static bool stop_ffmpeg(Video *video) {
    bool succeeded = video->ffmpeg && process_finish(video->ffmpeg);
    video->ffmpeg = NULL;
    return succeeded;
}

static spume_status ffmpeg_failed(const Video *video, spume_error *error) {
    return FAIL(error, SPUME_ERROR_WRITE, "%s: ffmpeg failed to write the video with %s",
                video->path, video->encoder->name);
}

/* Encodes one black frame. */
static spume_status try_encoder(Video *video, const char *log_level, spume_error *error) {
    static const uint8_t row[4 * SPUME_MAX_IMAGE_SIDE];
    TRY(start_ffmpeg(video, log_level, error));
    for (int y = 0; y < video->shape.height; y++)
        process_write(video->ffmpeg, row, 4 * (size_t)video->shape.width);
    return stop_ffmpeg(video) ? SPUME_OK : ffmpeg_failed(video, error);
}

static spume_status choose_encoder(Video *video, spume_error *error) {
    video->encoder = &prores_4444;
    if (text_has_ending(video->path, ".mov"))
        return try_encoder(video, "error", error);
    for (size_t i = 0; i < COUNT_OF(encoders); i++) {
        video->encoder = &encoders[i];
        if (try_encoder(video, "quiet", NULL) == SPUME_OK)
            return SPUME_OK;
    }
    video->encoder = encoders;
    return try_encoder(video, "error", error); /* for ffmpeg to say why */
}

static spume_status prepare(Video *video, spume_error *error) {
    text_append(&video->target, FILE_PROTOCOL "%s" FILE_PARTIAL_SUFFIX, video->path);
    if (video->target.failed)
        return OUT_OF_MEMORY(error);
    video->partial = video->target.data + strlen(FILE_PROTOCOL);
    PathKind kind = system_path_kind(video->path, NULL);
    if (kind != PATH_NOTHING && kind != PATH_FILE)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: cannot write: it is %s", video->path,
                    kind == PATH_FOLDER ? "a folder" : "not an ordinary file");
    video->claim = system_claim_file(video->partial, false);
    if (!video->claim && errno == EWOULDBLOCK)
        return FAIL(error, SPUME_ERROR_INPUT, "%s is in use by another run", video->path);
    if (!video->claim)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: cannot write: %s", video->path, strerror(errno));
    TRY(choose_encoder(video, error));
    /* The trial's frame must not pass for the video. */
    FILE *emptied = system_open(video->partial, "wb");
    if (!emptied || fclose(emptied) != 0)
        return file_write_failed(video->path, error);
    return start_ffmpeg(video, "error", error);
}

spume_status video_open(const char *path, int width, int height, double fps, Video **video,
                        spume_error *error) {
    Video *made = malloc(sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    *made = (Video){.path = path, .shape = {.width = width, .height = height}, .fps = fps};
    spume_status status = prepare(made, error);
    if (status == SPUME_OK)
        *video = made;
    else
        video_close(made);
    return status;
}

const char *video_encoder(const Video *video) {
    return video->encoder->name;
}

spume_status video_add(Video *video, const Picture *picture, spume_error *error) {
    video->has_frames = true;
    if (!process_write(video->ffmpeg, picture->pixels, picture_bytes(picture)))
        return ffmpeg_failed(video, error);
    return SPUME_OK;
}

static uint64_t big_endian(const uint8_t *bytes, int count) {
    uint64_t number = 0;
    for (int i = 0; i < count; i++)
        number = number << 8 | bytes[i];
    return number;
}

/* ffmpeg's status misses some failures even so. An MP4 or MOV file is a row of boxes, each led by
 * its length and type, where a length of 1 stands for a longer one after the type. The box "moov"
 * is the index, without which nothing plays. */
static bool is_whole_mp4(const char *path) {
    uint64_t size = 0, at = 0;
    FILE *stream = system_path_kind(path, &size) == PATH_FILE ? system_open(path, "rb") : NULL;
    if (!stream)
        return false;
    bool has_index = false;
    for (uint8_t head[16] = {0}; system_seek(stream, at) && fread(head, 1, 16, stream) >= 8;) {
        uint64_t length = big_endian(head, 4) == 1 ? big_endian(head + 8, 8) : big_endian(head, 4);
        if (length < 8 || length > size - at)
            break;
        has_index |= memcmp(head + 4, "moov", 4) == 0;
        at += length;
    }
    fclose(stream);
    return has_index && at == size;
}

spume_status video_finish(Video *video, spume_error *error) {
    if (!video || !video->has_frames || video->is_whole)
        return SPUME_OK;
    if (!stop_ffmpeg(video) || !is_whole_mp4(video->partial))
        return ffmpeg_failed(video, error);
    video->is_whole = system_sync_path(video->partial);
    return video->is_whole ? SPUME_OK : file_write_failed(video->path, error);
}

spume_status video_commit(Video *video, spume_error *error) {
    if (!video || !video->is_whole)
        return SPUME_OK;
    spume_status status = SPUME_OK;
    if (!system_replace(video->partial, video->path)) /* on Windows, while a player has it open */
        status = FAIL(error, SPUME_ERROR_WRITE, "%s: cannot write: %s; the video is kept as %s",
                      video->path, strerror(errno), video->partial);
    system_release_claim(video->claim);
    video->claim = NULL;
    return status;
}

void video_close(Video *video) {
    if (!video)
        return;
    stop_ffmpeg(video);
    if (video->claim)
        system_remove(video->partial);
    system_release_claim(video->claim);
    text_free(&video->target);
    free(video);
}
