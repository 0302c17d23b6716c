/* The run that a folder already holds: which files it wrote, and what a new run may do to them. A
 * file is the run's by its name and its content, never by its name alone. */
#ifndef SPUME_OUTPUT_EARLIER_H
#define SPUME_OUTPUT_EARLIER_H

#include "output/folder.h"
#include "output/stamp.h"

#include <cJSON.h>

typedef struct EarlierFile {
    Entry name;
    Finding finding;
    bool is_own; /* the run wrote it, and it is still there */
} EarlierFile;

/* Start it as {0}. */
typedef struct Earlier {
    const char *folder;
    cJSON *summary;     /* NULL if it is missing or damaged */
    double fps;         /* by the summary, or else by the frames; NAN if neither says */
    int64_t lone_frame; /* above 0 if `fps` rests on a last frame, which may lie before its time */
    EarlierFile *files; /* all that are named as a run's; each kind's frames are in order */
    size_t count, capacity;
    bool out_of_memory;
} Earlier;

/* Replaces what `earlier` knew. The folder need not exist, and its name is not copied. */
spume_status earlier_survey(Earlier *earlier, const char *folder, spume_error *error);
void earlier_free(Earlier *earlier);

bool earlier_has_run(const Earlier *earlier);
/* A number of the summary; NAN if there is none. */
double earlier_number(const Earlier *earlier, const char *key);
/* For a spacing or a rate. One of 0, as a run with no probes has, differs from none. */
bool earlier_differs(double was, double now);
/* Whether frames at this rate would continue the folder's. */
bool earlier_has_rate(const Earlier *earlier, double fps);

/* Refuses a run that would write over a file that is not the earlier run's. A blank one holds
 * nothing to lose, and counts as that run's from now on. */
spume_status earlier_reserve(Earlier *earlier, const spume_settings *settings, int64_t first_frame,
                             spume_error *error);

/* The same for one frame of a finished run: a file that is there must have its stamp. */
spume_status earlier_check_frame(const char *path, RunFile file, double time, spume_error *error);

/* Removes every file that the run wrote, and no other. */
spume_status earlier_clear(Earlier *earlier, spume_error *error);
/* Removes its frames after `last`, its lists of frames, and what it left unfinished. Earlier frames
 * that are damaged go too, each with a warning. */
spume_status earlier_rewind(Earlier *earlier, int64_t last, const Listener *listener,
                            spume_error *error);

#endif
