/* The smoothing kernels, each times the particle volume V. */
#ifndef SPUME_REFERENCE_KERNEL_H
#define SPUME_REFERENCE_KERNEL_H

#include "reference/state.h"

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
    double scale = kernel_scale(r, h) / (h * h);
    if (uses(r, OPTION_WENDLAND))
        return scale * -20 * rest * rest * rest;
    return scale * (q < 0.5 ? 18 * q - 12 : -6 * rest * rest / q);
}

static inline double pair_radius(const Reference *r, size_t i, size_t j) {
    return FOURTH(position, i) < FOURTH(position, j) ? FOURTH(position, i) : FOURTH(position, j);
}

/* x_i - x_j */
static inline Vec pair_offset(const Reference *r, size_t i, size_t j) {
    return vec_sub(VECTOR(position, i), VECTOR(position, j));
}

static inline double pair_slope(const Reference *r, size_t i, size_t j) {
    return kernel_slope(r, vec_length(pair_offset(r, i, j)), pair_radius(r, i, j));
}

/* V grad W, with respect to x_i */
static inline Vec pair_gradient(const Reference *r, size_t i, size_t j) {
    return vec_scale(pair_offset(r, i, j), pair_slope(r, i, j));
}

/* -sum V (s_i + s_j) grad W - s_i grad lambda, where s is pressure over density squared. */
Vec pressure_acceleration(const Reference *r, size_t i, const double *stress);
/* nu laplacian(field), with the walls' friction. */
Vec viscous_acceleration(const Reference *r, size_t i, FieldId field);
/* How far surface tension's shifting moves particle i in this step. */
Vec particle_shift(const Reference *r, size_t i);

#endif
