/* Steps the simulation in slices that follow the wall clock, and never waits for one. What cannot
 * keep up falls behind and does not catch up later, which shows as slow motion. */
#ifndef SPUME_APP_VIEWER_SESSION_PACE_H
#define SPUME_APP_VIEWER_SESSION_PACE_H

#include "app/viewer/session/session.h"

typedef struct Pace {
    double rate;       /* simulated seconds wanted per second */
    double lead;       /* the simulated time that is owed */
    double began_at;   /* of the last slice, by the wall clock */
    double began_from; /* and in simulated time */
    double land_on;    /* a time that running stops exactly at; 0 for none */
    int frames, steps; /* asked for while paused */
    bool single;       /* the slice under way is one of those */
} Pace;

static inline bool pace_wants_single(const Pace *pace) {
    return pace->frames + pace->steps > 0;
}

/* Begins a slice, if any is wanted, of at most `budget` wall seconds and `longest` simulated. */
void pace_begin(Pace *pace, Session *session, double budget, double longest);
void pace_poll(Pace *pace, Session *session);

#endif
