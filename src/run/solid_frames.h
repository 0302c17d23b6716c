/* Which solids a run's frames hold, how finely, and with what pressure on them. Solids that do not
 * move, and have too many triangles to repeat, are written once. */
#ifndef SPUME_RUN_SOLID_FRAMES_H
#define SPUME_RUN_SOLID_FRAMES_H

#include "geometry/mesh.h"
#include "output/frame.h"

typedef struct Likeness {
    Mesh mesh;     /* as the frames have it; empty if they do not */
    Pose pose;     /* as last captured */
    bool is_fixed; /* its own triangles are written once */
} Likeness;

/* Start it as {0}. It holds copies, so it can be written while the simulation changes. */
typedef struct SolidFrames {
    spume_settings settings;
    Likeness *likenesses;
    SolidFrame frame;
    Vec gravity; /* in the tank's frame, when the poses were taken */
} SolidFrames;

/* Writes the fixed ones, if there are any. */
spume_status solid_frames_begin(SolidFrames *solids, const spume_sim *sim, const char *folder,
                                spume_error *error);
/* `has_any` tells whether there is a frame to write. */
spume_status solid_frames_capture(SolidFrames *solids, const spume_sim *sim, bool *has_any,
                                  spume_error *error);
spume_status solid_frames_write(SolidFrames *solids, const ParticleFrame *particles,
                                const char *path, double time, spume_error *error);
void solid_frames_free(SolidFrames *solids);

#endif
