/* The loop that takes a world to a goal: queue steps, read the report, sample and pour. */
#include "base/system.h"
#include "sim/emitters.h"
#include "sim/world.h"

/* The device counts time down in a float, which stays accurate over about this many steps. */
enum { STEPS_PER_LANDING = 1024 };

static double longest_step(const World *world) {
    return fmin(world->settings.params.max_step, 1 / world->scene->output.fps);
}

/* Two times that differ only by rounding. */
static double time_slack(const World *world) {
    return 1e-6 * longest_step(world) + 1e-14 * world->progress.time;
}

/* The next frame time, or an equal part of the way there. */
static double next_landing(const World *world) {
    double fps = world->scene->output.fps;
    double parts = ceil(1 / (fps * world->settings.params.max_step * STEPS_PER_LANDING));
    return (floor((world->progress.time + time_slack(world)) * fps * parts) + 1) / parts / fps;
}

static void aim_at(World *world, double landing) {
    world->landing = landing;
    world_control(world)->remaining = (float)(landing - world->progress.time);
}

static void plan_actions(World *world) {
    world->boundary.moving =
        !world->is_settler && bodies_moving(world->bodies, world->progress.time);
    unsigned when_free = bodies_free(world->bodies) ? WHEN_FREE_BODIES : 0;
    runner_plan(&world->runner, world->settings.solver,
                world->boundary.moving ? WHEN_MOVING | when_free : 0);
    world_send_boundary(world);
}

static void record_report(World *world, size_t count_before) {
    const Control *control = world_control(world);
    Progress *progress = &world->progress;
    if (control->steps > 0)
        progress->time = world->landing - control->remaining;
    progress->steps += (uint64_t)control->steps;
    progress->particle_steps += (uint64_t)control->steps * control->count;
    progress->drained += count_before - control->count;
    progress->pressure_iterations += (uint64_t)control->pressure_iterations;
    progress->divergence_iterations += (uint64_t)control->divergence_iterations;
    progress->viscosity_iterations += (uint64_t)control->viscosity_iterations;
    progress->capped_solves += (uint64_t)control->capped_solves;
    progress->last_dt = control->last_dt;
    progress->last_solve_dt = control->last_solve_dt;
    progress->peak_compression = control->peak_compression;
    progress->caution = control->caution;
    progress->cell = control->cell;
    progress->stiffness = control->stiffness;
    progress->effort = (uint64_t)control->effort;
}

spume_status world_refresh(World *world, spume_error *error) {
    size_t count = world_control(world)->count;
    if (world->landing <= world->progress.time)
        aim_at(world, next_landing(world));
    world->backend->ops->set_params(world->backend, &world->settings.params);
    plan_actions(world);
    runner_start(&world->runner, true, 0);
    bool done;
    TRY(runner_continue(&world->runner, true, &done, error));
    record_report(world, count);
    return SPUME_OK;
}

static spume_status report_blow_up(World *world, spume_error *error) {
    Particles particles = {0};
    TRY(world_download(world, &particles, error));
    size_t worst = 0;
    double top = 0;
    for (size_t i = 0; i < particles.count && !isnan(top); i++) {
        double speed = vec_length(vec_of(particles.velocity[i]));
        if (!(speed <= top)) {
            top = speed;
            worst = i;
        }
    }
    const char *advice =
        world->settings.params.fixed_step ? "shorten solver.time_step or leave it out"
        : !isnan(world->scene->solver.sound_speed)
            ? "raise solver.sound_speed or leave it out"
            : "lower solver.tolerance, and see that no moving solid squeezes liquid "
              "that has no way out";
    Vec at = vec_add(vec_of(particles.position[worst]), world->progress.origin);
    error_set(error, SPUME_ERROR_UNSTABLE,
              "the simulation blew up at step %llu (%.6g s): particle %u at (%.4g, %.4g, %.4g) m "
              "reached %.3g m/s, where %.3g m/s was expected; %s",
              (unsigned long long)world->progress.steps, world->progress.time, particles.id[worst],
              at.x, at.y, at.z, top, world->settings.expected_speed, advice);
    particles_free(&particles);
    return SPUME_ERROR_UNSTABLE;
}

/* A time as the device counts it. One at or past the landing is never reached by counting. */
static float countdown(const World *world, double time) {
    return time > world->landing - time_slack(world) ? -1 : (float)(world->landing - time);
}

static bool is_due(World *world, double time) {
    const Control *control = world_control(world);
    return control->remaining == 0 ? time <= world->landing + time_slack(world)
                                   : control_is_due(*control, countdown(world, time));
}

