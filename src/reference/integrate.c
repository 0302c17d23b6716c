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

static Vec nozzle_motion(const Reference *r, size_t i, Vec position) {
    const Boundary *boundary = &r->scenery->boundary;
    int carrier = (int)FOURTH(pinch, i), nozzle = carrier - 2;
    if (carrier == 0 || nozzle >= boundary->nozzle_count)
        return vec(0, 0, 0);
    int collider = nozzle < 0 ? 0 : 1 + boundary->solid_count + boundary->drain_count + nozzle;
    return collider_velocity(r, &r->scenery->colliders[collider], position);
}

/* Newton's method for the first place on the path with no distance, in the drain's frame. */
static bool meets_drain(const Reference *r, const Collider *drain, Vec start, Vec end) {
    Vec path =
        vec_add_scaled(vec_sub(end, start), collider_velocity(r, drain, start), -r->control.dt);
    double share = 0;
    for (int k = 0; k < 4; k++) {
        Distance distance = collider_distance(r, drain, vec_add_scaled(start, path, share),
                                              vec_length(path) + r->params.spacing / 10);
        if (distance.value < r->params.spacing / 1000)
            return true;
        double slope = vec_dot(distance.normal, path);
        share = slope < 0 ? fmin(share - distance.value / slope, 1) : 1;
    }
    return false;
}

void reference_drift(Reference *r, size_t i) {
    double dt = r->control.dt;
    Vec position = VECTOR(position, i);
    if (uses(r, OPTION_TENSION))
        position = vec_add(position, particle_shift(r, i));
    if (uses(r, OPTION_THICK))
        position = vec_add_scaled(position, VECTOR(shift, i), dt);
    Vec velocity = is_held(r, i) ? vec_add(carried_velocity(r, i), nozzle_motion(r, i, position))
                                 : VECTOR(velocity, i);
    stop_at_walls(r, i, dt, false, &position, &velocity);
    position = vec_add_scaled(position, velocity, dt);
    if (is_held(r, i)) {
        /* This countdown decides in which step a particle starts to grow, and is let go. In doubles
         * it would drift from the floats of other backends, and now and then decide otherwise. */
        FOURTH(nozzle, i) = (float)fmax(FOURTH(nozzle, i) - step_travel(r, i), 0);
        velocity =
            is_held(r, i) ? carried_velocity(r, i) : vec_add(VECTOR(nozzle, i), VECTOR(pinch, i));
        velocity = vec_add(velocity, nozzle_motion(r, i, position));
    }

    const Collider *drains = &r->scenery->colliders[1 + r->scenery->boundary.solid_count];
    for (int drain = 0; drain < r->scenery->boundary.drain_count; drain++)
        if (meets_drain(r, &drains[drain], VECTOR(position, i), position))
            SCALAR(id, i) = REMOVED_ID;
    Vec middle = vec_of(r->scenery->colliders[0].center);
    if (uses(r, OPTION_PERIODIC))
        position = vec_add(middle, shortest(r, vec_sub(position, middle)));
    SET_VECTOR(position, i, position);
    SET_VECTOR(velocity, i, velocity);
    if (uses(r, OPTION_ACCURATE) && uses(r, OPTION_CONTINUITY))
        FOURTH(velocity, i) = SCALAR(density, i);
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
