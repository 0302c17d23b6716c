/* Where and when an emitter's particles appear. */
#ifndef SPUME_FLOW_NOZZLE_H
#define SPUME_FLOW_NOZZLE_H

#include "state/state.h"

/* An emitter's layer of sites. A tap's number is rounded up, so that layers are at least a spacing
 * apart, and the time between layers makes the rate exact. */
typedef struct Nozzle {
    const Emitter *emitter;
    size_t index, sites;
    double area, layer_volume;
    BodyState body; /* where it is, and how it moves */
    Vec direction, across[2];
} Nozzle;

Nozzle nozzle_of(const Model *model, const State *state, size_t index);

/* When the middle of its next layer passes it, or the front if it is extruded; or INFINITY. */
double nozzle_layer_time(const Model *model, const State *state, size_t index);
/* The jet's mean speed while it pours from one volume to another, without the nozzle's own. */
double nozzle_speed(const Nozzle *nozzle, double from, double to);
/* From its centre. A tap's sites are turned by `turn`. */
Vec nozzle_site(const Model *model, const Nozzle *nozzle, size_t site, double turn);

#endif
