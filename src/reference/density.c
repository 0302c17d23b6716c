#include "reference/kernel.h"
#include "reference/walls.h"

double crowding_around(const Reference *r, size_t i) {
    double count = 1;
    EACH_NEIGHBOUR(j, i)
    count += clamp(2.5 * (1 - pow(vec_length(pair_offset(r, i, j)) / r->params.radius, 2)), 0, 1);
    return count / r->params.lattice_crowding;
}

double growth_from(const Reference *r, size_t j, double distance, double radius) {
    if (grown_share(r, j) == 0 || grown_share(r, j) == 1)
        return 0;
    return kernel(r, distance, radius) * vec_length(VECTOR(nozzle, j)) / r->params.spacing;
}

double growth_around(const Reference *r, size_t i) {
    double rate = growth_from(r, i, 0, FOURTH(position, i));
    EACH_NEIGHBOUR(j, i)
    rate += growth_from(r, j, vec_length(pair_offset(r, i, j)), pair_radius(r, i, j));
    return rate;
}

static void sum_density(Reference *r, size_t i) {
    double walls = update_wall_field(r, i);
    double density = walls + pair_weight(r, i, i);
    EACH_NEIGHBOUR(j, i)
    density += pair_weight(r, i, j);
    SCALAR(density, i) = is_held(r, i) ? r->params.rest : density;
    if (uses(r, OPTION_ADAPTIVE))
        SCALAR(crowding, i) = crowding_around(r, i);
}

static void apply_state_equation(Reference *r, size_t i) {
    double density = SCALAR(density, i);
    double pressure =
        fmax(r->params.stiffness * (density - r->params.rest), r->params.min_pressure);
    SCALAR(pressure, i) = pressure;
    FOURTH(velocity, i) = pressure / (density * density);
}

void reference_density(Reference *r, size_t i) {
    sum_density(r, i);
    apply_state_equation(r, i);
}

void reference_density_diagonal(Reference *r, size_t i) {
    sum_density(r, i);
    Vec sum = VECTOR(wall, i);
    double squares = 0;
    EACH_NEIGHBOUR(j, i) {
        Vec gradient = pair_gradient(r, i, j);
        sum = vec_add(sum, gradient);
        squares += vec_dot(gradient, gradient);
    }
    double diagonal = fmax(vec_dot(sum, sum) + squares, r->params.lattice_diagonal);
    Contacts contacts;
    find_contacts(r, VECTOR(position, i), &contacts);
    for (int k = 0; k < contacts.count; k++) {
        const Contact *contact = &contacts.each[k];
        diagonal += vec_dot(contact->gradient, contact->gradient) * contact->body->spin.w /
                    r->params.pressure_spectrum;
    }
    SCALAR(diagonal, i) = diagonal;
}

void reference_density_rate(Reference *r, size_t i) {
    double summed = update_wall_field(r, i) + pair_weight(r, i, i);
    double rate = walls_density_rate(r, i, VECTOR(velocity, i));
    EACH_NEIGHBOUR(j, i) {
        summed += pair_weight(r, i, j);
        rate += vec_dot(vec_sub(VECTOR(velocity, i), VECTOR(velocity, j)), pair_gradient(r, i, j));
        double hydrostatic = vec_dot(gravity_on(r, i), pair_offset(r, i, j)) / r->params.stiffness;
        double difference = SCALAR(density, i) - SCALAR(density, j) - hydrostatic;
        rate += 2 * r->params.diffusion * difference * pair_slope(r, i, j);
    }
    rate += growth_around(r, i) * confinement(summed);
    SCALAR(next_density, i) = fmax(SCALAR(density, i) + r->control.dt * rate, 0.5);
}

void reference_state_equation(Reference *r, size_t i) {
    SCALAR(density, i) = is_held(r, i) ? r->params.rest : SCALAR(next_density, i);
    apply_state_equation(r, i);
}

void reference_adapt_radius(Reference *r, size_t i) {
    double base = r->params.radius;
    double wanted = fmin(fmax(base * sqrt(0.6 / SCALAR(crowding, i)), base), r->params.max_radius);
    double pace = (double)r->control.dt * r->params.adapt_rate;
    double radius = (FOURTH(position, i) + pace * wanted) / (1 + pace) - 0.01 * pace * base;
    FOURTH(position, i) = r->totals[i][0] = r->totals[i][2] = fmax(radius, base);
}
