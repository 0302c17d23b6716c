/* A smooth curve through timed values: a cubic spline, whose acceleration is continuous, held back
 * wherever it would overshoot a stop or a sharp turn. */
#ifndef SPUME_SCENE_SPLINE_H
#define SPUME_SCENE_SPLINE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Knot {
    double time, value, slope;
} Knot;

/* Sets the slopes. Times increase. False if memory runs out. */
bool spline_fit(Knot *knots, size_t count);
/* The value and the slope at a time between two neighbouring knots. */
Knot spline_between(Knot from, Knot to, double time);
/* The value at any time; outside the knots, that of the first or the last. */
double spline_value(const Knot *knots, size_t count, double time);

#endif
