#include "sim/host_work.h"

#include "coupling/coupling.h"
#include "state/describe.h"

/* With the device's own arithmetic, so that the result does not depend on how many steps are queued
 * at a time. */
static void tick(const HostWork *work, Clock *clock) {
    clock->control.remaining -= clock->control.dt;
    clock->control.dt = held_step(clock->control, work->model->settings.params);
    clock->time = work->landing - clock->control.remaining;
}

void host_work_begin(HostWork *work, double landing) {
    const State *state = work->state;
    work->landing = landing;
    work->first = work->next = (Clock){state->progress.time, state->control};
    work->steps = 0;
    work->watch.count = 0;
    for (size_t body = 0; state->control.holds_step && body < model_body_count(work->model); body++)
        work->first_bodies[body] = *bodies_state(state->bodies, body);
}

static void end_step(HostWork *work) {
    if (work->watch.capacity > 0) {
        if (work->state->scenery.boundary.moving)
            watch_aim(&work->watch, work->model, work->state);
        watch_queue(&work->watch, work->model, work->state,
                    work->model->settings.solver->weighs_in_step);
    }
    tick(work, &work->next);
    work->steps++;
}

void host_work_act(void *owner, ActionKind kind) {
    HostWork *work = owner;
    double dt = work->next.control.dt;
    if (kind == ACTION_END_STEP) {
        end_step(work);
    } else if (kind == ACTION_PUSH_BODIES) {
        coupling_push(work->model, work->state, work->bodies_time, dt);
    } else if (kind == ACTION_MOVE_BODIES) {
        coupling_move(work->model, work->state, work->bodies_time, dt);
        work->bodies_time += dt;
    } else if (work->state->scenery.boundary.moving) {
        work->bodies_time = work->next.time;
        coupling_plan(work->model, work->state, work->bodies_time, dt);
    }
}

void host_work_end(HostWork *work) {
    State *state = work->state;
    if (!work->first.control.holds_step || state->control.steps == work->steps)
        return;
    for (size_t body = 0; body < model_body_count(work->model); body++)
        *bodies_state(state->bodies, body) = work->first_bodies[body];
    Clock clock = work->first;
    for (int step = 0; step < state->control.steps; step++, tick(work, &clock)) {
        bodies_plan(state->bodies, clock.time, clock.control.dt);
        bodies_move(state->bodies, clock.time, clock.control.dt);
    }
    describe_scenery(work->model, state, clock.time);
}
