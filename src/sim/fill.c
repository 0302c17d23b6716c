/* Puts liquid into a new world without a pressure spike. */
#include "scene/sampling.h"
#include "sim/resample.h"
#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

enum { SETTLING_ROUNDS = 150, STEPS_PER_ROUND = 3 };

/* A density this far above the highest at rest counts as a spike. */
static const float SPIKE = 0.004f;

static spume_status highest_density(World *world, float *highest, spume_error *error) {
    size_t count = world_control(world)->count;
    float *density = malloc((count + 1) * sizeof *density);
    if (!density)
        return OUT_OF_MEMORY(error);
    world->backend->ops->read(world->backend, FIELD_density, 0, count, density);
    *highest = 0;
    for (size_t i = 0; i < count; i++)
        *highest = fmaxf(*highest, density[i]);
    free(density);
    return device_check_reads(world->device, error);
}

/* Weightless WCSPH between still walls, in which only density above `rest` makes pressure. */
static spume_status make_settler(const World *world, float rest, World **settler,
                                 spume_error *error) {
    TRY(world_create(world->device, world->description, world, NULL, settler, error));
    Scene *scene = (*settler)->scene;
    (*settler)->is_settler = true;
    scene->gravity = vec(0, 0, 0);
    scene->no_slip = false;
    scene->material.viscosity = scene->material.surface_tension = 0;
    bool wendland = settings_have(&world->settings, OPTION_WENDLAND);
    scene->solver = (SolverChoices){.kernel = wendland ? KERNEL_WENDLAND : KERNEL_CUBIC,
                                    .support = world->settings.support,
                                    .tolerance = NAN,
                                    .artificial_viscosity = 0.2,
                                    .time_step = NAN,
                                    .sound_speed = world->settings.sound_speed};
    TRY(world_derive_settings(*settler, NULL, error));
    (*settler)->settings.params.rest = rest;
    (*settler)->settings.params.brush_b = (Float4){0, 0, 0, 1}; /* stirs everything to a halt */
    return SPUME_OK;
}

static spume_status relax(World *settler, const Listener *listener, spume_error *error) {
    const spume_goal round = {.time = INFINITY, .steps = STEPS_PER_ROUND};
    float highest = INFINITY;
    for (int k = 0; k < SETTLING_ROUNDS && highest > settler->settings.params.rest + SPIKE / 2;
         k++) {
        tell_progress(listener, "settling", (double)k / SETTLING_ROUNDS);
        TRY(world_advance(settler, &round, error));
        TRY(world_run(settler, PASS_stir, 0, error));
        if (k % 10 == 9) /* seldom, so that rounding does not change where backends stop */
            TRY(highest_density(settler, &highest, error));
    }
    tell_progress(listener, "settling", 1);
    return SPUME_OK;
}

/* Moves `particles` apart where they are denser than `rest`, and leaves the rest of their state. */
static spume_status settle(World *world, Particles *particles, float rest, const Listener *listener,
                           spume_error *error) {
    World *settler = NULL;
    Particles moved = {0};
    spume_status status = particles_reserve(&moved, particles->count, error);
    for (size_t i = 0; status == SPUME_OK && i < particles->count; i++) {
        moved.position[moved.count] = particles->position[i];
        moved.position[moved.count].w = world->settings.params.radius;
        moved.id[moved.count++] = (uint32_t)i;
    }
    if (status == SPUME_OK && (status = make_settler(world, rest, &settler, error)) == SPUME_OK &&
        (status = world_load(settler, &moved, error)) == SPUME_OK &&
        (status = relax(settler, listener, error)) == SPUME_OK)
        status = world_download(settler, &moved, error);
    for (size_t i = 0; status == SPUME_OK && i < moved.count; i++)
        particles->position[moved.id[i]] = moved.position[i];
    particles_free(&moved);
    world_destroy(settler);
    return status;
}

/* A lattice that fits its walls needs nothing. One that is cut by a curved or slanted solid is too
 * dense wherever a particle is under half a spacing from it. */
