/* The output folder: the names of a run's files, and what a new run may do to an old one's. */
#ifndef SPUME_OUTPUT_FOLDER_H
#define SPUME_OUTPUT_FOLDER_H

#include "base/error.h"

typedef enum RunFile {
    RUN_CHECKPOINT,
    RUN_SUMMARY,
    RUN_PROBES,
    RUN_PARTICLE_SERIES,
    RUN_SOLID_SERIES,
    /* One of each of these per frame. */
    RUN_PARTICLES,
    RUN_SOLIDS,
    RUN_IMAGE,
    RUN_FILE_KINDS
} RunFile;

enum { LONGEST_FOLDER = 4000 };

typedef struct Path {
    char text[LONGEST_FOLDER + 96];
} Path;

/* `frame` counts only for the files that there is one of per frame. */
Path folder_path(const char *folder, RunFile file, int64_t frame);
bool folder_has(const char *folder, RunFile file, int64_t frame);
bool folder_has_run(const char *folder);

/* Calls `visit` for each frame that has this file, in order. */
void folder_list_frames(const char *folder, RunFile file, void (*visit)(void *user, int64_t frame),
                        void *user);

/* Removes every file that a run writes, and no other. */
spume_status folder_clear(const char *folder, spume_error *error);
/* Removes the frames after `last`, the lists of frames, and files that were left unfinished. */
spume_status folder_rewind(const char *folder, int64_t last, spume_error *error);

#endif
