/* Puts liquid into a new world without a pressure spike. */
#include "seed/resample.h"
#include "seed/sampling.h"
#include "sim/settling.h"

#include <stdlib.h>
#include <string.h>

double world_resting_sound_speed(const World *world) {
    return settings_have(&world->settings, OPTION_INCOMPRESSIBLE) ? INFINITY
                                                                  : world->settings.sound_speed;
}

float world_density_under(const World *world, float pressure) {
    return 1 + pressure / (settings_have(&world->settings, OPTION_ACCURATE_SOLVE)
                               ? (float)world->progress.stiffness
                               : world->settings.params.stiffness);
}

/* The one that the accurate solve would come to under these pressures, so that it starts at rest.
 */
static double resting_stiffness(const World *world, const Particles *particles) {
    double sum = 0;
    for (size_t i = 0; i < particles->count; i++)
        sum += particles->pressure[i];
    double compression = 0.7 * world->settings.tolerance;
    return fmax(sum / fmax((double)particles->count, 1) / compression,
                world->settings.params.least_stiffness);
}

/* A summed density is too high wherever a particle is under half a spacing from a wall. */
static spume_status load_settled(World *world, Particles *particles, const Listener *listener,
                                 spume_error *error) {
    const Settings *settings = &world->settings;
    float rest = 1;
    world->progress.stiffness = resting_stiffness(world, particles);
    for (size_t i = 0; i < particles->count; i++) {
        particles->density[i] = world_density_under(world, particles->pressure[i]);
        if (!settings_have(settings, OPTION_INCOMPRESSIBLE))
            rest = fmaxf(rest, fminf(particles->density[i], 1 + (float)settings->tolerance));
    }
    double peak_compression = world->progress.peak_compression;
    bool has_spike;
    TRY(world_upload(world, particles, error));
    particles_free(particles); /* before the neighbour lists are built, which is memory's peak */
    TRY(world_refresh(world, error));
    if (settings_have(settings, OPTION_ACCURATE) && settings_have(settings, OPTION_CONTINUITY) &&
        !settings_have(settings, OPTION_TENSION))
        return SPUME_OK; /* its anchor moves them apart gently */
    TRY(find_spike(world, rest, &has_spike, error));
    if (!has_spike)
        return SPUME_OK;
    TRY(world_download(world, particles, error));
    world->backend->ops->destroy(world->backend);
    world->backend = NULL;
    world->progress.peak_compression = peak_compression;
    TRY(spread_spikes(world, particles, rest, listener, error));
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

/* A cubic lattice under pressure soon collapses into a closer packing. That would stir a pool, and
 * is lost in liquid that is about to run. */
static bool needs_rest(const Scene *scene, const Sample *sample) {
    bool is_pool = sample->count > 0 && vec_length(scene->gravity) > 0;
    for (size_t i = 0; is_pool && i < sample->count; i++)
        is_pool = !sample->is_loose[i];
    return scene_is_accurate(scene) && (sample->is_ragged || (is_pool && scene->dimensions == 3));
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
    if (status == SPUME_OK && needs_rest(world->scene, &sample))
        status = bring_to_rest(world, &particles, &sample, listener, error);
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

/* With no nozzle to finish them, particles are whole or not at all. */
static void drop_unborn(World *world, Particles *particles) {
    size_t kept = 0;
    for (size_t i = 0; i < particles->count; i++) {
        if (particles->nozzle[i].w > NOZZLE_LENGTH - 0.5f)
            continue;
        for (int field = 0; kept < i && field < STATE_FIELDS; field++) {
            size_t bytes = field_bytes((FieldId)field, 1);
            char *values = particles_field(particles, (FieldId)field);
            memcpy(values + kept * bytes, values + i * bytes, bytes);
        }
        kept++;
    }
    world->progress.drained += particles->count - kept;
    particles->count = kept;
}

spume_status world_convert(World *world, Particles *particles, const Listener *listener,
                           spume_error *error) {
    for (size_t i = 0; i < particles->count; i++)
        particles->position[i].w = world->settings.params.radius;
    bool resamples = world->progress.spacing != world->scene->spacing;
    if (resamples || !settings_have(&world->settings, OPTION_NOZZLES))
        drop_unborn(world, particles);
    if (resamples)
        TRY(change_spacing(world, particles, error));
    return load_settled(world, particles, listener, error);
}
