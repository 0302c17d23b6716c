/* Lists of actions that solvers share. */
#include "solver/solver.h"

const Action implicit_viscosity[] = {
    {RUN(begin_viscosity)},

    {REPEAT},
    {RUN(viscous_residual)},
    {RUN(viscous_update)}, /* of the velocity too */
    {UNTIL_SOLVED},
    {END},
};

static const Action kick_thicken_drift[] = {
    {RUN(kick)},
    {INCLUDE(implicit_viscosity)},
    {RUN(drift)},
    {END},
};

const Action leap[] = {
    {RUN(kick_drift), .unless = OPTION_IMPLICIT_VISCOSITY},
    {INCLUDE(kick_thicken_drift), .when = OPTION_IMPLICIT_VISCOSITY},
    {MOVE_BODIES},
    {RUN(adapt_radius), .when = OPTION_ADAPTIVE},
    {END},
};

const Action evaluate_incompressible[] = {
    {SORT},
    {RUN(density_diagonal)},
    {RUN(body_friction), .when = WHEN_FREE_BODIES | OPTION_NO_SLIP},
    {END},
};

const Action apply_other_forces[] = {
    {RUN(viscous_forces)},
    {RUN(kick)},
    {INCLUDE(implicit_viscosity), .when = OPTION_IMPLICIT_VISCOSITY},
    {END},
};

const Action advance_incompressible[] = {
    {PUSH_BODIES},
    {RUN(drift)},
    {MOVE_BODIES},
    {RUN(adapt_radius), .when = OPTION_ADAPTIVE},
    {INCLUDE(evaluate_incompressible)},
    {END},
};
