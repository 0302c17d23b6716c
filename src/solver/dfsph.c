/* Divergence-free SPH (Bender and Koschier 2015). */
#include "solver/solver.h"

static const Action step[] = {
    {INCLUDE(apply_other_forces)},

    /* Pressure that gives the rest density at the end of the step. */
    {RUN(begin_density)},
    {RUN(body_pressure), .when = WHEN_FREE_BODIES},
    {REPEAT},
    {RUN(predict)},
    {RUN(correct_density)},
    {REWEIGH(body_pressure)},
    {UNTIL_SOLVED},
    {RUN(apply_density)},

    {INCLUDE(advance_incompressible)},

    /* Pressure that stops it from rising there. The first guess is zero, so it needs no `predict`.
     */
    {RUN(begin_divergence)},
    {RUN(body_pressure), .when = WHEN_FREE_BODIES},
    {RUN(correct_divergence)},
    {RUN(body_pressure), .when = WHEN_FREE_BODIES},
    {REPEAT},
    {RUN(predict)},
    {RUN(correct_divergence)},
    {REWEIGH(body_pressure)},
    {UNTIL_SOLVED},
    {RUN(apply_divergence)},
    {PUSH_BODIES},

    {RUN(end_step)},
    {END},
};

const Solver solver_dfsph = {evaluate_incompressible, step, PASS_solid_loads};
