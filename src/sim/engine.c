#include "sim/engine.h"

#include "backend/grid.h"
#include "sim/landing.h"
#include "sim/succession.h"
#include "state/describe.h"

#include <stdlib.h>

spume_status engine_derive_settings(Engine *engine, const Listener *listener, spume_error *error) {
    Model *model = &engine->model;
    State *state = &engine->state;
    Demands demands = {.speed = state->progress.speed_floor, .backend = state->backend};
    for (size_t body = 1; body < model_body_count(model); body++)
        demands.coupling = fmax(demands.coupling, describe_coupling(model, state, body));
    Settings settings;
    TRY(settings_derive(model->description, model->scene, demands, listener, &settings, error));
    state->progress.dyed = state->progress.dyed || scene_has_dye(model->scene);
    settings.options |= state->progress.dyed ? OPTION_DYE : 0;
    model->settings = settings;
    return SPUME_OK;
}

spume_status engine_create_without(const Device *device, const spume_scene *description,
                                   const Engine *previous, size_t removed, const Listener *listener,
                                   Engine **engine, spume_error *error) {
    Engine *created = calloc(1, sizeof *created);
    if (!created)
        return OUT_OF_MEMORY(error);
    Model *model = &created->model;
    State *state = &created->state;
    created->host_work.model = model;
    created->host_work.state = state;
    spume_status status =
        model_resolve(model, description, previous ? &previous->model : NULL, listener, error);
    if (status == SPUME_OK)
        status =
            state_begin(model, state, device, previous ? &previous->state.progress : NULL, error);
    if (status == SPUME_OK && previous)
        created->has_new_walls = succeed(model, state, &previous->model, &previous->state, removed);
    if (status == SPUME_OK)
        status = engine_derive_settings(created, listener, error);
    if (status == SPUME_OK)
        *engine = created;
    else
        engine_destroy(created);
    return status;
}

spume_status engine_create(const Device *device, const spume_scene *description,
                           const Engine *previous, const Listener *listener, Engine **engine,
                           spume_error *error) {
    return engine_create_without(device, description, previous, SIZE_MAX, listener, engine, error);
}

void engine_destroy(Engine *engine) {
    if (!engine)
        return;
    state_free(&engine->state);
    watch_close(&engine->host_work.watch);
    insertion_free(&engine->insertion);
    model_free(&engine->model);
    free(engine);
}

void engine_aim_at(Engine *engine, double landing) {
    engine->landing = landing;
    engine->state.control.remaining = (float)(landing - engine->state.progress.time);
}

void engine_plan(Engine *engine) {
    const Model *model = &engine->model;
    State *state = &engine->state;
    bool moving = !state->is_settling && bodies_moving(state->bodies, state->progress.time);
    bool has_free = moving && bodies_free(state->bodies);
    runner_plan(&engine->runner, model->settings.solver,
                (moving ? WHEN_MOVING : 0) | (has_free ? WHEN_FREE_BODIES : 0) |
                    (engine->host_work.watch.weighs ? WHEN_WEIGHED : 0) |
                    (model->scene->solid_count > 0 ? WHEN_SOLIDS : 0));
    engine->runner.load_count = has_free ? LOAD_AT(model_body_count(model), 0) : 0;
    /* Holding costs a few steps, and buys nothing where each is read back anyway. */
    state->control.holds_step =
        moving && !has_free && state->backend->ops->is_idle && !runner_has_loop(&engine->runner);
    state->scenery.boundary.moving = moving;
    describe_scenery(model, state, state->progress.time);
    if (engine->host_work.watch.capacity > 0)
        watch_aim(&engine->host_work.watch, model, state);
}

spume_status engine_refresh(Engine *engine, spume_error *error) {
    State *state = &engine->state;
    size_t count = state->control.count;
    if (engine->landing <= state->progress.time)
        engine_aim_at(engine, next_landing(&engine->model, state));
    state->backend->ops->set_params(state->backend, &engine->model.settings.params);
    engine_plan(engine);
    runner_start(&engine->runner, true, 0);
    bool done;
    TRY(runner_continue(&engine->runner, true, &done, error));
    state_record_control(state, count);
    return SPUME_OK;
}

static void choose_grid(Engine *engine) {
    Params *params = &engine->model.settings.params;
    const State *state = &engine->state;
    Vec size = vec_scale(engine->model.scene->tank.shape.half, 2);
    if (!model_has(&engine->model, OPTION_PERIODIC)) {
        grid_choose(vec_scale(size, 1 / params->radius), params->dimensions,
                    state->progress.capacity, params);
        return;
    }
    double skin = tuning_skin(&state->device->tuning, engine->model.settings.options);
    double reach = model_has(&engine->model, OPTION_ADAPTIVE) ? params->max_radius
                                                              : params->radius * (1 + skin);
    grid_choose_periodic(size, reach, state->progress.capacity, params);
}