/* Probes come first, since pouring changes what they would see. */
static spume_status handle_events(World *world, spume_error *error) {
    double pour_until = -INFINITY;
    if (is_due(world, emitters_next_time(world)))
        pour_until = fmax(emitters_next_time(world), world->progress.time);
    while (is_due(world, probes_next_time(world)))
        TRY(probes_sample(world, error));
    return pour_until > -INFINITY ? emitters_pour(world, pour_until, error) : SPUME_OK;
}

/* How many steps the limits on steps and wall time leave. */
static double steps_allowed(const World *world) {
    const Journey *journey = &world->journey;
    double steps = journey->goal.steps ? (double)(journey->goal.steps - journey->steps) : INFINITY;
    if (journey->goal.budget > 0) {
        double left = journey->goal.budget - (system_seconds() - journey->started);
        double affordable = world->step_cost > 0 ? floor(left / world->step_cost) : 0;
        steps = fmin(steps, fmax(affordable, journey->steps == 0));
    }
    return steps;
}

/* The device stops by itself and skips what is queued beyond, so a few too many cost little. */
static int steps_to_queue(World *world) {
    const Control *control = world_control(world);
    if (!world->backend->ops->is_idle || world->boundary.moving)
        return 1;
    float dt = step_limit(*control, world->settings.params);
    float span = control->remaining - fmaxf(fmaxf(control->stop, control->pause), 0);
    double needed = fmin(ceil(1.1 * fmaxf(span, 0) / dt) + 1, 2 * STEPS_PER_LANDING);
    return (int)fmax(fmin(needed, steps_allowed(world)), 1);
}

/* Each landing starts with a refresh, so that a run resumed from there gives the same bytes. */
static void queue_steps(World *world) {
    Journey *journey = &world->journey;
    Control *control = world_control(world);
    double landing = next_landing(world);
    if (journey->goal.exact && journey->goal.time < landing - time_slack(world))
        landing = journey->goal.time;
    bool refresh = fabs(landing - world->landing) > time_slack(world);
    if (refresh)
        aim_at(world, landing);
    if (world->boundary.moving && (refresh || !bodies_moving(world->bodies, world->progress.time)))
        plan_actions(world);

    /* A thousandth of a step keeps rounding from costing a whole one. */
    control->stop = countdown(world, journey->goal.time + 1e-3 * longest_step(world));
    control->pause = countdown(world, fmin(emitters_next_time(world), probes_next_time(world)));
    control->steps_left = steps_to_queue(world);
    if (!refresh && !control_may_step(*control)) {
        journey->arrived = true;
        return;
    }
    if (world->boundary.moving && refresh)
        control->steps_left = 0; /* the bodies need the step's length before it is queued */
    else if (world->boundary.moving)
        world_begin_body_step(world);
    journey->count = control->count;
    journey->resumed = system_seconds();
    journey->busy_seconds = world->backend->usage.busy_seconds;
    journey->left_alone = false;
    journey->in_flight = true;
    runner_start(&world->runner, refresh, control->steps_left);
}

static spume_status finish_steps(World *world, spume_error *error) {
    Journey *journey = &world->journey;
    int steps = world_control(world)->steps;
    journey->in_flight = false;
    journey->steps += (uint64_t)steps;
    record_report(world, journey->count);
    spume_status status = SPUME_OK;
    if (steps > 0 && !world_control(world)->fault)
        status = handle_events(world, error);
    double seconds = journey->left_alone
                         ? world->backend->usage.busy_seconds - journey->busy_seconds
                         : system_seconds() - journey->resumed;
    world->progress.step_seconds += seconds;
    if (steps > 0) /* quick to rise and slow to fall, since only some steps search for neighbours */
        world->step_cost = fmax(seconds / steps, 0.8 * world->step_cost + 0.2 * seconds / steps);
    return status;
}

void world_begin(World *world, const spume_goal *goal) {
    world->journey = (Journey){.goal = *goal, .started = system_seconds()};
}

spume_status world_continue(World *world, bool may_wait, bool *done, spume_error *error) {
    Journey *journey = &world->journey;
    for (;;) {
        if (journey->in_flight) {
            TRY(runner_continue(&world->runner, may_wait, done, error));
            journey->left_alone |= !*done;
            if (!*done)
                return SPUME_OK;
            TRY(finish_steps(world, error));
        }
        if (world_control(world)->fault)
            return report_blow_up(world, error);
        *done = journey->arrived || steps_allowed(world) < 1 ||
                world->progress.time >= journey->goal.time - time_slack(world);
        if (*done)
            return SPUME_OK;
        queue_steps(world);
    }
}

spume_status world_advance(World *world, const spume_goal *goal, spume_error *error) {
    bool done;
    world_begin(world, goal);
    return world_continue(world, true, &done, error);
}
