/* Everything that `spume run` writes: the output folder, the video and the screenshot. */
#ifndef SPUME_APP_RUN_FILES_H
#define SPUME_APP_RUN_FILES_H

#include "app/setup.h"
#include "output/probes.h"
#include "output/recorder.h"

/* Start it as {0}. */
typedef struct RunFiles {
    App *app;
    spume_sim *sim;
    char folder[LONGEST_FOLDER];
    bool made_folder;
    Earlier earlier;
    cJSON *command; /* what the summary says of the command */
    Drawing drawing;
    spume_view view;
    Video *video;
    ProbeTable probes;
    Recorder *recorder;
} RunFiles;

/* Names the folder and refuses what it can before there is a simulation. With --resume, it
 * completes the app's arguments from the folder. */
spume_status run_files_check(RunFiles *files, App *app, spume_error *error);
/* Restores the checkpoint with --resume, and tries whatever else could fail. It changes no file. */
spume_status run_files_open(RunFiles *files, spume_sim *sim, spume_error *error);
/* Removes an earlier run's files, or with --resume the frames after `last_frame`, unless a file of
 * the user's or the video stands in the run's way. */
spume_status run_files_begin(RunFiles *files, int64_t last_frame, spume_error *error);

/* Writes a checkpoint, after everything that comes before it. */
spume_status run_files_checkpoint(RunFiles *files, spume_error *error);
/* Completes the lists of frames, the video, the screenshot and the summary. */
spume_status run_files_finish(RunFiles *files, const char *status, spume_error *error);
/* The same after a failure, as far as each can be done without replacing a video or a picture. */
void run_files_salvage(RunFiles *files);
void run_files_close(RunFiles *files);

#endif
