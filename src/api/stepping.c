/* The calls that step, waiting or not. */
#include "api/sim.h"
#include "base/sized.h"

void spume_default_goal(spume_goal *goal, size_t size) {
    spume_goal defaults = {.size = size, .time = INFINITY};
    sized_give(goal, size, &defaults, sizeof defaults);
}

static spume_status read_goal(const spume_goal *given, spume_goal *goal, spume_error *error) {
    spume_default_goal(goal, sizeof *goal);
    sized_take(goal, sizeof *goal, given);
    if (isnan(goal->time) || !(goal->budget >= 0))
        return FAIL(error, SPUME_ERROR_INPUT, "a goal needs a time, and a budget of 0 or more");
    if (goal->time == INFINITY && goal->steps == 0 && !(goal->budget > 0 && isfinite(goal->budget)))
        return FAIL(error, SPUME_ERROR_INPUT, "a goal needs a time, a number of steps or a budget");
    return SPUME_OK;
}

spume_status spume_advance(spume_sim *sim, const spume_goal *goal, spume_error *error) {
    spume_goal ours;
    TRY(read_goal(goal, &ours, error));
    TRY(sim_enter(sim, error));
    return sim_leave(sim, true, engine_advance(sim->engine, &ours, error));
}

spume_status spume_advance_to(spume_sim *sim, double time, spume_error *error) {
    return spume_advance(
        sim, &(spume_goal){.size = sizeof(spume_goal), .time = time, .exact = true}, error);
}

spume_status spume_advance_within(spume_sim *sim, double seconds, double budget, double *advanced,
                                  spume_error *error) {
    double start = sim->shown.state.time;
    spume_goal goal = {
        .size = sizeof goal, .time = start + seconds, .exact = true, .budget = budget};
    spume_status status = spume_advance(sim, &goal, error);
    if (advanced)
        *advanced = sim->shown.state.time - start;
    return status;
}

static void work(void *argument) {
    spume_sim *sim = argument;
    bool done;
    sim->worker_error.status = engine_continue(sim->engine, true, &done, &sim->worker_error);
    atomic_store(&sim->worker_done, true);
}

static spume_status launch(spume_sim *sim, const spume_goal *goal, spume_error *error) {
    TRY(mirror_hold(sim, error));
    engine_begin(sim->engine, goal);
    sim->worker_done = false;
    if (sim->device.gl) {
        bool done;
        TRY(engine_continue(sim->engine, false, &done, error));
    } else {
        sim->worker = thread_start(work, sim);
        if (!sim->worker)
            return FAIL(error, SPUME_ERROR_MEMORY, "cannot start a thread to step on");
    }
    sim->busy = true;
    return SPUME_OK;
}

spume_status spume_begin(spume_sim *sim, const spume_goal *goal, spume_error *error) {
    spume_goal ours;
    TRY(read_goal(goal, &ours, error));
    TRY(sim_enter(sim, error));
    spume_status status = launch(sim, &ours, error);
    return sim_leave(sim, !sim->busy, status);
}

static spume_status join(spume_sim *sim, spume_error *error) {
    thread_join(sim->worker);
    sim->worker = NULL;
    if (error && sim->worker_error.status != SPUME_OK)
        *error = sim->worker_error;
    return sim->worker_error.status;
}

static spume_status follow(spume_sim *sim, bool may_wait, bool *done, spume_error *error) {
    *done = !sim->busy;
    if (*done || (sim->worker && !may_wait && !atomic_load(&sim->worker_done)))
        return SPUME_OK;
    TRY(device_enter(&sim->device, error));
    *done = true;
    spume_status status =
        sim->worker ? join(sim, error) : engine_continue(sim->engine, may_wait, done, error);
    *done |= status != SPUME_OK;
    sim->busy = !*done;
    return sim_leave(sim, *done, status);
}

spume_status spume_poll(spume_sim *sim, bool *done, spume_error *error) {
    return follow(sim, false, done, error);
}

spume_status spume_wait(spume_sim *sim, spume_error *error) {
    bool done;
    return follow(sim, true, &done, error);
}
