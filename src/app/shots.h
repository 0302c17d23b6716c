/* The screenshot and the video that a command's flags ask for. */
#ifndef SPUME_APP_SHOTS_H
#define SPUME_APP_SHOTS_H

#include "app/setup.h"
#include "app/video.h"

/* Start it as {0}. */
typedef struct Shots {
    App *app;
    spume_sim *sim;
    const char *screenshot_path, *video_path; /* or NULL */
    Drawing drawing;
    spume_view view;
    Video *video;
} Shots;

/* It opens a renderer if there is a shot to take, or if the command `draws_frames`. */
spume_status shots_prepare(Shots *shots, App *app, spume_sim *sim, bool draws_frames,
                           spume_error *error);
/* Tries whatever could fail later, and starts ffmpeg. It changes no file. */
spume_status shots_open(Shots *shots, spume_error *error);
/* Adds a picture of the view's size to the video. `user` is the Shots. */
spume_status shots_add(void *user, const uint8_t *pixels, spume_error *error);
/* Completes the video, and draws the simulation's state as the screenshot. */
spume_status shots_finish(Shots *shots, spume_error *error);
/* After a failure, keeps the video so far unless it would replace one. */
void shots_salvage(Shots *shots);
void shots_close(Shots *shots);

/* Prints ", PATH" for each. */
void shots_print_paths(const Shots *shots);

#endif
