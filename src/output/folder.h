/* The output folder: the names of a run's files. */
#ifndef SPUME_OUTPUT_FOLDER_H
#define SPUME_OUTPUT_FOLDER_H

#include "base/error.h"

typedef enum RunFile {
    RUN_CHECKPOINT,
    RUN_SUMMARY,
    RUN_SCENE,
    RUN_FRAME_LIST,
    RUN_PROBES,
    RUN_PARTICLE_SERIES,
    RUN_SOLID_SERIES,
    RUN_FIXED_SOLIDS,
    /* One of each of these per frame. */
    RUN_PARTICLES,
    RUN_SOLIDS,
    RUN_SURFACE,
    RUN_IMAGE,
    RUN_FILE_KINDS
} RunFile;

#define RUN_SCENE_LEAD "# The scene of the run in this folder, as Spume read it.\n"

enum { LONGEST_FOLDER = 4000 };

typedef struct Path {
    char text[LONGEST_FOLDER + 128];
} Path;

spume_status folder_check_name(const char *folder, spume_error *error);
/* Of one that has passed that check; without the slash that a shell's completion adds. */
void folder_copy_name(char copy[LONGEST_FOLDER], const char *folder);

/* `frame` counts only for the files that there is one of per frame. */
Path folder_path(const char *folder, RunFile file, int64_t frame);
bool folder_has(const char *folder, RunFile file, int64_t frame);
bool folder_is_per_frame(RunFile file);
bool folder_is_written(RunFile file, const spume_settings *settings);

/* A name, taken apart. */
typedef struct Entry {
    RunFile file;
    int64_t frame;
    bool partial; /* that of a file while it is being written */
} Entry;

/* False unless a run would spell the name just so. */
bool folder_recognise(const char *name, Entry *entry);
Path folder_entry_path(const char *folder, Entry entry);

#endif