static spume_status load_settled(World *world, Particles *particles, const Listener *listener,
                                 spume_error *error) {
    const Settings *settings = &world->settings;
    float rest = 1;
    for (size_t i = 0; i < particles->count; i++) {
        particles->density[i] = 1 + particles->pressure[i] / settings->params.stiffness;
        if (!settings_have(settings, OPTION_INCOMPRESSIBLE))
            rest = fmaxf(rest, fminf(particles->density[i], 1 + (float)settings->tolerance));
    }
    double peak_compression = world->progress.peak_compression;
    float highest;
    TRY(world_upload(world, particles, error));
    particles_free(particles); /* before the neighbour lists are built, which is memory's peak */
    TRY(world_refresh(world, error));
    TRY(highest_density(world, &highest, error));
    if (highest <= rest + SPIKE)
        return SPUME_OK;
    TRY(world_download(world, particles, error));
    world->backend->ops->destroy(world->backend);
    world->backend = NULL;
    world->progress.peak_compression = peak_compression;
    TRY(settle(world, particles, rest, listener, error));
    return world_load(world, particles, error);
}

/* New particles, from arrays of three floats each. `pressure` may be NULL. */
static spume_status make_particles(World *world, size_t count, const float *position,
                                   const float *velocity, const float *pressure,
                                   Particles *particles, spume_error *error) {
    particles_free(particles);
    TRY(particles_reserve(particles, count, error));
    for (size_t i = 0; i < count; i++, position += 3, velocity += 3) {
        particles->position[i] =
            (Float4){position[0], position[1], position[2], world->settings.params.radius};
        particles->velocity[i] = (Float4){velocity[0], velocity[1], velocity[2], 0};
        particles->id[i] = (uint32_t)world->progress.next_id++;
        particles->pressure[i] = pressure ? pressure[i] : 0;
    }
    particles->count = count;
    return SPUME_OK;
}

double world_resting_sound_speed(const World *world) {
    return settings_have(&world->settings, OPTION_INCOMPRESSIBLE) ? INFINITY
                                                                  : world->settings.sound_speed;
}

spume_status world_fill(World *world, const Listener *listener, size_t *left_out, Bounds *bounds,
                        spume_error *error) {
    Sample sample;
    Particles particles = {0};
    TRY(sample_fluid(world->scene, world_resting_sound_speed(world), false, &sample, error));
    world->progress.origin = sample.origin;
    *left_out = sample.left_out;
    *bounds = sample.bounds;
    spume_status status = make_particles(world, sample.count, sample.position, sample.velocity,
                                         sample.head, &particles, error);
    sample_free(&sample);
    if (status == SPUME_OK)
        status = load_settled(world, &particles, listener, error);
    particles_free(&particles);
    return status;
}

static spume_status change_spacing(World *world, Particles *particles, spume_error *error) {
    size_t count = particles->count;
    Cloud old = {count, world->progress.spacing, world->progress.origin, NULL, NULL};
    TRY(world_check_count(world, resample_count(&old, world->scene), error));
    old.position = malloc((6 * count + 1) * sizeof(float));
    if (!old.position)
        return OUT_OF_MEMORY(error);
    old.velocity = old.position + 3 * count;
    for (size_t i = 0; i < count; i++) {
        memcpy(old.position + 3 * i, &particles->position[i], 3 * sizeof(float));
        memcpy(old.velocity + 3 * i, &particles->velocity[i], 3 * sizeof(float));
    }
    Pose poses[BODY_SLOTS];
    for (size_t body = 0; body <= world->scene->solid_count; body++)
        poses[body] = bodies_state(world->bodies, body)->pose;
    Cloud fresh;
    spume_status status = resample(&old, world->scene, poses, &fresh, error);
    free(old.position);
    TRY(status);

    world->progress.spacing = world->scene->spacing;
    world->progress.capacity = 0;
    memset(world->progress.withheld, 0, sizeof world->progress.withheld);
    status =
        make_particles(world, fresh.count, fresh.position, fresh.velocity, NULL, particles, error);
    cloud_free(&fresh);
    return status;
}

spume_status world_convert(World *world, Particles *particles, const Listener *listener,
                           spume_error *error) {
    for (size_t i = 0; i < particles->count; i++)
        particles->position[i].w = world->settings.params.radius;
    if (world->progress.spacing != world->scene->spacing)
        TRY(change_spacing(world, particles, error));
    return load_settled(world, particles, listener, error);
}
