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

spume_status world_measure_loads(World *world, spume_error *error) {
    return world_run(world, world->settings.solver->measure_loads, 0, error);
}

static Load sum_of(Load a, Load b, double share) {
    return (Load){vec_add_scaled(a.force, b.force, share),
                  vec_add_scaled(a.torque, b.torque, share)};
}

Load world_measured_load(const World *world, size_t body) {
    return sum_of(world_load_on(world, LOAD_MEASURED, body), world_seepage(world, body), 1);
}

/* In spacings: the layer of liquid that a wall drags along within a step, with a margin. */
static double dragged_depth(const World *world, double dt) {
    double spacing = world->scene->spacing;
    double depth = world->scene->material.viscosity * dt / (spacing * spacing);
    return 2 * fmin(depth, sqrt(depth));
}

/* A force that is explicit for a body overshoots if the liquid that answers within a step outweighs
 * it. So the accurate scheme gives it at least that liquid's inertia, which changes no balance of
 * forces, and is less than the liquid around it adds anyway. */
static void burden_light_bodies(World *world, double dt) {
    const Settings *settings = &world->settings;
    double depth = (settings_have(settings, OPTION_INCOMPRESSIBLE) ? 0 : 0.3) +
                   (settings_have(settings, OPTION_NO_SLIP) ? dragged_depth(world, dt) : 0);
    for (size_t body = 1; body <= world->scene->solid_count; body++) {
        double area = bodies_mobility(world->bodies, body).area;
        double wet = area > 0 ? world_wet_area(world, body) / area : 0;
        bodies_burden(world->bodies, body, fmax(1, depth * wet * world_body_coupling(world, body)));
    }
}

static void add_loads(const World *world, int set, double dt, Load *loads) {
    for (size_t body = 1; body <= world->scene->solid_count; body++) {
        double share = 1;
        if (set == LOAD_FRICTION && !settings_have(&world->settings, OPTION_ACCURATE))
            share = 1 / fmax(1, world_body_coupling(world, body) * dragged_depth(world, dt));
        loads[body] = sum_of(loads[body], world_load_on(world, set, body), share);
    }
}

static void add_explicit_loads(World *world, double dt, Load *loads) {
    if (!settings_have(&world->settings, OPTION_INCOMPRESSIBLE))
        add_loads(world, LOAD_PRESSURE, dt, loads);
    if (settings_have(&world->settings, OPTION_NO_SLIP | OPTION_ACCURATE))
        add_loads(world, LOAD_FRICTION, dt, loads);
    if (!settings_have(&world->settings, OPTION_ACCURATE))
        return;
    burden_light_bodies(world, dt);
    for (size_t body = 1; body <= world->scene->solid_count; body++)
        loads[body] = sum_of(loads[body], world_seepage(world, body), 1);
}

void world_begin_body_step(World *world) {
    double dt = world_control(world)->dt;
    Load loads[BODY_SLOTS] = {0};
    if (bodies_free(world->bodies))
        add_explicit_loads(world, dt, loads);
    size_t count = 1 + world->scene->solid_count;
    Vec before[BODY_SLOTS];
    double kicks[BODY_SLOTS];
    for (size_t body = 0; body < count; body++)
        before[body] = bodies_state(world->bodies, body)->velocity;
    bodies_kick(world->bodies, world->scene->gravity, loads, dt);
    for (size_t body = 0; body < count; body++)
        kicks[body] =
            vec_length(vec_sub(bodies_state(world->bodies, body)->velocity, before[body]));
    bodies_plan(world->bodies, world->progress.time, dt);
    /* A contact may cancel the kick, but the jolt of a collision does not last. */
    for (size_t body = 0; body < count; body++) {
        Vec change = vec_sub(bodies_state(world->bodies, body)->velocity, before[body]);
        world->journey.accelerations[body] =
            vec_scale(vec_unit(change), fmin(vec_length(change), kicks[body]) / dt);
    }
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
