/* The calls that change a running simulation's scene. */
#include "api/sim.h"
#include "sim/fill.h"
#include "sim/succession.h"

#include <stdlib.h>
#include <string.h>

static bool can_share_backend(const Engine *engine, const Engine *old) {
    return engine->model.settings.options == old->model.settings.options &&
           engine->model.settings.params.radius == old->model.settings.params.radius &&
           engine->model.scene->spacing == old->model.scene->spacing &&
           vec_length(vec_sub(engine->model.scene->tank.shape.half,
                              old->model.scene->tank.shape.half)) == 0;
}

/* Resampling keeps clear of walls by itself, and keeps the volume. */
static spume_status pass_particles(spume_sim *sim, Engine *engine, Particles *particles,
                                   spume_error *error) {
    Engine *old = sim->engine;
    if (engine->has_new_walls && engine->model.scene->spacing == old->model.scene->spacing)
        TRY(clear_new_walls(&engine->model, &engine->state, &old->model, &old->state, particles,
                            error));
    size_t covered = old->state.control.count - particles->count;
    if (covered == 0 && can_share_backend(engine, old))
        return engine_take_backend(engine, old, error);
    TRY(engine_convert(engine, particles, &sim->listener, error));
    if (covered > 0)
        tell(
            &sim->listener, SPUME_NOTE_WARNING,
            "the change puts %zu particles inside a solid or outside the tank, so they are removed",
            covered);
    return SPUME_OK;
}

static spume_status move_liquid(spume_sim *sim, Engine *engine, spume_error *error) {
    Engine *old = sim->engine;
    if (engine->model.scene->dimensions != old->model.scene->dimensions)
        return FAIL(error, SPUME_ERROR_INPUT, "a running simulation cannot change its dimensions");
    /* The liquid keeps the speed that it has gained, whatever the new scene would give it. */
    if (engine->model.settings.expected_speed < old->model.settings.expected_speed) {
        engine->state.progress.speed_floor = old->model.settings.expected_speed;
        TRY(engine_derive_settings(engine, NULL, error));
    }
    if (old->state.control.fault)
        return FAIL(error, SPUME_ERROR_UNSTABLE,
                    "the simulation has blown up; restore a checkpoint first");
    if (old->state.control.max_speed >= engine->model.settings.params.speed_limit)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "a sound speed of %g m/s is too low for liquid that moves at %.3g m/s",
                    engine->model.settings.sound_speed, old->state.control.max_speed);
    if (can_share_backend(engine, old) && !engine->has_new_walls)
        return engine_take_backend(engine, old, error);
    Particles particles = {0};
    spume_status status = state_download(&old->state, &particles, error);
    if (status == SPUME_OK)
        status = pass_particles(sim, engine, &particles, error);
    particles_free(&particles);
    return status;
}

/* Takes the edited description, if `status` says that editing worked. */
static spume_status apply(spume_sim *sim, spume_scene *edited, size_t removed, spume_status status,
                          spume_error *error) {
    if (status == SPUME_OK && (status = sim_enter(sim, error)) == SPUME_OK) {
        Engine *engine = NULL;
        Listener listener = news_listener(&sim->news);
        status = engine_create_without(&sim->device, edited, sim->engine, removed, &listener,
                                       &engine, error);
        if (status == SPUME_OK)
            status = move_liquid(sim, engine, error);
        if (status == SPUME_OK)
            status = sim_adopt(sim, engine, error);
        else if (!sim->engine->state
                      .backend) /* handed over, after which only a lost device fails */
            sim_adopt(sim, engine, NULL);
        else
            engine_destroy(engine);
        news_end(&sim->news, status == SPUME_OK);
        sim_leave(sim, true, status);
    }
    spume_scene_destroy(edited);
    return status;
}

/* The index in a key such as "solids.2" that is given no value, or SIZE_MAX. */
static size_t removed_solid(const char *key, const char *value) {
    static const char list[] = "solids.";
    if (value || !key || strncmp(key, list, strlen(list)) != 0)
        return SIZE_MAX;
    char *end;
    size_t index = strtoul(key + strlen(list), &end, 10);
    return *end ? SIZE_MAX : index;
}

static spume_status begin_edit(const spume_sim *sim, const char *key, spume_scene **edited,
                               spume_error *error) {
    if (key && strncmp(key, "fluid", 5) == 0 && (key[5] == '.' || key[5] == 0))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%.64s: 'fluid' is only the liquid at the start; a running simulation takes "
                    "spume_add_liquid() and spume_remove_liquid()",
                    key);
    return description_copy(sim->engine->model.description, edited, error);
}

spume_status spume_set(spume_sim *sim, const char *key, const char *value, spume_error *error) {
    spume_scene *edited;
    TRY(begin_edit(sim, key, &edited, error));
    return apply(sim, edited, removed_solid(key, value), spume_scene_set(edited, key, value, error),
                 error);
}

spume_status spume_set_numbers(spume_sim *sim, const char *key, const double *numbers, size_t count,
                               spume_error *error) {
    spume_scene *edited;
    TRY(begin_edit(sim, key, &edited, error));
    return apply(sim, edited, SIZE_MAX, spume_scene_set_numbers(edited, key, numbers, count, error),
                 error);
}
