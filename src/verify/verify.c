/* The cross-check: develop a copy, witness each pass in that flow and in trials of what it lacks,
 * then follow a short trajectory. */
#include "base/noise.h"
#include "base/sized.h"
#include "coupling/loads.h"
#include "flow/emitters.h"
#include "verify/extremes.h"
#include "verify/parts.h"
#include "verify/surfaces.h"
#include "verify/trajectory.h"
#include "verify/witness.h"

#include <stdlib.h>

enum { SAMPLE_POINTS = 200, WITNESSED_RUNS = 4 };

typedef struct Check {
    spume_sim *sim;
    Device cpu;
    Engine *start; /* the scene, bodies and progress that go with `particles` */
    Engine *developed, *witnessed;
    Particles particles;
    Rig rig;
    Findings findings;
    size_t strays; /* of the trajectory */
} Check;

/* `*copy` may be the start itself. */
static spume_status make_copy(Check *check, const Device *device, Engine **copy,
                              spume_error *error) {
    Engine *fresh;
    TRY(engine_create(device, check->start->model.description, check->start, NULL, &fresh, error));
    engine_destroy(*copy);
    *copy = fresh;
    return SPUME_OK;
}

/* Gives the check a start of its own, which it may change. */
static spume_status renew_start(Check *check, spume_error *error) {
    TRY(make_copy(check, &check->cpu, &check->developed, error));
    check->start = check->developed;
    return SPUME_OK;
}

/* A dry scene skips to its first emitter's first layer. */
static spume_status wait_for_liquid(Check *check, spume_error *error) {
    double time = emitters_next_time(&check->start->model, &check->start->state);
    if (check->particles.count > 0 || !isfinite(time))
        return SPUME_OK;
    TRY(renew_start(check, error));
    check->start->state.progress.time = fmax(time, check->start->state.progress.time);
    return SPUME_OK;
}

/* A scene with no liquid to compare gets a drop. */
static spume_status make_up_liquid(Check *check, spume_error *error) {
    TRY(renew_start(check, error));
    Engine *engine = check->start;
    engine->state.progress.origin = surface_roomiest_point(engine);
    Ball ball = {.center = engine->state.progress.origin,
                 .radius = 3 * engine->model.scene->spacing,
                 .density = 1,
                 .shake = 0.3 * engine->model.settings.expected_speed};
    TRY(lay_ball(engine, &check->particles, ball, error));
    engine->state.progress.next_id += check->particles.count;
    if (check->particles.count == 0)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "there is nothing to compare: the scene has no liquid, and no room for any");
    return SPUME_OK;
}

/* On a lattice most errors cancel by symmetry, so even still water is shaken up. The cpu backend
 * does it, whichever is tested, since any disordered state will do. */
static spume_status develop_state(Check *check, spume_error *error) {
    TRY(wait_for_liquid(check, error));
    TRY(renew_start(check, error));
    const Scene *scene = check->start->model.scene;
    double speed = check->start->model.settings.expected_speed;
    for (size_t i = 0; i < check->particles.count; i++) {
        Float4 *velocity = &check->particles.velocity[i];
        Vec shake = noise_vector(scene->dimensions, check->particles.id[i], 0.3 * speed);
        *velocity = float4_of(vec_add(vec_of(*velocity), shake), 0);
    }
    TRY(engine_load(check->developed, &check->particles, error));
    spume_goal goal = {.time = check->start->state.progress.time + 25 * scene->spacing / speed,
                       .steps = 500};
    TRY(engine_advance(check->developed, &goal, error));
    return state_download(&check->developed->state, &check->particles, error);
}

/* The passes that the host asks for between steps, around some of the particles. */
static spume_status use_tools(Check *check, Engine *engine, spume_error *error) {
    const Particles *particles = &check->particles;
    double spacing = engine->model.scene->spacing;
    Vec middle = vec(0, 0, 0);
    engine->insertion.points.count = 0;
    for (uint32_t k = 0; k < SAMPLE_POINTS; k++) {
        middle = vec_of(particles->position[(size_t)k * 7919 % particles->count]);
        Vec point = vec_add(middle, noise_vector(engine->model.scene->dimensions, k, spacing));
        points_add(&engine->insertion.points, &engine->state,
                   vec_add(point, engine->state.progress.origin));
    }
    TRY(points_sample(&engine->insertion.points, &engine->state, error));
    TRY(loads_measure(&engine->model, &engine->state, false, error));
    TRY(loads_measure(&engine->model, &engine->state, true, error));
    Vec reach = vec(2 * spacing, 2 * spacing, 2 * spacing);
    TRY(engine_brush(engine, PASS_stir, float4_of(middle, 0.1 / (spacing * spacing)),
                     float4_of(noise_vector(engine->model.scene->dimensions, 0,
                                            engine->model.settings.expected_speed),
                               0.5),
                     error));
    Vec in_tank =
        pose_undo(state_pose(&engine->state, 0), vec_add(middle, engine->state.progress.origin));
    TRY(engine_brush(engine, PASS_gauge, float4_of(vec_sub(in_tank, reach), -1),
                     float4_of(vec_add(in_tank, reach), 0), error));
    return engine_brush(engine, PASS_erase, float4_of(vec_sub(middle, reach), 0),
                        float4_of(vec_add(middle, reach), 0), error);
}

