/* Creating and destroying a simulation. */
#include "api/sim.h"

#include "base/sized.h"
#include "seed/sampling.h"
#include "sim/fill.h"

#include <stdlib.h>

void spume_default_options(spume_options *options, size_t size) {
    spume_options defaults = {.size = size, .device = SPUME_BEST_DEVICE};
    sized_give(options, size, &defaults, sizeof defaults);
}

/* What spume_check() and spume_create() share: everything short of making particles. */
static spume_status prepare(spume_sim *sim, const spume_scene *scene, const spume_options *given,
                            Engine **engine, spume_error *error) {
    if (!scene)
        return FAIL(error, SPUME_ERROR_INPUT, "there is no scene");
    spume_options options;
    spume_default_options(&options, sizeof options);
    sized_take(&options, sizeof options, given);
    sim->listener = (Listener){options.note, options.progress, options.user};
    sim->news.host = &sim->listener;
    Listener listener = news_listener(&sim->news);
    TRY(engine_create(&sim->device, scene, NULL, &listener, engine, error));
    news_end(&sim->news, true);
    TRY(device_open(&options, &sim->listener, &sim->device, error));
    return state_check_count(&(*engine)->model, &(*engine)->state,
                             sample_estimate((*engine)->model.scene), error);
}

spume_status spume_check(const spume_scene *scene, const spume_options *options,
                         spume_settings *settings, size_t size, spume_error *error) {
    spume_sim *sim = calloc(1, sizeof *sim);
    if (!sim)
        return OUT_OF_MEMORY(error);
    Sample sample;
    spume_status status = prepare(sim, scene, options, &sim->engine, error);
    if (status == SPUME_OK)
        status = sample_fluid(sim->engine->model.scene, fill_sound_speed(&sim->engine->model), true,
                              &sample, error);
    if (status == SPUME_OK) {
        sim->particles_at_start = sample.count;
        sim->left_out = sample.left_out;
        sim->fluid_bounds = sample.bounds;
        sample_free(&sample);
        if (settings)
            spume_get_settings(sim, settings, size);
    }
    spume_destroy(sim);
    return status;
}

static spume_status start(spume_sim *sim, Engine *engine, spume_error *error) {
    spume_status status =
        engine_fill(engine, &sim->listener, &sim->left_out, &sim->fluid_bounds, error);
    sim->particles_at_start = engine->state.control.count;
    if (status == SPUME_OK)
        return sim_adopt(sim, engine, error);
    engine_destroy(engine);
    return status;
}

spume_status spume_create(const spume_scene *scene, const spume_options *options, spume_sim **sim,
                          spume_error *error) {
    *sim = NULL;
    spume_sim *created = calloc(1, sizeof *created);
    if (!created)
        return OUT_OF_MEMORY(error);
    Engine *engine = NULL;
    spume_status status = prepare(created, scene, options, &engine, error);
    if (status == SPUME_OK)
        status = sim_enter(created, error);
    if (status == SPUME_OK)
        status = sim_leave(created, true, start(created, engine, error));
    else
        engine_destroy(engine);
    if (status == SPUME_OK)
        *sim = created;
    else
        spume_destroy(created);
    return status;
}

spume_status spume_resume(const spume_scene *scene, const char *path, const spume_options *options,
                          spume_sim **sim, spume_error *error) {
    *sim = NULL;
    if (!scene)
        return FAIL(error, SPUME_ERROR_INPUT, "there is no scene");
    spume_sim *created = calloc(1, sizeof *created);
    if (!created)
        return OUT_OF_MEMORY(error);
    spume_scene under_way = *scene;
    under_way.skips_start = true;
    spume_status status = prepare(created, &under_way, options, &created->engine, error);
    if (status == SPUME_OK)
        status = spume_restore(created, path, error);
    if (status != SPUME_OK) {
        spume_destroy(created);
        return status;
    }
    created->particles_at_start = created->shown.state.particles;
    *sim = created;
    return SPUME_OK;
}

void spume_destroy(spume_sim *sim) {
    if (!sim)
        return;
    if (sim->worker)
        thread_join(sim->worker);
    mirror_free(&sim->mirror);
    bool entered = device_enter(&sim->device, NULL) == SPUME_OK;
    engine_destroy(sim->engine);
    if (entered)
        device_leave(&sim->device);
    device_close(&sim->device);
    samples_free(&sim->samples);
    free(sim->order);
    free(sim);
}