static spume_status reserve(Engine *engine, size_t capacity, spume_error *error) {
    uint64_t before = engine->state.progress.capacity;
    engine->state.progress.capacity = (capacity + 255) / 256 * 256;
    choose_grid(engine);
    spume_status status = engine->state.backend->ops->reserve(
        engine->state.backend, engine->state.progress.capacity,
        (size_t)engine->model.settings.params.key_mask + 1, error);
    if (status != SPUME_OK) {
        engine->state.progress.capacity = before;
        choose_grid(engine);
    }
    return status;
}

static void start_runner(Engine *engine, size_t count) {
    engine->runner = (Runner){.backend = engine->state.backend,
                              .control = &engine->state.control,
                              .loads = engine->state.loads,
                              .fixed_batch = engine->state.device->tuning.batch,
                              .on_host = host_work_act,
                              .owner = &engine->host_work};
    engine->landing = 0; /* the new control block counts down to none yet */
    state_restart_control(&engine->model, &engine->state, count);
}

spume_status engine_upload(Engine *engine, const Particles *particles, spume_error *error) {
    TRY(state_check_count(&engine->model, &engine->state, (double)particles->count, error));
    state_drop_backend(&engine->state);
    Backend *backend;
    TRY(device_create_backend(engine->state.device, &engine->model.settings, &backend, error));
    engine->state.backend = backend;
    TRY(engine->state.backend->ops->set_volumes(engine->state.backend, engine->model.volumes,
                                                engine->model.volume_count, error));
    size_t capacity = particles->count > engine->state.progress.capacity
                          ? particles->count
                          : engine->state.progress.capacity;
    TRY(reserve(engine, capacity ? capacity : 1, error));
    particles_upload(particles, engine->state.backend, 0);
    start_runner(engine, particles->count);
    return SPUME_OK;
}

spume_status engine_load(Engine *engine, const Particles *particles, spume_error *error) {
    TRY(engine_upload(engine, particles, error));
    return engine_refresh(engine, error);
}

spume_status engine_take_backend(Engine *engine, Engine *from, spume_error *error) {
    Backend *backend = from->state.backend;
    TRY(backend->ops->set_volumes(backend, engine->model.volumes, engine->model.volume_count,
                                  error));
    engine->state.backend = backend;
    engine->step_cost = from->step_cost;
    from->state.backend = NULL;
    start_runner(engine, from->state.control.count);
    choose_grid(engine);
    return engine_refresh(engine, error);
}

spume_status engine_add(Engine *engine, const Particles *particles, spume_error *error) {
    size_t first = engine->state.control.count;
    size_t count = first + particles->count;
    if (count > engine->state.progress.capacity) {
        TRY(state_check_count(&engine->model, &engine->state, (double)count, error));
        const char *reason;
        double limit =
            device_particle_limit(engine->state.device, &engine->model.settings, &reason);
        TRY(reserve(engine, (size_t)fmin(1.5 * (double)count, limit), error));
    }
    particles_upload(particles, engine->state.backend, first);
    engine->state.control.count = (uint)count;
    engine->state.progress.emitted += particles->count;
    engine->state.progress.next_id += particles->count;
    return SPUME_OK;
}

spume_status engine_append(Engine *engine, const Particles *particles, spume_error *error) {
    if (particles->count == 0)
        return SPUME_OK;
    TRY(engine_add(engine, particles, error));
    return engine_refresh(engine, error);
}

spume_status engine_brush(Engine *engine, PassId pass, Float4 a, Float4 b, spume_error *error) {
    Params params = engine->model.settings.params;
    params.brush_a = a;
    params.brush_b = b;
    engine->state.backend->ops->set_params(engine->state.backend, &params);
    engine->state.backend->ops->run(engine->state.backend, pass, GATE_OPEN, 0);
    return engine_refresh(engine, error);
}

spume_status engine_rederive(Engine *engine, spume_error *error) {
    TRY(engine_derive_settings(engine, NULL, error));
    choose_grid(engine);
    return engine_refresh(engine, error);
}

spume_status engine_expect_speed(Engine *engine, double speed, spume_error *error) {
    if (speed <= 1.5 * engine->model.settings.expected_speed ||
        engine->model.settings.params.fixed_step)
        return SPUME_OK;
    double floor = engine->state.progress.speed_floor;
    engine->state.progress.speed_floor = speed;
    spume_status status = engine_derive_settings(engine, NULL, error);
    if (status != SPUME_OK) {
        engine->state.progress.speed_floor = floor;
        return status;
    }
    choose_grid(engine);
    return engine_refresh(engine, error);
}
