/* Carries out a solver's actions on a backend. */
#ifndef SPUME_SOLVER_RUNNER_H
#define SPUME_SOLVER_RUNNER_H

#include "backend/backend.h"
#include "solver/solver.h"

enum { MAX_ACTIONS = 64 };

typedef struct Runner {
    Backend *backend;
    Control *control; /* as last read */
    Float4 *loads;    /* where the first `load_count` of that field are read with it */
    size_t load_count;
    int fixed_batch; /* iterations per read-back; 0 follows the last solve */
    void (*on_host)(void *owner, ActionKind kind);
    void *owner;

    Action actions[MAX_ACTIONS]; /* a refresh, then from `step_start` one step */
    int last_iterations[MAX_ACTIONS];
    int step_start, count;

    int next, loop_start;
    int steps_to_queue, batch_left, iterations_before;
    bool in_loop, awaits_loads;
} Runner;

/* Chooses the actions that apply under the backend's options and these WHEN_ conditions. */
void runner_plan(Runner *runner, const Solver *solver, unsigned conditions);

/* Whether a step has a solve, and so reads the device back. */
bool runner_has_loop(const Runner *runner);

/* Sends the control block, and gets ready to queue up to `steps` steps. A refresh comes first if
 * asked for: it evaluates the state as it is, and chooses the next step's length. */
void runner_start(Runner *runner, bool refresh, int steps);

/* Queues work until it is all done and the control block is read, or until it would have to wait
 * and must not. */
spume_status runner_continue(Runner *runner, bool may_wait, bool *done, spume_error *error);

#endif
