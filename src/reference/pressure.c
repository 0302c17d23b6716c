#include "reference/kernel.h"
#include "reference/walls.h"

void reference_begin_density(Reference *r, size_t i) {
    SCALAR(guess, i) = 0.4 * SCALAR(pressure, i);
    SCALAR(guess_step, i) = 0;
}

void reference_begin_divergence(Reference *r, size_t i) {
    SCALAR(guess, i) = SCALAR(guess_step, i) = 0;
    SET_VECTOR(predicted, i, VECTOR(velocity, i));
}

static Vec velocity_after_pressure(const Reference *r, size_t i, double dt) {
    if (is_held(r, i))
        return VECTOR(velocity, i);
    return vec_add_scaled(VECTOR(velocity, i), pressure_acceleration(r, i, &SCALAR(guess, 0)), dt);
}

void reference_predict(Reference *r, size_t i) {
    Vec velocity = velocity_after_pressure(r, i, r->control.solve_dt);
    double falling = is_held(r, i) ? 0 : r->control.unkicked;
    SET_VECTOR(predicted, i, vec_add_scaled(velocity, gravity_on(r, i), falling));
}

void reference_apply_density(Reference *r, size_t i) {
    SET_VECTOR(velocity, i, velocity_after_pressure(r, i, r->control.dt));
    SCALAR(pressure, i) = SCALAR(guess, i);
}

void reference_apply_divergence(Reference *r, size_t i) {
    SET_VECTOR(velocity, i, velocity_after_pressure(r, i, r->control.dt));
    SCALAR(pressure, i) += SCALAR(guess, i);
}

Vec body_acceleration(const Reference *r, const Collider *body, Vec point) {
    ptrdiff_t index = body - r->scenery->colliders;
    Vec torque = load_of(r, index, LOAD_PRESSURE, 1);
    Vec angular = vec(vec_dot(vec_of(body->turn_x), torque), vec_dot(vec_of(body->turn_y), torque),
                      vec_dot(vec_of(body->turn_z), torque));
    Vec force = load_of(r, index, LOAD_PRESSURE, 0), slide = vec_of(body->slide);
    if (body->slide.w == 0)
        force = vec_scale(slide, vec_dot(force, slide));
    return vec_add(vec_scale(force, body->velocity.w),
                   vec_cross(angular, offset_from(r, body, point, body->pivot)));
}

static double wall_density_change(const Reference *r, size_t i) {
    double dt = r->control.solve_dt;
    double change = dt * walls_density_rate(r, i, VECTOR(predicted, i));
    if (!r->scenery->boundary.moving)
        return change;
    Contacts contacts;
    find_contacts(r, VECTOR(position, i), &contacts);
    for (int k = 0; k < contacts.count; k++)
        change -= dt * dt *
                  vec_dot(contacts.each[k].gradient,
                          body_acceleration(r, contacts.each[k].body, VECTOR(position, i)));
    return change;
}

static double linear_density_change(const Reference *r, size_t i) {
    double rate = growth_around(r, i);
    EACH_NEIGHBOUR(j, i)
    rate += vec_dot(vec_sub(VECTOR(predicted, i), VECTOR(predicted, j)), pair_gradient(r, i, j));
    return r->control.solve_dt * rate + wall_density_change(r, i);
}

void iterate_pressure(Reference *r, size_t i, double density) {
    const Control *control = &r->control;
    double excess = density - 1;
    double diagonal =
        (double)control->solve_dt * control->solve_dt *
        (uses(r, OPTION_ACCURATE) ? FOURTH(correction_shear, i) : SCALAR(diagonal, i));
    if (uses(r, OPTION_ACCURATE)) {
        excess -= SCALAR(guess, i) / control->stiffness;
        diagonal += 1 / ((double)control->stiffness * r->params.pressure_spectrum);
    }
    double jacobi = excess / diagonal;
    double next =
        SCALAR(guess, i) + control->momentum * SCALAR(guess_step, i) + control->gain * jacobi;
    next = fmax(next, r->params.min_pressure);
    if (is_held(r, i) && !uses(r, OPTION_ACCURATE))
        next = SCALAR(guess, i);
    SCALAR(guess_step, i) = next - SCALAR(guess, i);
    SCALAR(guess, i) = next;
    r->totals[i][2] = is_held(r, i) ? 0 : fmax(density - 1, 0);
}

void reference_correct_density(Reference *r, size_t i) {
    iterate_pressure(r, i, SCALAR(density, i) + linear_density_change(r, i));
}

void reference_correct_divergence(Reference *r, size_t i) {
    iterate_pressure(r, i, fmin(SCALAR(density, i), 1) + linear_density_change(r, i));
}

void reference_correct_predicted(Reference *r, size_t i) {
    double density =
        pair_weight(r, i, i) + FOURTH(wall, i) + r->control.solve_dt * growth_around(r, i);
    EACH_NEIGHBOUR(j, i) {
        Vec relative = vec_sub(VECTOR(predicted, i), VECTOR(predicted, j));
        double dt = r->control.solve_dt;
        double summed = fmin(dt, 0.1 * r->params.spacing / vec_length(relative));
        Vec offset = vec_add_scaled(pair_offset(r, i, j), relative, summed);
        density += (dt - summed) * vec_dot(relative, pair_gradient(r, i, j));
        density += grown_share(r, j) * kernel(r, vec_length(offset), pair_radius(r, i, j));
    }
    iterate_pressure(r, i, density + wall_density_change(r, i));
}
