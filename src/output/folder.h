/* The output folder: the names of a run's files. */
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
