/* The liquid's pressure at points on solids. */
#ifndef SPUME_SURFACE_PRESSURE_H
#define SPUME_SURFACE_PRESSURE_H

#include "surface/bins.h"

/* `weight` is gravity times the density. A dry point gets 0. It uses one thread. */
spume_status pressure_at_points(const Liquid *liquid, Vec weight, const double *points,
                                size_t count, float *pressures, spume_error *error);

#endif
