#include "coupling/coupling.h"

#include "coupling/seepage.h"
#include "state/describe.h"

#include <string.h>

/* In spacings: the layer of liquid that a wall drags along within a step, with a margin. */
static double dragged_depth(const Model *model, double dt) {
    double spacing = model->scene->spacing;
    double depth = model->scene->material.viscosity * dt / (spacing * spacing);
    return 2 * fmin(depth, sqrt(depth));
}

/* A force that is explicit for a body overshoots if the liquid that answers within a step outweighs
 * it. So the accurate scheme gives it at least that liquid's inertia, which changes no balance of
 * forces, and is less than the liquid around it adds anyway. */
static void burden_light_bodies(const Model *model, State *state, double dt) {
    const Settings *settings = &model->settings;
    double dragged = settings_have(settings, OPTION_NO_SLIP) ? dragged_depth(model, dt) : 0;
    for (size_t body = 1; body <= model->scene->solid_count; body++) {
        /* A solve does not foresee a joint's spring or its limits. */
        bool is_jointed = scene_body(model->scene, body)->joint.kind != JOINT_NONE;
        double depth = dragged + (!settings_have(settings, OPTION_INCOMPRESSIBLE) ? 0.3
                                  : is_jointed                                    ? 0.5
                                                                                  : 0);
        double area = bodies_mobility(state->bodies, body).area;
        double wet = area > 0 ? seepage_wet_area(model, state, body) / area : 0;
        bodies_burden(state->bodies, body,
                      fmax(1, depth * wet * describe_coupling(model, state, body)));
    }
}

static void add_loads(const Model *model, const State *state, int set, double dt, Load *loads) {
    for (size_t body = 1; body <= model->scene->solid_count; body++) {
        double share = 1;
        if (set == LOAD_FRICTION && !model_has(model, OPTION_ACCURATE))
            share = 1 / fmax(1, describe_coupling(model, state, body) * dragged_depth(model, dt));
        loads[body] = loads_add(loads[body], loads_of_set(model, state, set, body), share);
    }
}

static void add_explicit_loads(const Model *model, State *state, double dt, Load *loads) {
    if (!model_has(model, OPTION_INCOMPRESSIBLE))
        add_loads(model, state, LOAD_PRESSURE, dt, loads);
    if (model_has(model, OPTION_NO_SLIP | OPTION_ACCURATE))
        add_loads(model, state, LOAD_FRICTION, dt, loads);
    if (!model_has(model, OPTION_ACCURATE))
        return;
    burden_light_bodies(model, state, dt);
    for (size_t body = 1; body <= model->scene->solid_count; body++)
        loads[body] = loads_add(loads[body], seepage_load(model, state, body), 1);
}

static void kick_and_plan(const Model *model, State *state, double time, double dt) {
    size_t count = model_body_count(model);
    Load loads[BODY_SLOTS];
    memset(loads, 0, count * sizeof *loads);
    add_explicit_loads(model, state, dt, loads);
    Vec before[BODY_SLOTS];
    double kicks[BODY_SLOTS];
    for (size_t body = 0; body < count; body++)
        before[body] = bodies_state(state->bodies, body)->velocity;
    bodies_drive(state->bodies, dt);
    bodies_kick(state->bodies, state->gravity, loads, dt);
    for (size_t body = 0; body < count; body++)
        kicks[body] =
            vec_length(vec_sub(bodies_state(state->bodies, body)->velocity, before[body]));
    bodies_plan(state->bodies, time, dt);
    /* A contact may cancel the kick, but the jolt of a collision does not last. */
    for (size_t body = 0; body < count; body++) {
        Vec change = vec_sub(bodies_state(state->bodies, body)->velocity, before[body]);
        state->accelerations[body] =
            vec_scale(vec_unit(change), fmin(vec_length(change), kicks[body]) / dt);
        if (scene_body(model->scene, body)->joint.kind == JOINT_HINGE)
            state->accelerations[body] = vec(0, 0, 0);
    }
}

void coupling_plan(const Model *model, State *state, double time, double dt) {
    if (bodies_free(state->bodies))
        kick_and_plan(model, state, time, dt);
    else
        bodies_plan(state->bodies, time, dt);
    describe_scenery(model, state, time);
}

void coupling_push(const Model *model, State *state, double time, double dt) {
    Load loads[BODY_SLOTS];
    memset(loads, 0, model_body_count(model) * sizeof *loads);
    add_loads(model, state, LOAD_PRESSURE, dt, loads);
    bodies_kick(state->bodies, vec(0, 0, 0), loads, dt);
    bodies_plan(state->bodies, time, dt);
    describe_scenery(model, state, time);
}

void coupling_move(const Model *model, State *state, double time, double dt) {
    bodies_move(state->bodies, time, dt);
    describe_scenery(model, state, time + dt);
}
