#include "sim/advance.h"

#include "base/system.h"
#include "flow/emitters.h"
#include "flow/tallies.h"
#include "sim/failures.h"
#include "sim/landing.h"

#include <stdlib.h>

static double slack_of(const Engine *engine) {
    return time_slack(&engine->model, &engine->state);
}

/* A time as the device counts it. One at or past the landing is never reached by counting. */
static float countdown(const Engine *engine, double time) {
    return time > engine->landing - slack_of(engine) ? -1 : (float)(engine->landing - time);
}

static bool is_due(Engine *engine, double time) {
    const Control *control = &engine->state.control;
    return control->remaining == 0 ? time <= engine->landing + slack_of(engine)
                                   : control_is_due(*control, countdown(engine, time));
}

/* An inlet would use the ids up in the end, so the particles are numbered anew, in their order. */
static spume_status renumber_if_due(State *state, spume_error *error) {
    size_t count = state->control.count;
    if (state->progress.next_id < (uint64_t)3 << 30)
        return SPUME_OK;
    uint32_t *ids = malloc((count + 1) * sizeof *ids);
    if (ids)
        state->backend->ops->read(state->backend, FIELD_id, 0, count, ids);
    uint64_t *order = ids ? ids_in_order(ids, count) : NULL;
    for (size_t rank = 0; order && rank < count; rank++)
        ids[(uint32_t)order[rank]] = (uint32_t)rank;
    if (order) {
        state->backend->ops->write(state->backend, FIELD_id, 0, count, ids);
        state->progress.next_id = count;
    }
    spume_status status = order ? device_check_reads(state->device, error) : OUT_OF_MEMORY(error);
    free(order);
    free(ids);
    return status;
}

/* Inlets need not look at the liquid, so they are given a landing's worth before it begins. */
static spume_status feed_inlets(Engine *engine, double landing, bool *has_fed, spume_error *error) {
    const Model *model = &engine->model;
    State *state = &engine->state;
    *has_fed = false;
    if (model->scene->inlet_count == 0 || state->is_settling || engine->fed_until == landing)
        return SPUME_OK;
    engine->fed_until = landing;
    TRY(renumber_if_due(state, error));
    TRY(emitters_feed_inlets(model, state, landing, &engine->insertion, error));
    *has_fed = engine->insertion.particles.count > 0;
    return *has_fed ? engine_add(engine, &engine->insertion.particles, error) : SPUME_OK;
}

/* What a slope or a drive will do cannot be foreseen. */
static spume_status follow_speed(Engine *engine, spume_error *error) {
    const Control *control = &engine->state.control;
    if (control->remaining > 0 || !scene_is_driven(engine->model.scene))
        return SPUME_OK;
    return engine_expect_speed(engine, control->max_speed, error);
}

static spume_status pour_if_due(Engine *engine, spume_error *error) {
    double due = emitters_next_time(&engine->model, &engine->state);
    if (!is_due(engine, due))
        return SPUME_OK;
    TRY(renumber_if_due(&engine->state, error));
    TRY(emitters_pour(&engine->model, &engine->state, fmax(due, engine->state.progress.time),
                      engine->landing, &engine->insertion, error));
    return engine_append(engine, &engine->insertion.particles, error);
}

static spume_status tally_line(Engine *engine, size_t line, double start, double end,
                               spume_error *error) {
    double values[MAX_COLUMNS];
    watch_read(&engine->host_work.watch, &engine->model, &engine->state, line, values);
    Interval step = {start, end, slack_of(engine)};
    return tallies_add(&engine->model, &engine->state, step, values, engine->samples, error);
}

/* Of the steps that were taken since `time`. What a blow-up leaves is no measurement. */
static spume_status tally_steps(Engine *engine, double time, spume_error *error) {
    const Watch *watch = &engine->host_work.watch;
    for (size_t line = 0; line < watch->count && line < (size_t)engine->state.control.steps;
         line++) {
        if (watch->controls[line].fault)
            break;
        double end = engine->landing - watch->controls[line].remaining;
        TRY(tally_line(engine, line, time, end, error));
        time = end;
    }
    return SPUME_OK;
}

spume_status engine_watch(Engine *engine, Samples *samples, spume_error *error) {
    const Scene *scene = engine->model.scene;
    State *state = &engine->state;
    Progress *progress = &state->progress;
    /* Probes that are new, or have a new rate, start from now. */
    double rate = scene->probe_count ? scene->output.probe_rate : 0;
    if (rate != progress->probe_rate && progress->time > 0)
        progress->sampled_until = progress->time * (1 + 1e-12);
    progress->probe_rate = rate;
    engine->samples = samples;
    if (scene->probe_count == 0)
        return SPUME_OK;
    Watch *watch = &engine->host_work.watch;
    TRY(watch_open(watch, &engine->model, state, error));
    state->scenery.boundary.weighs_tank = watch->weighs_tank;
    engine_plan(engine);
    if (progress->sampled_until > 0)
        return SPUME_OK;
    watch_queue(watch, &engine->model, state, false);
    TRY(state_collect(state, error));
    return tally_line(engine, 0, 0, 0, error);
}

/* How many steps the limits on steps and wall time leave. */
static double steps_allowed(const Engine *engine) {
    const Advance *advance = &engine->advance;
    double steps = advance->goal.steps ? (double)(advance->goal.steps - advance->steps) : INFINITY;
    if (advance->goal.budget > 0) {
        double left = advance->goal.budget - (system_seconds() - advance->started);
        double affordable = engine->step_cost > 0 ? floor(left / engine->step_cost) : 0;
        steps = fmin(steps, fmax(affordable, advance->steps == 0));
    }
    return steps;
}

