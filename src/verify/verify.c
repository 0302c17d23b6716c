/* The cross-check: develop a copy, witness each pass, then follow a short trajectory. */
#include "sim/sim.h"
#include "verify/matching.h"
#include "verify/witness.h"

#include <stdlib.h>

enum { TRAJECTORY_STEPS = 50, SAMPLE_POINTS = 200 };

/* In spacings, over TRAJECTORY_STEPS. */
static const double TRAJECTORY_TOLERANCE = 1e-3;

typedef struct Check {
    spume_sim *sim;
    Device cpu, reference;
    World *start; /* the scene, bodies and progress that go with `particles` */
    World *developed, *copies[2];
    Particles particles, ends[2];
    Findings findings;
} Check;

/* From -1 to 1, by a hash, so that every run checks the same state. */
static double noise(uint32_t id, uint32_t axis) {
    uint32_t hash = (3 * id + axis + 1) * 2654435761U;
    hash = (hash ^ hash >> 15) * 2246822519U;
    return (double)(hash ^ hash >> 13) / 2147483648.0 - 1;
}

static Vec noise_vector(const Scene *scene, uint32_t id, double size) {
    return vec_scale(vec(noise(id, 0), scene->dimensions == 3 ? noise(id, 1) : 0, noise(id, 2)),
                     size);
}

static spume_status make_copy(Check *check, const Device *device, World **copy,
                              spume_error *error) {
    world_destroy(*copy);
    *copy = NULL;
    World *fresh;
    TRY(world_create(device, check->start->description, check->start, NULL, &fresh, error));
    *copy = fresh;
    return SPUME_OK;
}

/* On a lattice most errors cancel by symmetry, so even still water is shaken up. The cpu backend
 * does it, whichever is tested, since any disordered state will do. */
static spume_status develop_state(Check *check, spume_error *error) {
    const Scene *scene = check->start->scene;
    double speed = check->start->settings.expected_speed;
    for (size_t i = 0; i < check->particles.count; i++) {
        Float4 *velocity = &check->particles.velocity[i];
        Vec shake = noise_vector(scene, check->particles.id[i], 0.3 * speed);
        *velocity = float4_of(vec_add(vec_of(*velocity), shake), 0);
    }
    TRY(make_copy(check, &check->cpu, &check->developed, error));
    TRY(world_load(check->developed, &check->particles, error));
    spume_goal goal = {.time = check->start->progress.time + 25 * scene->spacing / speed,
                       .steps = 500};
    TRY(world_advance(check->developed, &goal, error));
    check->start = check->developed;
    return world_download(check->developed, &check->particles, error);
}

/* The passes that the host asks for between steps, around some of the particles. */
static spume_status use_tools(Check *check, World *world, spume_error *error) {
    const Particles *particles = &check->particles;
    double spacing = world->scene->spacing;
    Vec middle = vec(0, 0, 0);
    world->points.count = 0;
    for (uint32_t k = 0; k < SAMPLE_POINTS; k++) {
        if (particles->count)
            middle = vec_of(particles->position[(size_t)k * 7919 % particles->count]);
        Vec point = vec_add(middle, noise_vector(world->scene, k, spacing));
        points_add(world, vec_add(point, world->progress.origin));
    }
    TRY(points_sample(world, error));
    TRY(world_run(world, PASS_solid_loads, 0, error));
    Vec reach = vec(2 * spacing, 2 * spacing, 2 * spacing);
    TRY(world_brush(world, PASS_stir, float4_of(middle, 0.1 / (spacing * spacing)),
                    float4_of(noise_vector(world->scene, 0, world->settings.expected_speed), 0.5),
                    error));
    return world_brush(world, PASS_erase, float4_of(vec_sub(middle, reach), 0),
                       float4_of(vec_add(middle, reach), 0), error);
}

static spume_status witness_passes(Check *check, spume_error *error) {
    TRY(make_copy(check, &check->sim->device, &check->copies[0], error));
    World *world = check->copies[0];
    TRY(world_load(world, &check->particles, error));
    TRY(witness_attach(world, &check->findings, error));
    TRY(world_refresh(world, error));
    TRY(world_advance(world, &(spume_goal){.time = INFINITY, .steps = 2}, error));
    return use_tools(check, world, error);
}

/* The flow is chaotic, so it is followed for only a few spacings, whatever the solver's step. */
static spume_status follow(Check *check, const Device *device, int side, spume_error *error) {
    TRY(make_copy(check, device, &check->copies[side], error));
    World *world = check->copies[side];
    Params *params = &world->settings.params;
    params->max_step = (float)fmin(params->max_step * (params->fixed_step ? 1 : 0.7),
                                   0.06 * params->spacing / world->settings.expected_speed);
    params->fixed_step = 1;
    TRY(world_load(world, &check->particles, error));
    TRY(world_advance(world, &(spume_goal){.time = INFINITY, .steps = TRAJECTORY_STEPS}, error));
    return world_download(world, &check->ends[side], error);
}

static spume_status compare_trajectories(Check *check, spume_error *error) {
    TRY(follow(check, &check->sim->device, 0, error));
    TRY(follow(check, &check->reference, 1, error));
    bool same;
    TRY(match_by_id(&check->findings, "trajectory", &check->ends[0], &check->ends[1], &same,
                    error));
    if (same)
        findings_compare(&check->findings, "trajectory", "position",
                         matched_values(&check->ends[0], &check->ends[1], FIELD_position, 3),
                         check->start->scene->spacing, false, TRAJECTORY_TOLERANCE);
    return SPUME_OK;
}

static bool all_ok(const Findings *findings) {
    for (size_t k = 0; k < findings->count; k++)
        if (!findings->rows[k].ok)
            return false;
    return true;
}

static spume_status cross_check(Check *check, bool develop, spume_error *error) {
    spume_sim *sim = check->sim;
    check->start = sim->world;
    check->cpu = (Device){.kind = SPUME_BACKEND_CPU, .tuning = sim->device.tuning};
    check->reference = (Device){.kind = SPUME_BACKEND_REFERENCE, .tuning = sim->device.tuning};
    TRY(world_download(sim->world, &check->particles, error));
    tell_progress(&sim->listener, "verifying", 0);
    if (develop)
        TRY(develop_state(check, error));
    tell_progress(&sim->listener, "verifying", 0.1);
    spume_status status = witness_passes(check, error);
    tell_progress(&sim->listener, "verifying", 0.3);
    if (status == SPUME_OK)
        status = compare_trajectories(check, error);
    tell_progress(&sim->listener, "verifying", 1);
    /* A wrong pass may well blow up, and then the findings say more than that would. */
    return status == SPUME_ERROR_UNSTABLE && !all_ok(&check->findings) ? SPUME_OK : status;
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
    spume_status status = cross_check(check, develop, error);
    world_destroy(check->developed);
    particles_free(&check->particles);
    for (int side = 0; side < 2; side++) {
        world_destroy(check->copies[side]);
        particles_free(&check->ends[side]);
    }
    sim_leave(sim, false, status);
    for (size_t k = 0; status == SPUME_OK && report && k < check->findings.count; k++)
        report(user, &check->findings.rows[k]);
    *ok = status == SPUME_OK && all_ok(&check->findings);
    free(check);
    return status;
}
