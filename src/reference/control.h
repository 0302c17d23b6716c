/* The decisions that follow a pass. */
#ifndef SPUME_REFERENCE_CONTROL_H
#define SPUME_REFERENCE_CONTROL_H

#include "backend/backend.h"

typedef struct Decision {
    Control control; /* before it, and then after */
    const Params *params;
    double totals[4]; /* two maxima and two sums over the particles */
    double lean;      /* every threshold moves by this share of itself; 0 but to judge a tie */
} Decision;

void decide(Decision *decision, int finish);

#endif
