/* The accurate scheme, with pressure from an equation of state or from a solve. */
#include "solver/solver.h"

/* Without any of these, the drift has noted all that `locate` would. */
#define LOCATES (WHEN_REFRESHING | WHEN_SOLIDS | OPTION_NO_SLIP | OPTION_TENSION | OPTION_NOZZLES)

static const Action weigh_bodies[] = {
    {RUN(image_pressure)}, {RUN(image_friction)}, {RUN(body_head)}, {RUN(body_static)}, {END},
};

static const Action evaluate_explicit[] = {
    {SORT},
    {RUN(locate), .any = LOCATES},
    {RUN(stress)},
    {RUN(stress_forces)},
    {RUN(colour), .when = OPTION_TENSION},
    {RUN(surface_normal), .when = OPTION_TENSION},
    {RUN(tension), .when = OPTION_TENSION},
    {INCLUDE(weigh_bodies), .when = WHEN_FREE_BODIES},
    {END},
};

static const Action step_explicit[] = {
    {INCLUDE(leap)},
    {INCLUDE(evaluate_explicit)},
    {RUN(end_step)},
    {END},
};

const Solver solver_explicit = {evaluate_explicit, step_explicit, PASS_image_loads};

static const Action evaluate_projected[] = {
    {SORT},
    {RUN(locate), .any = LOCATES},
    {RUN(prepare_solve)},
    {INCLUDE(weigh_bodies), .when = WHEN_FREE_BODIES},
    {END},
};

static const Action step_projected[] = {
    {RUN(stress_forces)},
    {RUN(kick)},
    {RUN(recall_stress), .when = OPTION_IMPLICIT_VISCOSITY},
    {INCLUDE(implicit_viscosity), .when = OPTION_IMPLICIT_VISCOSITY},

    {RUN(begin_stress)},
    {RUN(image_pressure), .when = WHEN_FREE_BODIES},
    {REPEAT},
    {RUN(predict_stress)},
    {RUN(correct_stress)},
    {REWEIGH(image_pressure)},
    {UNTIL_SOLVED},
    {RUN(apply_stress)},
    {RUN(image_loads), .when = WHEN_WEIGHED},
    {PUSH_BODIES},

    {RUN(final_motion), .when = OPTION_CONTINUITY},
    {RUN(carry_density), .when = OPTION_CONTINUITY},
    {RUN(drift)},
    {MOVE_BODIES},
    {RUN(adapt_radius), .when = OPTION_ADAPTIVE},
    {INCLUDE(evaluate_projected)},
    {RUN(end_step)},
    {END},
};

const Solver solver_projected = {evaluate_projected, step_projected, PASS_image_loads,
                                 .weighs_in_step = true};
