/* The handle of a finished run. */
#ifndef SPUME_RUN_RUN_H
#define SPUME_RUN_RUN_H

#include "run/still.h"

struct spume_run {
    char folder[LONGEST_FOLDER];
    FrameList list;
    spume_sim *sim;
    const ListedFrame *shown;   /* or NULL */
    BodyRow bodies[BODY_SLOTS]; /* of the frame that is being loaded */
};

#endif
