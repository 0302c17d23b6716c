/* Looks through the probes after every step, without waiting for the device: what they see is
 * queued into a log, which arrives with the next control block. */
#ifndef SPUME_FLOW_WATCH_H
#define SPUME_FLOW_WATCH_H

#include "flow/probes.h"

typedef struct Watch {
    Points points; /* of all probes, where they are now */
    size_t first_points[MAX_PROBES + 1];
    bool weighs, weighs_tank;

    /* The log, with a line for each queued step. */
    size_t count, capacity;
    Control *controls;
    Sight *sights;   /* one for each probe */
    Float4 *sampled; /* what their points refer to */
} Watch;

/* For a model with probes, and a state with a backend. It sizes the log. */
spume_status watch_open(Watch *watch, const Model *model, const State *state, spume_error *error);
void watch_close(Watch *watch);

/* Call it when walls have moved. */
void watch_aim(Watch *watch, const Model *model, const State *state);
/* Adds a line, for the state that the work queued so far will leave. That work may have added
 * up the loads already. */
void watch_queue(Watch *watch, const Model *model, const State *state, bool is_weighed);
/* The value of each column but the time, from a line that has arrived. */
void watch_read(const Watch *watch, const Model *model, const State *state, size_t line,
                double *values);

#endif
