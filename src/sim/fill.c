#include "sim/fill.h"

#include "seed/resample.h"
#include "seed/sampling.h"
#include "sim/settling.h"
#include "state/zones.h"

#include <stdlib.h>
#include <string.h>

double fill_sound_speed(const Model *model) {
    return model_has(model, OPTION_INCOMPRESSIBLE) ? INFINITY : model->settings.sound_speed;
}

/* The one that the accurate solve would come to under these pressures, so that it starts at rest.
 */
static double resting_stiffness(const Engine *engine, const Particles *particles) {
    double sum = 0;
    for (size_t i = 0; i < particles->count; i++)
        sum += particles->pressure[i];
    double compression = 0.7 * engine->model.settings.tolerance;
    return fmax(sum / fmax((double)particles->count, 1) / compression,
                engine->model.settings.params.least_stiffness);
}

/* A summed density is too high wherever a particle is under half a spacing from a wall. */
static spume_status load_settled(Engine *engine, Particles *particles, const Listener *listener,
                                 spume_error *error) {
    const Settings *settings = &engine->model.settings;
    float rest = 1;
    engine->state.progress.stiffness = resting_stiffness(engine, particles);
    for (size_t i = 0; i < particles->count; i++) {
        particles->density[i] =
            state_density_under(&engine->model, &engine->state, particles->pressure[i]);
        if (!settings_have(settings, OPTION_INCOMPRESSIBLE))
            rest = fmaxf(rest, fminf(particles->density[i], 1 + (float)settings->tolerance));
    }
    double peak_compression = engine->state.progress.peak_compression;
    bool has_spike;
    TRY(engine_upload(engine, particles, error));
    particles_free(particles); /* before the neighbour lists are built, which is memory's peak */
    TRY(engine_refresh(engine, error));
    if (settings_have(settings, OPTION_ACCURATE) && settings_have(settings, OPTION_CONTINUITY) &&
        !settings_have(settings, OPTION_TENSION))
        return SPUME_OK; /* its anchor moves them apart gently */
    TRY(find_spike(engine, rest, &has_spike, error));
    if (!has_spike)
        return SPUME_OK;
    TRY(state_download(&engine->state, particles, error));
    state_drop_backend(&engine->state);
    engine->state.progress.peak_compression = peak_compression;
    TRY(spread_spikes(engine, particles, rest, listener, error));
    return engine_load(engine, particles, error);
}

/* New particles, from arrays of three floats each. `pressure` may be NULL. */
static spume_status make_particles(Engine *engine, size_t count, const float *position,
                                   const float *velocity, const float *pressure, const float *dye,
                                   Particles *particles, spume_error *error) {
    particles_free(particles);
    TRY(particles_reserve(particles, count, error));
    for (size_t i = 0; i < count; i++, position += 3, velocity += 3) {
        particles->position[i] =
            (Float4){position[0], position[1], position[2], engine->model.settings.params.radius};
        particles->velocity[i] = (Float4){velocity[0], velocity[1], velocity[2], 0};
        particles->id[i] = (uint32_t)engine->state.progress.next_id++;
        particles->pressure[i] = pressure ? pressure[i] : 0;
        particles->dye[i] = dye[i];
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

spume_status engine_fill(Engine *engine, const Listener *listener, size_t *left_out, Bounds *bounds,
                         spume_error *error) {
    Sample sample;
    Particles particles = {0};
    TRY(sample_fluid(engine->model.scene, fill_sound_speed(&engine->model), false, &sample, error));
    engine->state.progress.origin = sample.origin;
    *left_out = sample.left_out;
    *bounds = sample.bounds;
    spume_status status = make_particles(engine, sample.count, sample.position, sample.velocity,
                                         sample.head, sample.dye, &particles, error);
    if (status == SPUME_OK && needs_rest(engine->model.scene, &sample))
        status = bring_to_rest(engine, &particles, &sample, listener, error);
    sample_free(&sample);
    zones_describe(&engine->model, &engine->state);
    for (size_t i = 0; engine->state.scenery.boundary.outlet_count > 0 && i < particles.count;
         i++) {
        double potential =
            zones_potential(&engine->state.scenery.boundary, vec_of(particles.position[i]));
        particles.pressure[i] = (float)fmax(particles.pressure[i] - potential, 0);
    }
    if (status == SPUME_OK)
        status = load_settled(engine, &particles, listener, error);
    particles_free(&particles);
    return status;
}

static spume_status change_spacing(Engine *engine, Particles *particles, spume_error *error) {
    size_t count = particles->count;
    Cloud old = {count, engine->state.progress.spacing, engine->state.progress.origin,
                 .dye = particles->dye};
    TRY(state_check_count(&engine->model, &engine->state, resample_count(&old, engine->model.scene),
                          error));
    old.position = malloc((6 * count + 1) * sizeof(float));
    if (!old.position)
        return OUT_OF_MEMORY(error);
    old.velocity = old.position + 3 * count;
    for (size_t i = 0; i < count; i++) {
        memcpy(old.position + 3 * i, &particles->position[i], 3 * sizeof(float));
        memcpy(old.velocity + 3 * i, &particles->velocity[i], 3 * sizeof(float));
    }
    Pose poses[BODY_SLOTS];
    for (size_t body = 0; body <= engine->model.scene->solid_count; body++)
        poses[body] = state_pose(&engine->state, body);
    Cloud fresh;
    spume_status status = resample(&old, engine->model.scene, poses, &fresh, error);
    free(old.position);
    TRY(status);

    engine->state.progress.spacing = engine->model.scene->spacing;
    engine->state.progress.capacity = 0;
    for (size_t k = 0; k < MAX_EMITTERS; k++)
        engine->state.progress.outflows[k].withheld = 0;
    status = make_particles(engine, fresh.count, fresh.position, fresh.velocity, NULL, fresh.dye,
                            particles, error);
    cloud_free(&fresh);
    return status;
}

/* With no nozzle to finish them, particles are whole or not at all. The rest are poured anew. */
static void drop_unborn(Engine *engine, Particles *particles) {
    const Scene *scene = engine->model.scene;
    Progress *progress = &engine->state.progress;
    size_t kept = 0;
    for (size_t i = 0; i < particles->count; i++)
        if (particles->nozzle[i].w <= NOZZLE_LENGTH - 0.5f)
            particles_copy_one(particles, kept++, particles, i);
    for (size_t k = 0; kept < particles->count && k < scene->emitter_count; k++) {
        const Emitter *emitter = &scene->emitters[k];
        double unborn = emitter_area(emitter, scene->dimensions) * progress->spacing / 2;
        double born = fmax(emitter_volume_by(emitter, progress->time) - unborn, 0);
        if (progress->time < emitter->stop)
            progress->outflows[k].poured = fmin(progress->outflows[k].poured, born);
    }
    progress->emitted -= particles->count - kept;
    particles->count = kept;
}

spume_status engine_convert(Engine *engine, Particles *particles, const Listener *listener,
                            spume_error *error) {
    for (size_t i = 0; i < particles->count; i++)
        particles->position[i].w = engine->model.settings.params.radius;
    bool resamples = engine->state.progress.spacing != engine->model.scene->spacing;
    if (resamples || !model_has(&engine->model, OPTION_NOZZLES))
        drop_unborn(engine, particles);
    if (resamples)
        TRY(change_spacing(engine, particles, error));
    return load_settled(engine, particles, listener, error);
}
