/* Goes through the frames of a finished run, for the commands that take a FOLDER. */
#ifndef SPUME_APP_PLAYBACK_H
#define SPUME_APP_PLAYBACK_H

#include "app/command.h"

/* Start it as {0}. */
typedef struct Playback {
    App *app;
    spume_run *run;
    size_t first, end;  /* the indices that --frames leaves */
    size_t shown, lost; /* frames so far: those that loaded, and those that did not */
    double started_at;
} Playback;

/* Opens the operand, and applies each --set. */
spume_status playback_open(Playback *playback, App *app, spume_error *error);
/* Shows a frame, and the progress. One that is missing or damaged is named in a warning, and clears
 * `is_shown`. */
spume_status playback_show(Playback *playback, size_t index, spume_frame *frame, bool *is_shown,
                           spume_error *error);
/* Fails if no frame could be shown, and otherwise sets the exit status. */
spume_status playback_conclude(Playback *playback, spume_error *error);
void playback_close(Playback *playback);

#endif
