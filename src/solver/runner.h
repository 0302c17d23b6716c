/* Carries out a solver's actions on a backend. */
#ifndef SPUME_SOLVER_RUNNER_H
#define SPUME_SOLVER_RUNNER_H

#include "backend/backend.h"
#include "solver/solver.h"

enum { MAX_ACTIONS = 64 };

typedef struct Runner {
    Backend *backend;
    Report report;   /* as last read */
    int fixed_batch; /* iterations per read-back; 0 follows the last solve */
    /* Called for ACTION_PUSH_BODIES, with `report` up to date, and for ACTION_MOVE_BODIES. */
    void (*on_bodies)(void *owner, ActionKind kind);
    void *owner;

    Action actions[MAX_ACTIONS]; /* a refresh, then from `step_start` one step */
    int last_iterations[MAX_ACTIONS];
    int step_start, count;

    int next, loop_start;
    int steps_to_queue, batch_left, iterations_before;
    bool in_loop;
} Runner;

/* Chooses the actions that apply under the backend's options and these WHEN_ conditions. */
void runner_plan(Runner *runner, const Solver *solver, unsigned conditions);

/* Sends report.control, and gets ready to queue up to `steps` steps. A refresh comes first if asked
 * for: it evaluates the state as it is, and chooses the next step's length. */
void runner_start(Runner *runner, bool refresh, int steps);

/* Queues work until it is all done and `report` is read, or until it would have to wait and must
 * not. */
spume_status runner_continue(Runner *runner, bool may_wait, bool *done, spume_error *error);

#endif
