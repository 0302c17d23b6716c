/* The sliders that change the simulation. Each runs from position 0 to position 1. */
#ifndef SPUME_APP_VIEWER_SESSION_KNOBS_H
#define SPUME_APP_VIEWER_SESSION_KNOBS_H

#include "app/viewer/session/session.h"

typedef enum Knob {
    KNOB_DENSITY,
    KNOB_VISCOSITY,
    KNOB_TENSION,
    KNOB_GRAVITY,
    KNOB_PARTICLES,
    KNOB_BODY_DENSITY, /* of the chosen body */
    KNOB_SHAKE,
    KNOB_FREQUENCY,
    KNOB_COUNT
} Knob;

const char *knob_label(Knob knob);
/* Whether it acts only when it is let go, since each change disturbs the flow. */
bool knob_waits(Knob knob);

/* The simulation's present value, which may lie outside the slider's range. */
double knob_value(const Session *session, Knob knob);
double knob_position(const Session *session, Knob knob);
double knob_value_at(const Session *session, Knob knob, double position);
Phrase knob_phrase(Knob knob, double value);

/* As session_set(). */
bool knob_turn(Session *session, Knob knob, double position);

/* Of the slowest wave along the shaking in a tank with no solids, Hz. */
double knob_sloshing_frequency(const Session *session);

#endif
