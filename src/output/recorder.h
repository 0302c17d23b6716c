/* Writes a run's frames. Each is copied out of the simulation, then encoded and written on another
 * thread while the simulation steps on. */
#ifndef SPUME_OUTPUT_RECORDER_H
#define SPUME_OUTPUT_RECORDER_H

#include "output/earlier.h"
#include "output/video.h"

typedef struct Recorder Recorder;

/* What these point to must outlive the recorder. */
typedef struct RecorderSetup {
    const Earlier *earlier; /* in the output folder */
    spume_sim *sim;
    spume_renderer *renderer; /* needed for images and video */
    spume_view view;
    Video *video; /* or NULL */
} RecorderSetup;

/* The frames that the folder holds stay as they are, and are listed with the new ones. */
spume_status recorder_create(const RecorderSetup *setup, Recorder **recorder, spume_error *error);
/* A failure to write a frame is reported by the next call. */
spume_status recorder_add(Recorder *recorder, int64_t frame, double time, spume_error *error);
/* Returns once every frame is on the disk, and listed. */
spume_status recorder_flush(Recorder *recorder, spume_error *error);
void recorder_destroy(Recorder *recorder);

#endif
