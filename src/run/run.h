/* The handle of a finished run. */
#ifndef SPUME_RUN_RUN_H
#define SPUME_RUN_RUN_H

#include "run/still.h"

struct spume_run {
    char folder[LONGEST_FOLDER];
    FrameList list;
    spume_sim *sim;
    /* The frame that is being loaded. */
    ParticleFrame particles;
    BodyRow bodies[BODY_SLOTS];
};

#endif
