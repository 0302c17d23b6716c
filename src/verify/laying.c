#include "verify/laying.h"

#include "base/noise.h"
#include "verify/surfaces.h"

static bool is_taken(const Engine *engine, const Particles *laid, size_t count, Vec at) {
    Vec position = vec_sub(at, engine->state.progress.origin);
    for (size_t i = 0; i < count; i++)
        if (vec_length(vec_sub(vec_of(laid->position[i]), position)) <
            0.8 * engine->model.scene->spacing)
            return true;
    return false;
}

/* Where density and pressure are carried, they start as those of liquid under some load. */
static spume_status add(const Engine *engine, Particles *laid, Vec at, Vec velocity,
                        spume_error *error) {
    TRY(particles_reserve(laid, laid->count + 1, error));
    const Settings *settings = &engine->model.settings;
    size_t i = particles_add(laid);
    double load = 1 + 0.5 * noise((uint32_t)i);
    laid->position[i] =
        float4_of(vec_sub(at, engine->state.progress.origin), settings->params.radius);
    laid->velocity[i] = float4_of(velocity, 0);
    laid->id[i] = (uint32_t)(engine->state.progress.next_id + i);
    laid->dye[i] =
        settings_have(settings, OPTION_DYE) ? dye_of(vec(load - 0.5, 0.5, 1.5 - load)) : NO_DYE;
    laid->density[i] = (float)(1 + 0.01 * load);
    /* The accurate solve starts from all of it, and so much would leave nothing compressed. */
    load *= settings_have(settings, OPTION_ACCURATE_SOLVE) ? 0.02 : 1;
    laid->pressure[i] = (float)(load * settings->expected_speed * settings->expected_speed);
    return SPUME_OK;
}

spume_status lay_particle(const Engine *engine, Particles *laid, Vec at, Vec velocity,
                          spume_error *error) {
    return is_taken(engine, laid, laid->count, at) ? SPUME_OK
                                                   : add(engine, laid, at, velocity, error);
}

spume_status lay_ball(const Engine *engine, Particles *laid, Ball ball, spume_error *error) {
    int dimensions = engine->model.scene->dimensions;
    double pitch = engine->model.scene->spacing / pow(ball.density, 1.0 / dimensions);
    double jitter = (ball.scattered ? 0.35 : 0.12) * pitch;
    int reach = (int)(ball.radius / pitch);
    int depth = dimensions == 3 ? reach : 0;
    size_t before = laid->count;
    for (int z = -reach; z <= reach; z++)
        for (int y = -depth; y <= depth; y++)
            for (int x = -reach; x <= reach; x++) {
                uint32_t key = 2 * (uint32_t)laid->count;
                Vec site = vec_scale(vec(x, y, z), pitch);
                Vec at = vec_add(vec_add(ball.center, site), noise_vector(dimensions, key, jitter));
                Vec velocity =
                    vec_add(ball.velocity, noise_vector(dimensions, key + 1, ball.shake));
                if (vec_length(site) <= ball.radius &&
                    surface_clearance(engine, at) > 0.3 * engine->model.scene->spacing &&
                    !is_taken(engine, laid, before, at))
                    TRY(add(engine, laid, at, velocity, error));
            }
    return SPUME_OK;
}
