#include "solver/runner.h"

#include <assert.h>

// NOLINTNEXTLINE(misc-no-recursion): the lists are constants, nested three deep
static void append(Runner *runner, const Action *list, unsigned conditions) {
    for (const Action *action = list; action->kind != ACTION_END; action++) {
        if ((action->when & ~conditions) || (action->unless & conditions) ||
            (action->any && !(action->any & conditions)))
            continue;
        if (action->kind == ACTION_INCLUDE) {
            append(runner, action->list, conditions);
        } else {
            assert(runner->count < MAX_ACTIONS);
            runner->actions[runner->count++] = *action;
        }
    }
}

void runner_plan(Runner *runner, const Solver *solver, unsigned conditions) {
    const Action refresh[] = {{INCLUDE(solver->evaluate)}, {RUN(measure)}, {END}};
    const Action step[] = {{ACTION_BEGIN_STEP}, {INCLUDE(solver->step)}, {ACTION_END_STEP}, {END}};
    conditions |= runner->backend->options;
    runner->count = 0;
    append(runner, refresh, conditions | WHEN_REFRESHING);
    runner->step_start = runner->count;
    append(runner, step, conditions);
}

bool runner_has_loop(const Runner *runner) {
    for (int k = 0; k < runner->count; k++)
        if (runner->actions[k].kind == ACTION_REPEAT)
            return true;
    return false;
}

void runner_start(Runner *runner, bool refresh, int steps) {
    Control *control = runner->control;
    control->steps = control->capped_solves = 0;
    control->pressure_iterations = control->divergence_iterations = 0;
    control->viscosity_iterations = 0;
    control->steps_left = steps;
    if (refresh)
        control->dt = 0;
    control->stepping = !refresh && control_may_step(*control);
    runner->backend->ops->set_control(runner->backend, control);
    runner->next = refresh ? 0 : runner->step_start;
    runner->steps_to_queue = steps;
    runner->in_loop = false;
}

static int iterations_so_far(const Runner *runner) {
    const Control *control = runner->control;
    return control->pressure_iterations + control->divergence_iterations +
           control->viscosity_iterations;
}

/* Iterations past convergence are skipped on the device, so the size cannot change a result. */
static int batch_size(const Runner *runner, int expected) {
    if (runner->fixed_batch)
        return runner->fixed_batch;
    return runner->backend->ops->is_idle ? expected + 1 : 1;
}

static bool is_finished(const Runner *runner) {
    return runner->next >= runner->step_start && runner->steps_to_queue == 0;
}

static bool needs_report(const Runner *runner) {
    ActionKind kind = runner->actions[runner->next].kind;
    return is_finished(runner) || (kind == ACTION_UNTIL_SOLVED && runner->batch_left == 1);
}

static void end_iteration(Runner *runner) {
    int *last = &runner->last_iterations[runner->loop_start];
    if (--runner->batch_left == 0 && runner->control->solving)
        runner->batch_left = batch_size(runner, 1 + *last / 4);
    if (runner->batch_left > 0) {
        runner->next = runner->loop_start;
        return;
    }
    runner->in_loop = false;
    if (runner->control->stepping)
        *last = iterations_so_far(runner) - runner->iterations_before;
    else /* the device has stopped, and would skip the rest */
        runner->steps_to_queue = 0;
}

static void perform_next(Runner *runner) {
    Backend *backend = runner->backend;
    bool refreshing = runner->next < runner->step_start;
    const Action *action = &runner->actions[runner->next++];
    Gate gate = runner->in_loop && !action->after_last ? GATE_SOLVING : GATE_STEPPING;
    if (action->kind == ACTION_PASS) {
        backend->ops->run(backend, action->pass, refreshing ? GATE_OPEN : gate, 0);
    } else if (action->kind == ACTION_SORT) {
        backend->ops->sort(backend, refreshing ? GATE_OPEN : gate, refreshing);
    } else if (action->kind == ACTION_REPEAT) {
        runner->in_loop = true;
        runner->loop_start = runner->next;
        runner->batch_left = batch_size(runner, runner->last_iterations[runner->next]);
        runner->iterations_before = iterations_so_far(runner);
    } else if (action->kind == ACTION_UNTIL_SOLVED) {
        end_iteration(runner);
    } else {
        runner->on_host(runner->owner, action->kind);
    }
    if (runner->next == runner->count) {
        runner->next = runner->step_start;
        runner->steps_to_queue--;
    }
}

spume_status runner_continue(Runner *runner, bool may_wait, bool *done, spume_error *error) {
    Backend *backend = runner->backend;
    *done = false;
    while (!*done) {
        if (needs_report(runner)) {
            if (runner->load_count > 0 && !runner->awaits_loads)
                backend->ops->read_later(backend, FIELD_load, 0, runner->load_count, runner->loads);
            runner->awaits_loads = true;
            if (!may_wait && backend->ops->is_idle && !backend->ops->is_idle(backend))
                return SPUME_OK;
            runner->awaits_loads = false;
            TRY(backend->ops->collect(backend, runner->control, error));
        }
        if (is_finished(runner))
            *done = true;
        else
            perform_next(runner);
    }
    return SPUME_OK;
}
