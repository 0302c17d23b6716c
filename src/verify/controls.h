/* Control blocks, member by member. */
#ifndef SPUME_VERIFY_CONTROLS_H
#define SPUME_VERIFY_CONTROLS_H

#include "backend/backend.h"
#include "verify/findings.h"

/* What a pass made of one control block on each side. */
typedef struct Outcome {
    const Params *params;
    Control before, tested, reference;
} Outcome;

bool controls_agree(const Outcome *outcome, double tolerance);
/* Records each member that either side has changed. Integers have no tolerance. */
void controls_compare(Findings *findings, const char *pass, const Outcome *outcome,
                      double tolerance);

/* Gives some members of both another value, so that many trials take every branch of a decision.
 * `lately` is what the pass made of the trial before. */
void controls_vary(Control *control, Params *params, const Control *lately, uint32_t trial);

#endif
