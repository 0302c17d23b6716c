#include "sim/settling.h"

#include "base/noise.h"
#include "gl/gl.h"
#include "sim/advance.h"

#include <stdlib.h>

enum { LARGE = 30000 }; /* particles */

/* A density this far above the highest at rest counts as a spike. */
static const float SPIKE = 0.004f;

spume_status find_spike(Engine *engine, float rest, bool *found, spume_error *error) {
    size_t count = engine->state.control.count;
    float *density = malloc((count + 1) * sizeof *density);
    if (!density)
        return OUT_OF_MEMORY(error);
    engine->state.backend->ops->read(engine->state.backend, FIELD_density, 0, count, density);
    *found = false;
    for (size_t i = 0; i < count; i++)
        *found |= density[i] > rest + SPIKE;
    free(density);
    return device_check_reads(engine->state.device, error);
}

/* Thin WCSPH liquid, with the engine's scheme and kernel. */
static spume_status make_settler(const Engine *engine, const Device *device, Engine **settler,
                                 spume_error *error) {
    TRY(engine_create(device, engine->model.description, engine, NULL, settler, error));
    Scene *scene = (*settler)->model.scene;
    (*settler)->state.is_settling = true;
    scene->slip = SLIP_FREE;
    for (size_t k = 0; k < scene->solid_count; k++)
        scene->solids[k].slip = SLIP_UNSET;
    scene->material.viscosity = scene->material.surface_tension = 0;
    bool wendland = model_has(&engine->model, OPTION_WENDLAND);
    scene->solver = (SolverChoices){.scheme = scene->solver.scheme,
                                    .kernel = wendland ? KERNEL_WENDLAND : KERNEL_CUBIC,
                                    .support = engine->model.settings.support,
                                    .tolerance = NAN,
                                    .artificial_viscosity = NAN,
                                    .time_step = NAN,
                                    .sound_speed = engine->model.settings.sound_speed};
    return SPUME_OK;
}

/* The particles at rest, with their indices for ids. */
static spume_status copy_at_rest(const Engine *settler, const Particles *particles, Particles *copy,
                                 spume_error *error) {
    TRY(particles_reserve(copy, particles->count, error));
    for (size_t i = 0; i < particles->count; i++) {
        copy->position[i] = particles->position[i];
        copy->position[i].w = settler->model.settings.params.radius;
        copy->density[i] =
            state_density_under(&settler->model, &settler->state, particles->pressure[i]);
        copy->id[i] = (uint32_t)i;
    }
    copy->count = particles->count;
    return SPUME_OK;
}

/* Takes some steps, and then that share off every velocity. */
static spume_status damp(Engine *settler, uint64_t steps, float share, spume_error *error) {
    TRY(engine_advance(settler, &(spume_goal){.time = INFINITY, .steps = steps}, error));
    settler->model.settings.params.brush_b = (Float4){0, 0, 0, share};
    settler->state.backend->ops->set_params(settler->state.backend,
                                            &settler->model.settings.params);
    return state_run(&settler->state, PASS_stir, error);
}

static spume_status run_to_rest(Engine *settler, Particles *particles, const Sample *sample,
                                Particles *moved, const Listener *listener, spume_error *error) {
    /* Near the floor, particles swing about their places in some 200 steps. More damping would only
     * slow them down, and the nudge spares them the wait for the lattice to give way. */
    const int rounds = 40;
    settler->model.scene->gravity = sample->resting_gravity;
    TRY(engine_derive_settings(settler, NULL, error));
    settler->model.settings.options |= OPTION_NOZZLES;
    TRY(copy_at_rest(settler, particles, moved, error));
    const Scene *scene = settler->model.scene;
    for (uint32_t i = 0; i < moved->count; i++) {
        Vec nudge = noise_vector(scene->dimensions, i, 0.15 * scene->spacing);
        if (sample->is_loose[i]) /* a nozzle with no speed never lets go */
            moved->nozzle[i].w = NOZZLE_LENGTH - 1;
        else
            moved->position[i] =
                float4_of(vec_add(vec_of(moved->position[i]), nudge), moved->position[i].w);
    }
    TRY(engine_load(settler, moved, error));
    for (int round = 0; round < rounds; round++) {
        tell_progress(listener, "settling", (double)round / rounds);
        TRY(damp(settler, 10, 0.15f, error));
    }
    tell_progress(listener, "settling", 1);
    TRY(state_download(&settler->state, moved, error));
    for (size_t i = 0; i < moved->count; i++) {
        particles->position[moved->id[i]] = moved->position[i];
        if (!sample->is_loose[moved->id[i]])
            particles->pressure[moved->id[i]] = moved->pressure[i];
    }
    return SPUME_OK;
}

spume_status bring_to_rest(const Engine *engine, Particles *particles, const Sample *sample,
                           const Listener *listener, spume_error *error) {
    Engine *settler = NULL;
    Particles moved = {0};
    /* Rounding decides where particles go, so a scene starts alike on every backend only if one
     * settles it for all. A large one is worth a graphics card. */
    Device device = *engine->state.device;
    if (particles->count < LARGE || !device.gl || gl_info(device.gl)->software)
        device = (Device){.kind = SPUME_BACKEND_CPU, .tuning = device.tuning};
    spume_status status = make_settler(engine, &device, &settler, error);
    if (status == SPUME_OK)
        status = run_to_rest(settler, particles, sample, &moved, listener, error);
    particles_free(&moved);
    engine_destroy(settler);
    return status;
}

/* Weightless steps, in which only summed density above `rest` makes pressure. */
static spume_status run_apart(Engine *settler, Particles *particles, float rest, Particles *moved,
                              const Listener *listener, spume_error *error) {
    const int rounds = 150;
    settler->model.scene->gravity = vec(0, 0, 0);
    settler->model.scene->solver.density = DENSITY_SUMMATION;
    settler->model.scene->solver.artificial_viscosity = 0.2;
    TRY(engine_derive_settings(settler, NULL, error));
    settler->model.settings.params.rest = rest;
    TRY(copy_at_rest(settler, particles, moved, error));
    TRY(engine_load(settler, moved, error));
    bool has_spike = true;
    for (int round = 0; round < rounds && has_spike; round++) {
        tell_progress(listener, "settling", (double)round / rounds);
        TRY(damp(settler, 3, 1, error));
        if (round % 10 == 9) /* seldom, so that rounding does not change where backends stop */
            TRY(find_spike(settler, rest - SPIKE / 2, &has_spike, error));
    }
    tell_progress(listener, "settling", 1);
    TRY(state_download(&settler->state, moved, error));
    for (size_t i = 0; i < moved->count; i++)
        particles->position[moved->id[i]] = moved->position[i];
    return SPUME_OK;
}

spume_status spread_spikes(const Engine *engine, Particles *particles, float rest,
                           const Listener *listener, spume_error *error) {
    Engine *settler = NULL;
    Particles moved = {0};
    spume_status status = make_settler(engine, engine->state.device, &settler, error);
    if (status == SPUME_OK)
        status = run_apart(settler, particles, rest, &moved, listener, error);
    particles_free(&moved);
    engine_destroy(settler);
    return status;
}
