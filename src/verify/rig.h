/* Runs one short trial after another in a witnessed engine, each on liquid that is laid for it. */
#ifndef SPUME_VERIFY_RIG_H
#define SPUME_VERIFY_RIG_H

#include "verify/findings.h"
#include "verify/laying.h"

typedef struct Rig {
    Engine *engine;
    Findings *findings;
    Particles laid;

    /* What every trial starts from. */
    Progress progress;
    Control control;
    BodyState bodies[BODY_SLOTS];
} Rig;

/* Takes the engine as it is now. */
void rig_open(Rig *rig, Engine *engine, Findings *findings);
void rig_free(Rig *rig);

/* Starts a trial, with no liquid and with the emitters shut. Positions count from `origin`, so a
 * trial in the far corner of a huge tank is as exact as any. */
void rig_reset(Rig *rig, Vec origin);
/* Pours in what is laid, and takes some steps. A blow-up is no error, as it is compared too. */
spume_status rig_play(Rig *rig, int steps, spume_error *error);

#endif
