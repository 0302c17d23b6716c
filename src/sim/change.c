/* The calls that change a running simulation's scene. */
#include "sim/sim.h"

static bool can_share_backend(const World *world, const World *old) {
    return world->settings.options == old->settings.options &&
           world->settings.params.radius == old->settings.params.radius &&
           world->scene->spacing == old->scene->spacing &&
           vec_length(vec_sub(world->scene->tank.shape.half, old->scene->tank.shape.half)) == 0;
}

static spume_status move_liquid(spume_sim *sim, World *world, spume_error *error) {
    World *old = sim->world;
    if (world->scene->dimensions != old->scene->dimensions)
        return FAIL(error, SPUME_ERROR_INPUT, "a running simulation cannot change its dimensions");
    /* The liquid keeps the speed that it has gained, whatever the new scene would give it. */
    if (world->settings.expected_speed < old->settings.expected_speed) {
        world->progress.speed_floor = old->settings.expected_speed;
        TRY(world_derive_settings(world, NULL, error));
    }
    if (world_control(old)->fault)
        return FAIL(error, SPUME_ERROR_UNSTABLE,
                    "the simulation has blown up; restore a checkpoint first");
    if (world_control(old)->max_speed >= world->settings.params.speed_limit)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "a sound speed of %g m/s is too low for liquid that moves at %.3g m/s",
                    world->settings.sound_speed, world_control(old)->max_speed);
    if (can_share_backend(world, old))
        return world_take_backend(world, old, error);
    Particles particles = {0};
    spume_status status = world_download(old, &particles, error);
    if (status == SPUME_OK)
        status = world_convert(world, &particles, &sim->listener, error);
    particles_free(&particles);
    return status;
}

/* Takes the edited description, if `status` says that editing worked. */
static spume_status apply(spume_sim *sim, spume_scene *edited, spume_status status,
                          spume_error *error) {
    if (status == SPUME_OK && (status = sim_enter(sim, error)) == SPUME_OK) {
        World *world = NULL;
        status = world_create(&sim->device, edited, sim->world, NULL, &world, error);
        if (status == SPUME_OK)
            status = move_liquid(sim, world, error);
        if (status == SPUME_OK)
            status = sim_adopt(sim, world, error);
        else if (!sim->world
                      ->backend) /* only a lost device fails once the backend is handed over */
            sim_adopt(sim, world, NULL);
        else
            world_destroy(world);
        sim_leave(sim, true, status);
    }
    spume_scene_destroy(edited);
    return status;
}

spume_status spume_set(spume_sim *sim, const char *key, const char *value, spume_error *error) {
    spume_scene *edited;
    TRY(description_copy(sim->world->description, &edited, error));
    return apply(sim, edited, spume_scene_set(edited, key, value, error), error);
}

spume_status spume_set_numbers(spume_sim *sim, const char *key, const double *numbers, size_t count,
                               spume_error *error) {
    spume_scene *edited;
    TRY(description_copy(sim->world->description, &edited, error));
    return apply(sim, edited, spume_scene_set_numbers(edited, key, numbers, count, error), error);
}
