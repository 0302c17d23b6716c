/* ParaView's list of a run's VTK files with their times. */
#ifndef SPUME_OUTPUT_SERIES_H
#define SPUME_OUTPUT_SERIES_H

#include "output/earlier.h"
#include "output/json.h"

typedef struct Series {
    const char *folder;
    RunFile list, frames;
    cJSON *json, *files;
    bool changed; /* since it was written */
} Series;

/* Starts with the frames that are left of the earlier run. */
Series series_open(const Earlier *earlier, RunFile list, RunFile frames, double fps);
void series_add(Series *series, int64_t frame, double time);
spume_status series_write(Series *series, spume_error *error);
void series_close(Series *series);

#endif
