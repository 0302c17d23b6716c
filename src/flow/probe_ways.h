/* What the kinds of probe share. */
#ifndef SPUME_FLOW_PROBE_WAYS_H
#define SPUME_FLOW_PROBE_WAYS_H

#include "flow/probes.h"

/* In the tank's own frame, no nearer than `margin` to its walls. */
static inline Vec probe_inside_tank(const Scene *scene, Vec point, double margin) {
    Vec local = pose_undo(scene->tank.shape.pose, point);
    for (int axis = 0; axis < 3; axis++) {
        double most = fmax(scene->tank.shape.half.at[axis] - margin, 0);
        local.at[axis] = fmin(fmax(local.at[axis], -most), most);
    }
    return local;
}

#endif
