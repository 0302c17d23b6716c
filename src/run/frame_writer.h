/* Writes a run's frames. Each is copied out of the simulation, then encoded and written on another
 * thread while the simulation steps on. */
#ifndef SPUME_RUN_FRAME_WRITER_H
#define SPUME_RUN_FRAME_WRITER_H

#include "output/earlier.h"
#include "output/table.h"

typedef struct FrameWriter FrameWriter;

/* What these point to must outlive the writer. */
typedef struct FrameSetup {
    const Earlier *earlier; /* in the output folder */
    spume_sim *sim;
    const spume_recording *recording; /* with a renderer and a view, if anything is drawn */
    Table *list;                      /* frames.csv, which is the writer's from now on */
    double last_listed;               /* the last frame in it, or -1 */
} FrameSetup;

/* The frames that the folder holds stay as they are, and are listed with the new ones. */
spume_status frame_writer_create(const FrameSetup *setup, FrameWriter **writer, spume_error *error);
/* A failure to write a frame is reported by the next call. */
spume_status frame_writer_add(FrameWriter *writer, int64_t frame, double time, spume_error *error);
/* Returns once every frame is on the disk, and listed. */
spume_status frame_writer_flush(FrameWriter *writer, spume_error *error);
void frame_writer_destroy(FrameWriter *writer);

#endif
