/* An MP4 file, encoded by the user's ffmpeg. It gets its name only when it is whole. */
#ifndef SPUME_OUTPUT_VIDEO_H
#define SPUME_OUTPUT_VIDEO_H

#include "output/picture.h"

typedef struct Video Video;

/* `path` is not copied. */
spume_status video_open(const char *path, int width, int height, double fps, Video **video,
                        spume_error *error);
spume_status video_add(Video *video, const Picture *picture, spume_error *error);
/* Frees the video, which may be NULL. One with no frames leaves no file. */
spume_status video_close(Video *video, spume_error *error);

#endif
