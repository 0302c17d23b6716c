#include "coupling/loads.h"

Load loads_of_set(const Model *model, const State *state, int set, size_t body) {
    const Float4 *sums = &state->loads[LOAD_AT(body, set)];
    const Collider *collider = &state->scenery.colliders[body];
    double mass = model->settings.mass;
    Vec force = vec_scale(vec_of(sums[0]), mass);
    Vec arm = vec_sub(vec_of(collider->pivot), vec_of(collider->center));
    return (Load){force, vec_add_scaled(vec_cross(arm, force), vec_of(sums[1]), mass)};
}

spume_status loads_measure(const Model *model, State *state, bool with_tank, spume_error *error) {
    Backend *backend = state->backend;
    Boundary *boundary = &state->scenery.boundary;
    int usual = boundary->weighs_tank;
    boundary->weighs_tank = with_tank;
    backend->ops->set_scenery(backend, &state->scenery);
    backend->ops->run(backend, model->settings.solver->measure_loads, GATE_OPEN, 0);
    boundary->weighs_tank = usual;
    backend->ops->set_scenery(backend, &state->scenery);
    backend->ops->read_later(backend, FIELD_load, 0, LOAD_AT(model_body_count(model), 0),
                             state->loads);
    return state_collect(state, error);
}
