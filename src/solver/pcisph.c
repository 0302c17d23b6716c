/* Predictive-corrective incompressible SPH (Solenthaler and Pajarola 2009). */
#include "solver/solver.h"

static const Action step[] = {
    {INCLUDE(apply_other_forces)},

    {RUN(begin_density)},
    {RUN(body_pressure), .when = WHEN_FREE_BODIES},
    {REPEAT},
    {RUN(predict)},
    {RUN(correct_predicted)},
    {REWEIGH(body_pressure)},
    {UNTIL_SOLVED},
    {RUN(apply_density)},
    {RUN(solid_loads), .when = WHEN_WEIGHED},

    {INCLUDE(advance_incompressible)},
    {RUN(end_step)},
    {END},
};

const Solver solver_pcisph = {evaluate_incompressible, step, PASS_solid_loads,
                              .weighs_in_step = true};
