/* The sliders that change the simulation. Each runs from position 0 to position 1. */
#ifndef SPUME_APP_VIEWER_SESSION_KNOBS_H
#define SPUME_APP_VIEWER_SESSION_KNOBS_H

#include "app/viewer/session/session.h"

typedef enum Knob { KNOB_VISCOSITY, KNOB_TENSION, KNOB_GRAVITY, KNOB_PARTICLES, KNOB_COUNT } Knob;

const char *knob_label(Knob knob);

/* The simulation's present value, which may lie outside the slider's range. */
double knob_value(const Session *session, Knob knob);
double knob_position(const Session *session, Knob knob);
double knob_value_at(const Session *session, Knob knob, double position);
Phrase knob_phrase(Knob knob, double value);

/* As session_set(). */
bool knob_turn(Session *session, Knob knob, double position);

#endif