/* The device stops by itself and skips what is queued beyond, so a few too many cost little. */
static int steps_to_queue(Engine *engine) {
    const Control *control = &engine->state.control;
    if (!engine->state.backend->ops->is_idle ||
        (engine->state.scenery.boundary.moving && !control->holds_step))
        return 1;
    float span = control->remaining - fmaxf(fmaxf(control->stop, control->pause), 0);
    double dt = control->holds_step && control->dt > 0
                    ? control->dt
                    : step_limit(*control, engine->model.settings.params) / 1.1;
    double needed = fmin(ceil(fmaxf(span, 0) / dt) + 1, 2 * STEPS_PER_LANDING);
    size_t lines = engine->host_work.watch.capacity;
    return (int)fmax(fmin(fmin(needed, steps_allowed(engine)), lines ? (double)lines : INFINITY),
                     1);
}

/* Each landing starts with a refresh, so that a run resumed from there gives the same bytes. */
static spume_status queue_steps(Engine *engine, spume_error *error) {
    Advance *advance = &engine->advance;
    Control *control = &engine->state.control;
    double landing = next_landing(&engine->model, &engine->state);
    if (advance->goal.exact && advance->goal.time < landing - slack_of(engine))
        landing = advance->goal.time;
    bool refresh;
    TRY(feed_inlets(engine, landing, &refresh, error));
    refresh |= fabs(landing - engine->landing) > slack_of(engine);
    if (refresh)
        engine_aim_at(engine, landing);
    /* Held steps go on to the landing, wherever the goals before it may fall. */
    if (engine->state.scenery.boundary.moving &&
        (refresh || (!control->holds_step &&
                     !bodies_moving(engine->state.bodies, engine->state.progress.time))))
        engine_plan(engine);

    /* A thousandth of a step keeps rounding from costing a whole one. */
    control->stop = countdown(engine, advance->goal.time + 1e-3 * longest_step(&engine->model));
    control->pause = countdown(engine, emitters_next_time(&engine->model, &engine->state));
    control->steps_left = steps_to_queue(engine);
    if (!refresh && !control_may_step(*control)) {
        advance->arrived = true;
        return SPUME_OK;
    }
    if (engine->state.scenery.boundary.moving && refresh)
        control->steps_left = 0; /* the bodies need the step's length before it is queued */
    host_work_begin(&engine->host_work, engine->landing);
    advance->count = control->count;
    advance->resumed = system_seconds();
    advance->busy_seconds = engine->state.backend->usage.busy_seconds;
    advance->left_alone = false;
    advance->in_flight = true;
    runner_start(&engine->runner, refresh, control->steps_left);
    return SPUME_OK;
}

static spume_status finish_steps(Engine *engine, spume_error *error) {
    Advance *advance = &engine->advance;
    int steps = engine->state.control.steps;
    advance->in_flight = false;
    advance->steps += (uint64_t)steps;
    double started = engine->state.progress.time;
    if (steps > 0)
        engine->state.progress.time = engine->landing - engine->state.control.remaining;
    state_record_control(&engine->state, advance->count);
    host_work_end(&engine->host_work);
    spume_status status = bodies_check(engine->state.bodies, error);
    if (status == SPUME_OK)
        status = tally_steps(engine, started, error);
    if (status == SPUME_OK && steps > 0 && engine->samples)
        status = failure_check_crush(&engine->model, &engine->state, error);
    bool goes_on = steps > 0 && !engine->state.control.fault;
    if (status == SPUME_OK && goes_on && engine->samples)
        status = follow_speed(engine, error);
    if (status == SPUME_OK && goes_on)
        status = pour_if_due(engine, error);
    double seconds = advance->left_alone
                         ? engine->state.backend->usage.busy_seconds - advance->busy_seconds
                         : system_seconds() - advance->resumed;
    engine->state.progress.step_seconds += seconds;
    if (steps > 0) /* quick to rise and slow to fall, since only some steps search for neighbours */
        engine->step_cost = fmax(seconds / steps, 0.8 * engine->step_cost + 0.2 * seconds / steps);
    return status;
}

void engine_begin(Engine *engine, const spume_goal *goal) {
    engine->advance = (Advance){.goal = *goal, .started = system_seconds()};
}

spume_status engine_continue(Engine *engine, bool may_wait, bool *done, spume_error *error) {
    Advance *advance = &engine->advance;
    for (;;) {
        if (advance->in_flight) {
            TRY(runner_continue(&engine->runner, may_wait, done, error));
            advance->left_alone |= !*done;
            if (!*done)
                return SPUME_OK;
            TRY(finish_steps(engine, error));
        }
        if (engine->state.control.fault)
            return failure_blow_up(&engine->model, &engine->state, error);
        *done = advance->arrived || steps_allowed(engine) < 1 ||
                engine->state.progress.time >= advance->goal.time - slack_of(engine);
        if (*done)
            return SPUME_OK;
        TRY(queue_steps(engine, error));
    }
}

spume_status engine_advance(Engine *engine, const spume_goal *goal, spume_error *error) {
    bool done;
    engine_begin(engine, goal);
    return engine_continue(engine, true, &done, error);
}
