/* An MP4 file, or with the ending .mov ProRes 4444 with alpha, encoded by the user's ffmpeg. It
 * gets its name only when it is whole. */
#ifndef SPUME_APP_VIDEO_H
#define SPUME_APP_VIDEO_H

#include "output/picture.h"

typedef struct Video Video;

/* Claims `path`, which is not copied, and finds an encoder that works. */
spume_status video_open(const char *path, int width, int height, double fps, Video **video,
                        spume_error *error);
/* As ffmpeg names it. */
const char *video_encoder(const Video *video);
spume_status video_add(Video *video, const Picture *picture, spume_error *error);

/* These three take NULL. Finishing waits for ffmpeg, and checks what it wrote. */
spume_status video_finish(Video *video, spume_error *error);
/* Gives a finished video its name. One with no frames leaves no file. */
spume_status video_commit(Video *video, spume_error *error);
/* Frees it. Without video_commit(), its path is as it was. */
void video_close(Video *video);

#endif
