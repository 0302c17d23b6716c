/* Provokes what a sound flow seldom or never does. */
#ifndef SPUME_VERIFY_EXTREMES_H
#define SPUME_VERIFY_EXTREMES_H

#include "verify/rig.h"

/* Makes one particle at a time of a witnessed engine too fast, or no number, and measures. */
spume_status try_blow_ups(Engine *engine, spume_error *error);

/* Every decision, a dense clump, the order of a sort, kept lists and wide kernels. */
spume_status try_extremes(Rig *rig, spume_error *error);

#endif
