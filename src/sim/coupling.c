/* Steps the bodies along with the liquid. They move on the host, so while any can move, steps are
 * queued one at a time. */
#include "sim/world.h"

Load world_load_on(const World *world, int set, size_t body) {
    size_t slot = (size_t)set * BODY_SLOTS + body;
    const Loads *loads = &world->runner.report.loads;
    const Collider *collider = &world->boundary.colliders[body];
    Vec force = vec_scale(vec_of(loads->force[slot]), world->settings.mass);
    Vec arm = vec_sub(vec_of(collider->pivot), vec_of(collider->center));
    return (Load){force, vec_add_scaled(vec_cross(arm, force), vec_of(loads->torque[slot]),
                                        world->settings.mass)};
}

static void add_loads(const World *world, int set, double dt, Load *loads) {
    for (size_t body = 1; body <= world->scene->solid_count; body++) {
        double share = 1;
        if (set == LOAD_FRICTION) {
            /* Friction is explicit for the body, and would overshoot if the liquid that it drags
             * along within a step outweighed the body. */
            double spacing = world->scene->spacing;
            double depth = world->scene->material.viscosity * dt / (spacing * spacing);
            share = 1 / fmax(1, 2 * world_body_coupling(world, body) * fmin(depth, sqrt(depth)));
        }
        Load load = world_load_on(world, set, body);
        loads[body].force = vec_add_scaled(loads[body].force, load.force, share);
        loads[body].torque = vec_add_scaled(loads[body].torque, load.torque, share);
    }
}

void world_begin_body_step(World *world) {
    double dt = world_control(world)->dt;
    Load loads[BODY_SLOTS] = {0};
    if (bodies_free(world->bodies) && !settings_have(&world->settings, OPTION_INCOMPRESSIBLE))
        add_loads(world, LOAD_PRESSURE, dt, loads);
    if (bodies_free(world->bodies) && settings_have(&world->settings, OPTION_NO_SLIP))
        add_loads(world, LOAD_FRICTION, dt, loads);
    bodies_kick(world->bodies, world->scene->gravity, loads, dt);
    bodies_plan(world->bodies, world->progress.time, dt);
    world->journey.bodies_time = world->progress.time;
    world_send_boundary(world);
}

void world_on_bodies(void *owner, ActionKind kind) {
    World *world = owner;
    double dt = world_control(world)->dt;
    if (kind == ACTION_MOVE_BODIES) {
        bodies_move(world->bodies, world->journey.bodies_time, dt);
        world->journey.bodies_time += dt;
        world_send_boundary(world);
        return;
    }
    Load loads[BODY_SLOTS] = {0};
    add_loads(world, LOAD_PRESSURE, dt, loads);
    bodies_kick(world->bodies, vec(0, 0, 0), loads, dt);
    bodies_plan(world->bodies, world->journey.bodies_time, dt);
    world_send_boundary(world);
    world->backend->ops->set_control(world->backend, world_control(world));
}
