#include "sim/world.h"

#include "backend/grid.h"

#include <stdlib.h>
#include <string.h>

/* Sizes are not compared, as a thin solid's follows the spacing. */
static bool same_place(const Shape *a, const Shape *b) {
    Quat p = a->pose.rotation;
    Quat q = b->pose.rotation;
    return a->kind == b->kind && vec_length(vec_sub(a->pose.position, b->pose.position)) == 0 &&
           p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w;
}

/* A solid that has not itself been edited keeps where the liquid or the host has taken it. */
static void continue_bodies(World *world, const World *previous) {
    const Scene *scene = world->scene;
    if (bodies_state(previous->bodies, 0)->steered &&
        same_place(&scene->tank.shape, &previous->scene->tank.shape))
        *bodies_state(world->bodies, 0) = *bodies_state(previous->bodies, 0);
    bool taken[MAX_SOLIDS] = {0};
    for (size_t now = 0; now < scene->solid_count; now++)
        for (size_t before = 0; before < previous->scene->solid_count; before++) {
            if (taken[before] ||
                !same_place(&scene->solids[now].shape, &previous->scene->solids[before].shape))
                continue;
            taken[before] = true;
            const BodyState *state = bodies_state(previous->bodies, 1 + before);
            if (state->steered ||
                (scene->solids[now].density > 0 && previous->scene->solids[before].density > 0))
                *bodies_state(world->bodies, 1 + now) = *state;
            break;
        }
}

/* A changed emitter starts from now, and owes nothing for the past. */
static void continue_emitters(World *world, const World *previous) {
    for (size_t k = 0; k < world->scene->emitter_count; k++) {
        const Emitter *now = &world->scene->emitters[k];
        const Emitter *before =
            k < previous->scene->emitter_count ? &previous->scene->emitters[k] : NULL;
        if (before && now->rate == before->rate && now->start == before->start &&
            now->stop == before->stop)
            continue;
        /* A nozzle finishes the layer that it has begun. */
        double *poured = &world->progress.poured[k];
        double begun = before && scene_is_accurate(world->scene)
                           ? *poured - before->rate * fmax(world->progress.time - before->start, 0)
                           : 0;
        *poured = now->rate * fmax(world->progress.time - now->start, 0) + fmax(begun, 0);
        world->progress.withheld[k] = 0;
    }
}

spume_status world_derive_settings(World *world, const Listener *listener, spume_error *error) {
    Demands demands = {.speed = world->progress.speed_floor, .backend = world->backend};
    for (size_t body = 1; body <= world->scene->solid_count; body++)
        demands.coupling = fmax(demands.coupling, world_body_coupling(world, body));
    Settings settings;
    TRY(settings_derive(world->description, world->scene, demands, listener, &settings, error));
    world->settings = settings;
    return SPUME_OK;
}

static spume_status resolve(World *world, const spume_scene *description, const World *previous,
                            const Listener *listener, spume_error *error) {
    TRY(description_copy(description, &world->description, error));
    TRY(scene_resolve(description, previous ? previous->scene : NULL, listener, &world->scene,
                      error));
    world->progress =
        previous ? previous->progress : (Progress){.spacing = world->scene->spacing, .caution = 1};
    TRY(bodies_create(world->scene, world->progress.time, &world->bodies, error));
    if (previous) {
        continue_bodies(world, previous);
        continue_emitters(world, previous);
    }
    TRY(world_collect_volumes(world, error));
    return world_derive_settings(world, listener, error);
}

spume_status world_create(const Device *device, const spume_scene *description,
                          const World *previous, const Listener *listener, World **world,
                          spume_error *error) {
    World *created = calloc(1, sizeof *created);
    if (!created)
        return OUT_OF_MEMORY(error);
    created->device = device;
    spume_status status = resolve(created, description, previous, listener, error);
    if (status == SPUME_OK)
        *world = created;
    else
        world_destroy(created);
    return status;
}

void world_destroy(World *world) {
    if (!world)
        return;
    if (world->backend)
        world->backend->ops->destroy(world->backend);
    insertion_free(&world->insertion);
    points_free(&world->points);
    free(world->volumes);
    bodies_destroy(world->bodies);
    scene_destroy(world->scene);
    spume_scene_destroy(world->description);
    free(world);
}

spume_status world_check_count(const World *world, double count, spume_error *error) {
    const char *reason;
    double limit = device_particle_limit(world->device, &world->settings, &reason);
    if (count <= limit)
        return SPUME_OK;
    return description_fail(world->description,
                            isnan(world->scene->particles) ? "spacing" : "particles", error,
                            SPUME_ERROR_LIMIT,
                            "the scene asks for %.0f particles, but only %.0f fit in %s on the %s "
                            "backend; use a larger spacing or fewer particles",
                            count, limit, reason, device_backend_name(world->device));
}

