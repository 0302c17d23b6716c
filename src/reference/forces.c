#include "reference/kernel.h"
#include "reference/walls.h"

Vec pressure_acceleration(const Reference *r, size_t i, const double *stress) {
    Vec sum = vec_scale(VECTOR(wall, i), -stress[i]);
    EACH_NEIGHBOUR(j, i)
    sum = vec_add_scaled(sum, pair_gradient(r, i, j), -(stress[i] + stress[j]));
    return sum;
}

Vec viscosity_between_particles(const Reference *r, size_t i, FieldId field) {
    Vec velocity = vector_of(r, field, i);
    Vec sum = {0};
    EACH_NEIGHBOUR(j, i)
    sum = vec_add_scaled(sum, vec_sub(velocity, vector_of(r, field, j)),
                         2 * r->params.viscosity * pair_slope(r, i, j));
    return sum;
}

Vec friction_of_walls(const Reference *r, size_t i, FieldId field) {
    Vec velocity = vector_of(r, field, i);
    Vec sum = {0};
    if (!uses(r, OPTION_NO_SLIP))
        return sum;
    Contacts contacts;
    find_contacts(r, VECTOR(position, i), &contacts);
    /* Where pressure is solved for, a free body counts with its velocity from before the step. */
    double since = uses(r, OPTION_ACCURATE_SOLVE) ? r->control.dt : 0;
    for (int k = 0; k < contacts.count; k++) {
        const Contact *contact = &contacts.each[k];
        Vec seen = vec_add_scaled(velocity, vec_of(contact->body->acceleration), since);
        sum = vec_add(sum, contact_friction(r, contact, VECTOR(position, i), seen));
    }
    return sum;
}

Vec viscous_acceleration(const Reference *r, size_t i, FieldId field) {
    return vec_add(viscosity_between_particles(r, i, field), friction_of_walls(r, i, field));
}

/* Monaghan's, whose smoothing length is half the support radius. */
static Vec artificial_viscosity(const Reference *r, size_t i) {
    double length = r->params.radius / 2;
    Vec sum = {0};
    EACH_NEIGHBOUR(j, i) {
        Vec offset = pair_offset(r, i, j);
        double approach = vec_dot(vec_sub(VECTOR(velocity, i), VECTOR(velocity, j)), offset);
        if (approach < 0)
            sum = vec_add_scaled(sum, pair_gradient(r, i, j),
                                 r->params.damping * approach /
                                     (vec_dot(offset, offset) + 0.01 * length * length));
    }
    return sum;
}

void reference_viscous_forces(Reference *r, size_t i) {
    Vec sum = vec_add(body_force_on(r, i), artificial_viscosity(r, i));
    if (!uses(r, OPTION_IMPLICIT_VISCOSITY))
        sum = vec_add(sum, viscous_acceleration(r, i, FIELD_velocity));
    SET_VECTOR(acceleration, i, is_held(r, i) ? vec(0, 0, 0) : sum);
}

void reference_forces(Reference *r, size_t i) {
    reference_viscous_forces(r, i);
    if (is_held(r, i))
        return;
    Vec pressure = pressure_acceleration(r, i, &FOURTH(velocity, 0));
    SET_VECTOR(acceleration, i, vec_add(VECTOR(acceleration, i), pressure));
}
