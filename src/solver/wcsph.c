/* Weakly compressible SPH (Monaghan 1994), with kick-drift-kick leapfrog. */
#include "solver/solver.h"

static const Action evaluate[] = {
    {SORT},
    {RUN(density), .unless = OPTION_CONTINUITY},
    {RUN(density_rate), .when = OPTION_CONTINUITY},
    {RUN(colour), .when = OPTION_TENSION},
    {RUN(state_equation), .when = OPTION_CONTINUITY},
    {RUN(forces)},
    {RUN(surface_normal), .when = OPTION_TENSION},
    {RUN(tension), .when = OPTION_TENSION},
    {RUN(body_pressure), .when = WHEN_FREE_BODIES},
    {RUN(body_friction), .when = WHEN_FREE_BODIES | OPTION_NO_SLIP},
    {END},
};

static const Action step[] = {
    {INCLUDE(leap)},
    {INCLUDE(evaluate)},
    {RUN(end_step)},
    {END},
};

const Solver solver_wcsph = {evaluate, step, PASS_solid_loads};
