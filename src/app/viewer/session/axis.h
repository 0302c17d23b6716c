/* A plot's axis: a range that fits the data, round ticks, and a unit that keeps them short. */
#ifndef SPUME_APP_VIEWER_SESSION_AXIS_H
#define SPUME_APP_VIEWER_SESSION_AXIS_H

#include "app/console.h"

typedef struct Axis {
    double low, high, step; /* in the data's unit; ticks are at the multiples of `step` */
    double factor;          /* the size of `unit` in that */
    Phrase unit;
} Axis;

/* A probe's unit as it is shown. In 2D, what adds up over the depth is per metre of it. */
const char *axis_unit(const char *unit, int dimensions);
/* With two ticks or more, and at most `most_ticks`, which is 5 or more. It leaves `margin` times
 * the data's span at either end. With no data, `low` is above `high`. */
Axis axis_fit(double low, double high, double margin, const char *unit, int most_ticks);
/* NaN past the last. */
double axis_tick(const Axis *axis, int index);
/* With no unit, to `more_digits` finer than the ticks are. */
Phrase axis_label(const Axis *axis, double value, int more_digits);

#endif