/* A wrong pass may well blow up, and then the findings say more than that would. */
static spume_status excuse_blow_up(const Check *check, spume_status status) {
    return status == SPUME_ERROR_UNSTABLE && !findings_are_ok(&check->findings) ? SPUME_OK : status;
}

static spume_status witness_flow(Check *check, Engine *engine, spume_error *error) {
    witness_watch(engine, WITNESSED_RUNS);
    TRY(engine_refresh(engine, error));
    TRY(engine_advance(engine, &(spume_goal){.time = INFINITY, .steps = 2}, error));
    TRY(use_tools(check, engine, error));
    return try_blow_ups(engine, error);
}

static spume_status witness_passes(Check *check, spume_error *error) {
    TRY(make_copy(check, &check->sim->device, &check->witnessed, error));
    Engine *engine = check->witnessed;
    TRY(engine_load(engine, &check->particles, error));
    TRY(witness_attach(engine, &check->findings, error));
    rig_open(&check->rig, engine, &check->findings);
    TRY(excuse_blow_up(check, witness_flow(check, engine, error)));
    tell_progress(&check->sim->listener, "verifying", 0.2);
    TRY(try_parts(&check->rig, &check->sim->coverage, error));
    return try_extremes(&check->rig, error);
}

static spume_status compare_trajectories(Check *check, spume_error *error) {
    engine_destroy(check->witnessed); /* to make room on the device */
    check->witnessed = NULL;
    Trajectory trajectory = {check->start, &check->particles};
    TRY(trajectory_compare(&trajectory, &check->sim->device, &check->findings, error));
    check->strays = trajectory.strays;
    return SPUME_OK;
}

static spume_status cross_check(Check *check, bool develop, spume_error *error) {
    spume_sim *sim = check->sim;
    check->start = sim->engine;
    check->cpu = (Device){.kind = SPUME_BACKEND_CPU, .tuning = sim->device.tuning};
    TRY(state_download(&sim->engine->state, &check->particles, error));
    tell_progress(&sim->listener, "verifying", 0);
    if (develop)
        TRY(develop_state(check, error));
    coverage_add(&sim->coverage, "liquid", "fluid", 0, check->particles.count);
    if (check->particles.count == 0)
        TRY(make_up_liquid(check, error));
    tell_progress(&sim->listener, "verifying", 0.1);
    spume_status status = witness_passes(check, error);
    tell_progress(&sim->listener, "verifying", 0.3);
    if (status == SPUME_OK)
        status = excuse_blow_up(check, compare_trajectories(check, error));
    tell_progress(&sim->listener, "verifying", 1);
    return status;
}

static void warn_of_gaps(const spume_sim *sim) {
    for (size_t k = 0; k < sim->coverage.count; k++) {
        const spume_coverage *entry = &sim->coverage.entries[k];
        if (entry->exercised)
            continue;
        if (strcmp(entry->kind, "liquid") == 0)
            tell(&sim->listener, SPUME_NOTE_WARNING,
                 "the scene's liquid was not exercised: there is none, so a drop took its place");
        else
            tell(&sim->listener, SPUME_NOTE_WARNING,
                 "the %s '%s' was not exercised: no room for liquid was found at it", entry->kind,
                 entry->name);
    }
}

static void warn_of_strays(const spume_sim *sim, size_t strays) {
    if (strays > 0)
        tell(&sim->listener, SPUME_NOTE_WARNING,
             "%zu of the particles miss the trajectory, though every pass of every step agrees "
             "with the reference. That is a small bias, or rounding that the flow has amplified; "
             "only a bias recurs at other spacings",
             strays);
}

spume_status spume_verify(spume_sim *sim, bool develop,
                          void (*report)(void *user, const spume_comparison *row), void *user,
                          bool *ok, spume_error *error) {
    *ok = false;
    TRY(sim_enter(sim, error));
    Check *check = calloc(1, sizeof *check);
    if (!check)
        return sim_leave(sim, false, OUT_OF_MEMORY(error));
    check->sim = sim;
    sim->coverage.count = 0;
    spume_status status = cross_check(check, develop, error);
    engine_destroy(check->developed);
    particles_free(&check->particles);
    rig_free(&check->rig);
    engine_destroy(check->witnessed);
    sim_leave(sim, false, status);
    if (status == SPUME_OK) {
        warn_of_gaps(sim);
        warn_of_strays(sim, check->strays);
    }
    for (size_t k = 0; status == SPUME_OK && report && k < check->findings.count; k++)
        report(user, &check->findings.rows[k]);
    *ok = status == SPUME_OK && findings_are_ok(&check->findings);
    free(check);
    return status;
}

bool spume_get_coverage(const spume_sim *sim, size_t index, spume_coverage *coverage, size_t size) {
    if (index >= sim->coverage.count)
        return false;
    sized_give(coverage, size, &sim->coverage.entries[index], sizeof(spume_coverage));
    return true;
}
