#include "surface/pressure.h"

/* A point is wet from this kernel sum, which liquid behind the thinnest wall stays below. */
static const double LEAST_FILL = 0.05;

/* As a probe reads it: a kernel-weighted mean, carried hydrostatically from the centre of its
 * particles to the point. Liquid in free fall has no pressure, and so no head either. */
static double pressure_at(const Bins *bins, const Liquid *liquid, Vec weight, Vec point) {
    Nearby nearby = bins_near(bins, point);
    double fill = 0, sum = 0;
    Vec offsets = vec(0, 0, 0);
    for (const Span *row = nearby.rows; row < nearby.rows + 9; row++)
        for (uint32_t i = row->first; i < row->end; i++) {
            Vec offset = vec_sub(point, bins_particle(bins, i));
            double share = kernel_shape(vec_dot(offset, offset), REACH);
            if (share == 0)
                continue;
            fill += share;
            sum += share * liquid->pressure[bins->source[i]];
            offsets = vec_add_scaled(offsets, offset, share);
        }
    if (fill * kernel_scale(bins->dimensions, REACH) < LEAST_FILL)
        return 0;
    double head = fmin(vec_dot(weight, offsets) * bins->cell, 3 * fabs(sum));
    return fmax(sum + head, fmin(sum, 0)) / fill;
}

static Vec point_at(const double *points, size_t index) {
    return vec(points[3 * index], points[3 * index + 1], points[3 * index + 2]);
}

spume_status pressure_at_points(const Liquid *liquid, Vec weight, const double *points,
                                size_t count, float *pressures, spume_error *error) {
    Bounds box = bounds_empty();
    for (size_t i = 0; i < count; i++)
        box = bounds_with(box, point_at(points, i));
    Bins bins;
    spume_status status =
        bins_create(&bins, liquid, (Pose){.rotation = quat_identity()}, box, error);
    for (size_t i = 0; status == SPUME_OK && i < count; i++)
        pressures[i] =
            (float)pressure_at(&bins, liquid, weight, bins_to_lattice(&bins, point_at(points, i)));
    bins_free(&bins);
    return status;
}
