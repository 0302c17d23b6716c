#include "scene/spline.h"

#include <math.h>
#include <stdlib.h>

/* Around the crest of a sine with more than ten knots to a period, bends differ by less. */
#define LIKE_BENDS 3.0
/* Each round settles the knots that the one before it pushed out of their ranges. */
enum { MAX_ROUNDS = 8 };

typedef struct Fit {
    Knot *knots;
    size_t count;
    bool *settled; /* its slope is no longer the spline's to choose */
    double *carry; /* for the elimination */
} Fit;

/* Interval k runs from knot k to the next. */
static double width(const Fit *fit, size_t k) {
    return fit->knots[k + 1].time - fit->knots[k].time;
}

static double chord(const Fit *fit, size_t k) {
    return (fit->knots[k + 1].value - fit->knots[k].value) / width(fit, k);
}

/* The second divided difference at an inner knot. */
static double bend(const Fit *fit, size_t i) {
    return (chord(fit, i) - chord(fit, i - 1)) / (width(fit, i) + width(fit, i - 1));
}

/* Whether the knots from `first` to `last` are inner ones that bend one way, and about equally. */
static bool bend_alike(const Fit *fit, ptrdiff_t first, ptrdiff_t last) {
    if (first < 1 || last + 1 >= (ptrdiff_t)fit->count)
        return false;
    double least = INFINITY, most = -INFINITY;
    for (ptrdiff_t i = first; i <= last; i++) {
        least = fmin(least, bend(fit, (size_t)i));
        most = fmax(most, bend(fit, (size_t)i));
    }
    return least > 0 ? most < LIKE_BENDS * least : most < 0 && least > LIKE_BENDS * most;
}

/* A cubic stays between its knots if both slopes are from 0 to 3 times its chord's (Fritsch and
 * Carlson). Knots that trace a round arc are let be, as its crest may lie between two of them. */
static double allowed_slope(const Fit *fit, size_t i, double slope) {
    for (size_t k = i > 0 ? i - 1 : 0; k <= i && k + 1 < fit->count; k++) {
        if (bend_alike(fit, (ptrdiff_t)k - 1, (ptrdiff_t)k + 2))
            continue;
        double steepest = 3 * chord(fit, k);
        slope = fmin(fmax(slope, fmin(steepest, 0)), fmax(steepest, 0));
    }
    return slope;
}

static bool is_in_line(const Fit *fit, size_t i) {
    return i > 0 && i + 1 < fit->count &&
           fabs(chord(fit, i) - chord(fit, i - 1)) <= 1e-6 * fabs(chord(fit, i));
}

static void settle(Fit *fit, size_t i, double slope) {
    fit->knots[i].slope = slope;
    fit->settled[i] = true;
}

/* An end continues the arc that leads to it, or else its chord. Four knots in a line are a steady
 * speed, which a corner further on must not disturb; three may be a wave's inflection. */
static void settle_plain_knots(Fit *fit) {
    size_t last = fit->count - 1;
    if (!bend_alike(fit, 1, 2))
        settle(fit, 0, chord(fit, 0));
    if (!bend_alike(fit, (ptrdiff_t)last - 2, (ptrdiff_t)last - 1))
        settle(fit, last, chord(fit, last - 1));
    for (size_t i = 1; i < last; i++) {
        if (allowed_slope(fit, i, -1) == 0 && allowed_slope(fit, i, 1) == 0)
            settle(fit, i, 0);
        else if (is_in_line(fit, i) && (is_in_line(fit, i - 1) || is_in_line(fit, i + 1)))
            settle(fit, i, chord(fit, i));
    }
}

/* before * slope[i - 1] + own * slope[i] + after * slope[i + 1] = sum */
typedef struct Equation {
    double before, own, after, sum;
} Equation;

/* The acceleration is the same on both sides of an inner knot, and constant in an end's interval.
 */
static Equation equation_at(const Fit *fit, size_t i) {
    if (fit->settled[i])
        return (Equation){0, 1, 0, fit->knots[i].slope};
    if (i == 0)
        return (Equation){0, 1, 1, 2 * chord(fit, 0)};
    if (i + 1 == fit->count)
        return (Equation){1, 1, 0, 2 * chord(fit, i - 1)};
    double share = width(fit, i) / (width(fit, i - 1) + width(fit, i));
    return (Equation){share, 2, 1 - share,
                      3 * (share * chord(fit, i - 1) + (1 - share) * chord(fit, i))};
}

static void solve_slopes(Fit *fit) {
    double carry = 0, slope = 0;
    for (size_t i = 0; i < fit->count; i++) {
        Equation equation = equation_at(fit, i);
        double pivot = equation.own - equation.before * carry;
        fit->carry[i] = carry = equation.after / pivot;
        fit->knots[i].slope = slope = (equation.sum - equation.before * slope) / pivot;
    }
    for (size_t i = fit->count - 1; i-- > 0;)
        fit->knots[i].slope -= fit->carry[i] * fit->knots[i + 1].slope;
}

/* Returns whether any slope was out of its range. */
static bool hold_back(Fit *fit) {
    bool changed = false;
    for (size_t i = 0; i < fit->count; i++) {
        double allowed = allowed_slope(fit, i, fit->knots[i].slope);
        if (allowed != fit->knots[i].slope) {
            settle(fit, i, allowed);
            changed = true;
        }
    }
    return changed;
}

bool spline_fit(Knot *knots, size_t count) {
    for (size_t i = 0; i < count; i++)
        knots[i].slope = 0;
    if (count < 2)
        return true;
    Fit fit = {knots, count, calloc(count, sizeof(bool)), malloc(count * sizeof(double))};
    bool has_memory = fit.settled && fit.carry;
    if (has_memory) {
        settle_plain_knots(&fit);
        int round = 0;
        do
            solve_slopes(&fit);
        while (hold_back(&fit) && ++round < MAX_ROUNDS);
    }
    free(fit.settled);
    free(fit.carry);
    return has_memory;
}

Knot spline_between(Knot from, Knot to, double time) {
    double span = to.time - from.time, t = (time - from.time) / span;
    double mean = (to.value - from.value) / span;
    double square = 3 * mean - 2 * from.slope - to.slope, cube = from.slope + to.slope - 2 * mean;
    return (Knot){time, from.value + span * t * (from.slope + t * (square + t * cube)),
                  from.slope + t * (2 * square + 3 * t * cube)};
}

double spline_value(const Knot *knots, size_t count, double time) {
    size_t low = 0, high = count - 1;
    if (time <= knots[low].time || time >= knots[high].time)
        return knots[time <= knots[low].time ? low : high].value;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(knots[middle].time <= time ? &low : &high) = middle;
    }
    return spline_between(knots[low], knots[high], time).value;
}
