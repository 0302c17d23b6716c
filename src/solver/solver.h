/* A solver is a list of actions. It is data, so that the host can stop wherever it would have to
 * wait for the GPU, and continue later. */
#ifndef SPUME_SOLVER_SOLVER_H
#define SPUME_SOLVER_SOLVER_H

#include "backend/passes.h"

/* Conditions for an action, besides the options. */
#define WHEN_MOVING 0x10000u
#define WHEN_FREE_BODIES 0x20000u
#define WHEN_WEIGHED 0x40000u /* a probe reads a load */
#define WHEN_SOLIDS 0x80000u
#define WHEN_REFRESHING 0x100000u /* outside a step */

typedef enum ActionKind {
    ACTION_END,
    ACTION_PASS,
    ACTION_SORT,
    ACTION_INCLUDE,      /* another list */
    ACTION_REPEAT,       /* what follows, */
    ACTION_UNTIL_SOLVED, /* up to here */
    /* The rest are the host's. */
    ACTION_BEGIN_STEP,
    ACTION_PUSH_BODIES, /* free bodies take the pressure that the last solve has left in `load` */
    ACTION_MOVE_BODIES,
    ACTION_END_STEP
} ActionKind;

typedef struct Action {
    ActionKind kind;
    PassId pass;
    const struct Action *list;
    unsigned when, any, unless; /* all of these; if there are such, one of these; none of these */
    bool after_last;            /* in a loop, it follows the last iteration too */
} Action;

#define RUN(name) .kind = ACTION_PASS, .pass = PASS_##name
#define INCLUDE(actions) .kind = ACTION_INCLUDE, .list = (actions)
#define SORT .kind = ACTION_SORT
#define REPEAT .kind = ACTION_REPEAT
#define UNTIL_SOLVED .kind = ACTION_UNTIL_SOLVED
#define PUSH_BODIES .kind = ACTION_PUSH_BODIES, .when = WHEN_FREE_BODIES
#define MOVE_BODIES .kind = ACTION_MOVE_BODIES, .when = WHEN_MOVING
/* In a loop, so that the loads arrive with the news that it is solved. */
#define REWEIGH(name) RUN(name), .when = WHEN_FREE_BODIES, .after_last = true
#define END .kind = ACTION_END

typedef struct Solver {
    const Action *evaluate; /* computes every other field from the carried ones */
    const Action *step;
    PassId measure_loads; /* the pass that adds up LOAD_MEASURED */
    /* The step runs that itself, where a solved pressure acts. After the drift, the same pressure
     * would give an impact up to a tenth more or less than its momentum. */
    bool weighs_in_step;
} Solver;

/* The fast scheme has three. In the accurate one, PCISPH and DFSPH are the same solve. */
extern const Solver solver_wcsph, solver_pcisph, solver_dfsph;
extern const Solver solver_explicit, solver_projected;

/* Lists that solvers share. */
extern const Action implicit_viscosity[], leap[], evaluate_incompressible[], apply_other_forces[],
    advance_incompressible[];

#endif
