/* The solver's settings, derived from the scene so that nothing needs tuning. */
#ifndef SPUME_MODEL_SETTINGS_H
#define SPUME_MODEL_SETTINGS_H

#include "backend/backend.h"
#include "backend/calibration.h"
#include "model/speeds.h"
#include "schema/resolve.h"
#include "solver/solver.h"

typedef struct Settings {
    const Solver *solver;
    const char *method;
    unsigned options;
    bool tank_sticks; /* the default for solids too */
    double support;   /* in spacings */
    double tolerance, artificial_viscosity;
    double expected_speed, sound_speed;
    double volume, mass; /* of a particle */
    Calibration calibration;
    Params params;
} Settings;

/* What the settings depend on besides the scene. */
typedef struct Demands {
    double speed;    /* the least speed to expect, after changes to a running simulation */
    double coupling; /* the largest mass of a layer of liquid around a free body, over the body's */
    const Backend *backend; /* one that is in use, whose fields must stay; or NULL */
} Demands;

spume_status settings_derive(const spume_scene *description, const Scene *scene, Demands demands,
                             const Listener *listener, Settings *settings, spume_error *error);

static inline bool settings_have(const Settings *settings, unsigned option) {
    return (settings->options & option) != 0;
}

#endif
