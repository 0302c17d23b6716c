#include "reference/kernel.h"
#include "reference/walls.h"

void reference_kick(Reference *r, size_t i) {
    double dt = r->control.dt / (uses(r, OPTION_INCOMPRESSIBLE) ? 1.0 : 2.0);
    SET_VECTOR(velocity, i, vec_add_scaled(VECTOR(velocity, i), VECTOR(acceleration, i), dt));
}

/* How far a particle's centre is from its nozzle after that travel, both in spacings. */
static double extruded(double travel) {
    return travel < 1 ? fmax(travel, 0) / 2 : travel - 0.5;
}

static double step_travel(const Reference *r, size_t i) {
    return vec_length(VECTOR(nozzle, i)) * r->control.dt / r->params.spacing;
}

/* Its mean over the coming step. */
static Vec carried_velocity(const Reference *r, size_t i) {
    double travel = NOZZLE_LENGTH - FOURTH(nozzle, i);
    double step = step_travel(r, i);
    return vec_scale(VECTOR(nozzle, i),
                     step > 0 ? (extruded(travel + step) - extruded(travel)) / step : 1);
}

void reference_drift(Reference *r, size_t i) {
    double dt = r->control.dt;
    Vec position = VECTOR(position, i);
    if (uses(r, OPTION_TENSION))
        position = vec_add(position, particle_shift(r, i));
    if (uses(r, OPTION_THICK))
        position = vec_add_scaled(position, VECTOR(shift, i), dt);
    Vec velocity = is_held(r, i) ? carried_velocity(r, i) : VECTOR(velocity, i);
    int solids = r->scenery->boundary.solid_count;
    for (int turn = 0; turn < walls_count(r); turn++) { /* the solids, then the tank, lid first */
        int wall = turn < solids ? walls_count(r) - solids + turn : walls_count(r) - 1 - turn;
        double reach = r->params.wall_gap + dt * (vec_length(velocity) + r->control.wall_speed);
        Distance distance = wall_distance(r, wall, position, reach);
        if (!(distance.value < reach))
            continue;
        Vec relative = vec_sub(velocity, collider_velocity(wall_owner(r, wall), position));
        double room = distance.value - r->params.wall_gap;
        if (room < 0) {
            position = vec_add_scaled(position, distance.normal, -room);
            room = 0;
        }
        double room_after = room + dt * vec_dot(relative, distance.normal);
        if (room_after < 0)
            velocity = vec_add_scaled(velocity, distance.normal, -room_after / dt);
    }
    position = vec_add_scaled(position, velocity, dt);
    if (is_held(r, i)) {
        FOURTH(nozzle, i) = fmax(FOURTH(nozzle, i) - step_travel(r, i), 0);
        velocity =
            is_held(r, i) ? carried_velocity(r, i) : vec_add(VECTOR(nozzle, i), VECTOR(pinch, i));
    }
    SET_VECTOR(position, i, position);
    SET_VECTOR(velocity, i, velocity);

    const Collider *drains = &r->scenery->colliders[1 + r->scenery->boundary.solid_count];
    for (int drain = 0; drain < r->scenery->boundary.drain_count; drain++)
        if (collider_distance(r, &drains[drain], position, 0).value < 0)
            SCALAR(id, i) = REMOVED_ID;
}

void reference_kick_drift(Reference *r, size_t i) {
    reference_kick(r, i);
    reference_drift(r, i);
}

/* fmin() makes a NaN the largest value. */
void reference_measure(Reference *r, size_t i) {
    r->totals[i][0] = fmin(vec_dot(VECTOR(velocity, i), VECTOR(velocity, i)), 1e30);
    if (!uses(r, OPTION_INCOMPRESSIBLE))
        r->totals[i][1] = fmin(vec_dot(VECTOR(acceleration, i), VECTOR(acceleration, i)), 1e30);
    r->totals[i][2] = fmax(SCALAR(density, i) - 1, 0);
}

void reference_end_step(Reference *r, size_t i) {
    if (!uses(r, OPTION_INCOMPRESSIBLE))
        reference_kick(r, i);
    reference_measure(r, i);
}