static void choose_grid(World *world) {
    Params *params = &world->settings.params;
    grid_choose(vec_scale(world->scene->tank.shape.half, 2 / params->radius),
                world->scene->dimensions, world->progress.capacity, params);
}

static spume_status reserve(World *world, size_t capacity, spume_error *error) {
    uint64_t before = world->progress.capacity;
    world->progress.capacity = (capacity + 255) / 256 * 256;
    choose_grid(world);
    spume_status status =
        world->backend->ops->reserve(world->backend, world->progress.capacity,
                                     (size_t)world->settings.params.key_mask + 1, error);
    if (status != SPUME_OK) {
        world->progress.capacity = before;
        choose_grid(world);
    }
    return status;
}

static void start_runner(World *world, size_t count) {
    const Progress *progress = &world->progress;
    const Params *params = &world->settings.params;
    bool adapts = settings_have(&world->settings, OPTION_ADAPTIVE);
    world->runner = (Runner){.backend = world->backend,
                             .fixed_batch = world->device->tuning.batch,
                             .on_bodies = world_on_bodies,
                             .owner = world};
    world->landing = 0; /* the new control block counts down to none yet */
    *world_control(world) =
        (Control){.count = (uint)count,
                  .last_dt = (float)progress->last_dt,
                  .last_solve_dt = (float)progress->last_solve_dt,
                  .peak_compression = (float)progress->peak_compression,
                  .caution = (float)progress->caution,
                  .cell = fminf(fmaxf(adapts ? (float)progress->cell : 0, params->radius),
                                params->max_radius),
                  .effort = (int)progress->effort,
                  .stiffness = fmaxf((float)progress->stiffness, params->least_stiffness)};
    world->backend->ops->set_control(world->backend, world_control(world));
}

spume_status world_upload(World *world, const Particles *particles, spume_error *error) {
    TRY(world_check_count(world, (double)particles->count, error));
    if (world->backend)
        world->backend->ops->destroy(world->backend);
    world->backend = NULL;
    Backend *backend;
    TRY(device_create_backend(world->device, &world->settings, &backend, error));
    world->backend = backend;
    TRY(world->backend->ops->set_volumes(world->backend, world->volumes, world->volume_count,
                                         error));
    size_t capacity =
        particles->count > world->progress.capacity ? particles->count : world->progress.capacity;
    TRY(reserve(world, capacity ? capacity : 1, error));
    particles_upload(particles, world->backend, 0);
    start_runner(world, particles->count);
    return SPUME_OK;
}

spume_status world_load(World *world, const Particles *particles, spume_error *error) {
    TRY(world_upload(world, particles, error));
    return world_refresh(world, error);
}

spume_status world_take_backend(World *world, World *from, spume_error *error) {
    Backend *backend = from->backend;
    TRY(backend->ops->set_volumes(backend, world->volumes, world->volume_count, error));
    world->backend = backend;
    world->step_cost = from->step_cost;
    from->backend = NULL;
    start_runner(world, world_control(from)->count);
    choose_grid(world);
    return world_refresh(world, error);
}

spume_status world_append(World *world, const Particles *particles, spume_error *error) {
    size_t first = world_control(world)->count;
    size_t count = first + particles->count;
    if (count > world->progress.capacity) {
        TRY(world_check_count(world, (double)count, error));
        const char *reason;
        double limit = device_particle_limit(world->device, &world->settings, &reason);
        TRY(reserve(world, (size_t)fmin(1.5 * (double)count, limit), error));
    }
    particles_upload(particles, world->backend, first);
    world_control(world)->count = (uint)count;
    world->progress.emitted += particles->count;
    world->progress.next_id += particles->count;
    return world_refresh(world, error);
}

spume_status world_download(World *world, Particles *particles, spume_error *error) {
    TRY(particles_download(particles, world->backend, world_control(world)->count, error));
    return device_check_reads(world->device, error);
}

spume_status world_run(World *world, PassId pass, size_t points, spume_error *error) {
    world->backend->ops->run(world->backend, pass, GATE_OPEN, points);
    return world->backend->ops->collect(world->backend, &world->runner.report, error);
}

spume_status world_brush(World *world, PassId pass, Float4 a, Float4 b, spume_error *error) {
    Params params = world->settings.params;
    params.brush_a = a;
    params.brush_b = b;
    world->backend->ops->set_params(world->backend, &params);
    world->backend->ops->run(world->backend, pass, GATE_OPEN, 0);
    return world_refresh(world, error);
}

spume_status world_expect_speed(World *world, double speed, spume_error *error) {
    if (speed <= 1.5 * world->settings.expected_speed || world->settings.params.fixed_step)
        return SPUME_OK;
    double floor = world->progress.speed_floor;
    world->progress.speed_floor = speed;
    spume_status status = world_derive_settings(world, NULL, error);
    if (status != SPUME_OK) {
        world->progress.speed_floor = floor;
        return status;
    }
    choose_grid(world);
    return world_refresh(world, error);
}
