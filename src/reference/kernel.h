/* The smoothing kernels, each times the particle volume V. */
#ifndef SPUME_REFERENCE_KERNEL_H
#define SPUME_REFERENCE_KERNEL_H

#include "reference/state.h"

static inline double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static inline double kernel_scale(const Reference *r, double h) {
    double ratio = r->params.radius / h;
    return r->params.kernel_scale * ratio * ratio * (r->params.dimensions == 3 ? ratio : 1);
}

/* V W(distance, h) */
static inline double kernel(const Reference *r, double distance, double h) {
    double q = distance / h;
    double rest = 1 - q;
    if (q >= 1)
        return 0;
    if (uses(r, OPTION_WENDLAND))
        return kernel_scale(r, h) * rest * rest * rest * rest * (1 + 4 * q);
    return kernel_scale(r, h) * (q < 0.5 ? 6 * q * q * q - 6 * q * q + 1 : 2 * rest * rest * rest);
}

/* V W'(distance, h) / distance, which is finite at 0. */
static inline double kernel_slope(const Reference *r, double distance, double h) {
    double q = distance / h;
    double rest = 1 - q;
    if (q >= 1)
        return 0;
    double scale = r->params.slope_scale * kernel_scale(r, h) / (h * h);
    if (uses(r, OPTION_WENDLAND))
        return scale * -20 * rest * rest * rest;
    return scale * (q < 0.5 ? 18 * q - 12 : -6 * rest * rest / q);
}

static inline double pair_radius(const Reference *r, size_t i, size_t j) {
    return FOURTH(position, i) < FOURTH(position, j) ? FOURTH(position, i) : FOURTH(position, j);
}

/* x_i - x_j */
static inline Vec pair_offset(const Reference *r, size_t i, size_t j) {
    return shortest(r, vec_sub(VECTOR(position, i), VECTOR(position, j)));
}

/* The share of its volume that a particle has grown to. */
static inline double grown_share(const Reference *r, size_t i) {
    return uses(r, OPTION_NOZZLES) ? clamp(NOZZLE_LENGTH - FOURTH(nozzle, i), 0, 1) : 1;
}

/* Whether a nozzle holds it. */
static inline bool is_held(const Reference *r, size_t i) {
    return uses(r, OPTION_NOZZLES) && FOURTH(nozzle, i) > 0;
}

/* How much j counts as a neighbour of i: its grown share, or 0 from behind a thin solid. */
double pair_share(const Reference *r, size_t i, size_t j);

static inline double pair_weight(const Reference *r, size_t i, size_t j) {
    return pair_share(r, i, j) * kernel(r, vec_length(pair_offset(r, i, j)), pair_radius(r, i, j));
}

static inline double pair_slope(const Reference *r, size_t i, size_t j) {
    return pair_share(r, i, j) *
           kernel_slope(r, vec_length(pair_offset(r, i, j)), pair_radius(r, i, j));
}

/* V grad W, with respect to x_i */
static inline Vec pair_gradient(const Reference *r, size_t i, size_t j) {
    return vec_scale(pair_offset(r, i, j), pair_slope(r, i, j));
}

/* The rate of density from particles that nozzles extrude: from j, and from all. */
double growth_from(const Reference *r, size_t j, double distance, double radius);
double growth_around(const Reference *r, size_t i);

/* The share of it that counts, which in the air is none. */
static inline double confinement(double summed) {
    return clamp((summed - 0.9) / 0.05, 0, 1);
}

/* With the potential of the outlets' zones; and with the absorbers' drag too. */
Vec gravity_on(const Reference *r, size_t i);
Vec body_force_on(const Reference *r, size_t i);
/* -sum V (s_i + s_j) grad W - s_i grad lambda, where s is pressure over density squared. */
Vec pressure_acceleration(const Reference *r, size_t i, const double *stress);
/* The same in the accurate scheme, from the `stress` fields. */
Vec stress_acceleration(const Reference *r, size_t i);
/* The two parts of nu laplacian(field), and their sum. */
Vec viscosity_between_particles(const Reference *r, size_t i, FieldId field);
Vec friction_of_walls(const Reference *r, size_t i, FieldId field);
Vec viscous_acceleration(const Reference *r, size_t i, FieldId field);
/* The bounds that surface tension keeps an integrated density in. */
double bounded_density(const Reference *r, double density, double summed, Vec gradient);
/* The soft count of neighbours within the base radius, over the lattice's. */
double crowding_around(const Reference *r, size_t i);
/* Of a point on a free body, under the guessed pressure. */
Vec body_acceleration(const Reference *r, const Collider *body, Vec point);
/* Moves the guessed pressure, for a density that it would lead to. */
void iterate_pressure(Reference *r, size_t i, double density);
/* Keeps a particle that goes on for `dt` off the walls, which may take its impulse as a load. */
void stop_at_walls(Reference *r, size_t i, double dt, bool is_weighed, Vec *place, Vec *motion);
/* How far surface tension's shifting moves particle i in this step. */
Vec particle_shift(const Reference *r, size_t i);

#endif
