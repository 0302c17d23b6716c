/* Surface tension; the equations are in docs/method.md. */
#include "reference/kernel.h"

static Vec direction_of(Vec value) {
    return vec_scale(value, 1 / fmax(vec_length(value), 1e-12));
}

double bounded_density(const Reference *r, double density, double summed, Vec gradient) {
    const Params *p = &r->params;
    density = clamp(density, summed - 0.05, summed + 0.05 + p->radius * vec_length(gradient) / 4);
    return fmax(density, p->rest + (double)p->min_pressure / p->stiffness);
}

void reference_colour(Reference *r, size_t i) {
    double fill = pair_weight(r, i, i);
    Vec fill_gradient = {0};
    EACH_NEIGHBOUR(j, i) {
        fill += pair_weight(r, i, j);
        fill_gradient = vec_add(fill_gradient, pair_gradient(r, i, j));
    }
    /* The quotient rule, on fill / room. */
    double room = fmax(1 - FOURTH(wall, i), 0.1);
    Vec room_gradient = vec_scale(VECTOR(wall, i), -0.5);
    Vec gradient =
        vec_add_scaled(vec_scale(fill_gradient, 1 / room), room_gradient, -fill / (room * room));
    SET_VECTOR(colour, i, gradient);
    FOURTH(colour, i) = fill / room;
    if (!uses(r, OPTION_ACCURATE))
        SCALAR(next_density, i) =
            bounded_density(r, SCALAR(next_density, i), fill + FOURTH(wall, i), gradient);
}

static void spread_imbalance(Reference *r, size_t i) {
    double pace = 0.75 * r->control.dt / r->params.max_step;
    Vec spread = VECTOR(imbalance, i);
    EACH_NEIGHBOUR(j, i)
    spread = vec_add_scaled(spread, vec_sub(VECTOR(imbalance, j), VECTOR(imbalance, i)),
                            pace * pair_weight(r, i, j));
    SET_VECTOR(spread, i, spread);
}

void reference_surface_normal(Reference *r, size_t i) {
    double weights = pair_weight(r, i, i) + (uses(r, OPTION_NOZZLES) ? 1e-6 : 0);
    Vec mean = vec_scale(VECTOR(colour, i), pair_weight(r, i, i));
    EACH_NEIGHBOUR(j, i) {
        weights += pair_weight(r, i, j);
        mean = vec_add_scaled(mean, VECTOR(colour, j), pair_weight(r, i, j));
    }
    mean = vec_scale(mean, 1 / weights);
    Vec to_wall = direction_of(VECTOR(wall, i));
    Vec image = vec_add_scaled(mean, to_wall, -2 * vec_dot(mean, to_wall));
    mean = vec_add_scaled(mean, vec_sub(image, mean), fmin(FOURTH(wall, i), 0.5));

    double ramp = clamp((r->params.radius * vec_length(mean) - 0.03) / 0.1, 0, 1);
    Vec normal = vec_scale(direction_of(mean), 3 * ramp * ramp - 2 * ramp * ramp * ramp);
    SET_VECTOR(normal, i, normal);
    FOURTH(normal, i) =
        2 * r->params.tension * vec_dot(VECTOR(colour, i), normal) / fmax(FOURTH(colour, i), 0.5);
    spread_imbalance(r, i);
}

/* Particle k's surface stress tensor, times a vector. */
static Vec stress_times(const Reference *r, size_t k, Vec vector) {
    Vec normal = VECTOR(normal, k);
    return vec_scale(vec_cross(normal, vec_cross(vector, normal)), FOURTH(normal, k));
}

/* How much of the surface a wall mirrors: none of one that runs along it. */
static double mirrored_share(const Reference *r, size_t i) {
    Vec to_wall = direction_of(VECTOR(wall, i));
    return FOURTH(colour, i) *
           (pow(vec_length(VECTOR(normal, i)), 2) - pow(vec_dot(VECTOR(normal, i), to_wall), 2));
}

static Vec stress_divergence(const Reference *r, size_t i) {
    Vec sum = vec_scale(VECTOR(wall, i), mirrored_share(r, i) * FOURTH(normal, i));
    EACH_NEIGHBOUR(j, i) {
        sum = vec_add(sum, stress_times(r, i, pair_gradient(r, i, j)));
        sum = vec_add(sum, stress_times(r, j, pair_gradient(r, i, j)));
    }
    return sum;
}

static double curvature(const Reference *r, size_t i) {
    Vec inward = direction_of(VECTOR(normal, i));
    double turn = mirrored_share(r, i) * vec_dot(VECTOR(wall, i), inward);
    double extent = 0.002 + mirrored_share(r, i) * 2 * FOURTH(wall, i);
    EACH_NEIGHBOUR(j, i) {
        Vec tangent = vec_cross(inward, vec_cross(pair_offset(r, i, j), inward));
        Vec normal = VECTOR(normal, j);
        turn -= pair_slope(r, i, j) * fmax(vec_dot(normal, inward), 0) * vec_dot(normal, tangent);
        extent -= pair_slope(r, i, j) * pow(vec_length(normal) * vec_length(tangent), 2);
    }
    double sharpest = 2.0 / r->params.radius;
    return clamp((r->params.dimensions - 1) * turn / extent, -sharpest, sharpest);
}

void reference_tension(Reference *r, size_t i) {
    double jump = r->params.tension * curvature(r, i) * pow(vec_length(VECTOR(normal, i)), 2);
    Vec force = vec_scale(VECTOR(colour, i), 2 * jump);
    double pace = r->control.dt / (300.0 * r->params.max_step);
    Vec imbalance = vec_add_scaled(vec_scale(VECTOR(spread, i), 1 - pace),
                                   vec_sub(stress_divergence(r, i), force), pace);
    SET_VECTOR(imbalance, i, imbalance);
    if (!is_held(r, i))
        SET_VECTOR(acceleration, i, vec_add(VECTOR(acceleration, i), vec_add(force, imbalance)));
}

Vec particle_shift(const Reference *r, size_t i) {
    if (is_held(r, i))
        return vec(0, 0, 0);
    Vec normal = VECTOR(normal, i);
    Vec outward = vec_scale(VECTOR(colour, i), -r->params.shifting * (double)r->control.dt);
    return vec_add_scaled(outward, normal, -vec_dot(outward, normal));
}
