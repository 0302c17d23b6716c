/* The host's part in a step: it moves the bodies, and queues a look through the probes.
 *
 * Where it may, it does so for a whole frame of steps before the device has taken any. The device
 * then holds its step at the length that the host foresees, and stops if it cannot. */
#ifndef SPUME_SIM_HOST_WORK_H
#define SPUME_SIM_HOST_WORK_H

#include "flow/watch.h"

/* The start of a step. */
typedef struct Clock {
    double time;
    Control control;
} Clock;

typedef struct HostWork {
    const Model *model;
    State *state;
    Watch watch; /* unopened where probes are not sampled */

    double landing;
    Clock first, next;
    double bodies_time;
    int steps; /* queued so far */
    BodyState first_bodies[BODY_SLOTS];
} HostWork;

/* Before steps are queued that count down to `landing`. */
void host_work_begin(HostWork *work, double landing);
/* The runner's callback. */
void host_work_act(void *owner, ActionKind kind);
/* Once the control block is back: takes the bodies back to where the device stopped. */
void host_work_end(HostWork *work);

#endif
