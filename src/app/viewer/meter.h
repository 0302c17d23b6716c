/* How fast things go, averaged over the last second or so. */
#ifndef SPUME_APP_VIEWER_METER_H
#define SPUME_APP_VIEWER_METER_H

#include "app/viewer/backdrop.h"

enum { MOST_PASSES = 48 };

/* Seconds per step, or per picture. */
typedef struct Passes {
    struct {
        char name[32];
        double seconds;
    } rows[MOST_PASSES];
    size_t count;
} Passes;

typedef struct Meter {
    double frame_rate, speed; /* per second: frames, and simulated seconds */
    Passes stepping, drawing;
    bool wants_passes, timing_passes;

    /* The interval that is being measured. */
    double began_at;
    spume_state began_with;
    uint64_t pictures_before;
    int frames;
} Meter;

/* For a new simulation. */
void meter_restart(Meter *meter, const Session *session);
/* The session must not be busy. */
spume_status meter_update(Meter *meter, const Session *session, const Backdrop *backdrop,
                          spume_error *error);

#endif
