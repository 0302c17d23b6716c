/* The control block, and the decisions that follow a pass: how long the next step is, whether a
 * solve has converged, when to stop. This is both C and GLSL, since on the GPU they are taken on
 * the device. A pass's totals are two maxima (x, y) and two sums (z, w) over the particles. */
#ifndef SPUME_BACKEND_CONTROL_H
#define SPUME_BACKEND_CONTROL_H

#include "backend/layout.h"

#define PRESSURE_ITERATION_CAP 300

STRUCT(Control) {
    uint count;
    int stepping, solving; /* while 0, passes behind that gate do nothing */
    int fault;

    /* Times are counted down to the next time that a step must land on. */
    float remaining;
    float dt, last_dt;             /* the step in progress or next; 0 while refreshing */
    float solve_dt, last_solve_dt; /* the step that pressure is solved for */
    float unkicked;                /* the part of it that the velocities lack gravity for */
    float stop;                    /* no step goes below this */
    float pause;                   /* stepping ends at the step nearest to this */
    int steps_left;
    int holds_step;   /* the host has queued moving walls for steps as long as the last */
    float step_scale; /* shrinks the step after a solve falls short */

    float max_speed, max_acceleration, wall_speed;
    float compression, peak_compression;
    float cell;        /* the grid's cell size */
    float forth, back; /* what the last `gauge` has summed, above 0 and below */

    int iteration;
    int least_iterations; /* the fewest iterations that the next pressure solve takes */
    float stiffness;      /* in the accurate solve, pressure per unit of compression, m2/s2 */
    float residual;
    float momentum, gain, ratio; /* of the Chebyshev recurrence */

    /* Counts since the host last cleared them. */
    int steps, pressure_iterations, divergence_iterations, viscosity_iterations, capped_solves;
};

FUNCTION bool control_may_step(Control c) {
    return c.fault == 0 && c.steps_left > 0 && c.remaining > 0.0f && c.remaining - c.dt >= c.stop;
}

FUNCTION bool control_is_due(Control c, float pause) {
    return pause > c.remaining - 0.5f * c.dt;
}

/* The longest step that the flow allows, up to `longest`. */
FUNCTION float stable_step(Control c, Params p, float longest) {
    float speed = p.signal_speed + fmaxf(c.max_speed, c.wall_speed);
    float limit = p.courant_length / fmaxf(speed, p.courant_length / longest);
    if (c.max_acceleration * limit * limit > p.force_length)
        limit = sqrtf(p.force_length / c.max_acceleration);
    return limit * c.step_scale;
}

FUNCTION float step_limit(Control c, Params p) {
    return p.fixed_step != 0 ? p.max_step : stable_step(c, p, p.max_step);
}

/* Equal steps, so that the last is no sliver; a fixed step gives way only for the last two. */
FUNCTION float even_step(Control c, Params p, float limit) {
    float steps = fmaxf(ceilf(c.remaining / fmaxf(limit, p.min_step) - 0.01f), 1.0f);
    if (steps == 1.0f)
        return c.remaining;
    return p.fixed_step != 0 && steps > 2.0f ? limit : c.remaining / steps;
}

/* The step after `dt`, while that is held. It does not depend on the flow, so the host foresees it.
 */
FUNCTION float held_step(Control c, Params p) {
    if (p.fixed_step != 0)
        return even_step(c, p, p.max_step);
    return c.remaining < 1.5f * c.dt ? c.remaining : c.dt;
}

/* A step is held while it is stable, unless a new one would save far more than a read-back. */
FUNCTION bool may_hold_step(Control c, Params p, float limit) {
    if (c.holds_step == 0 || c.dt <= 0.0f)
        return false;
    return p.fixed_step != 0 ||
           (c.dt <= limit && c.remaining / c.dt < 1.3f * c.remaining / limit + 16.0f);
}

/* Totals: the squares of the top speed and acceleration, and the sum of compression. */
FUNCTION Control finish_measure(Control c, Params p, Float4 totals) {
    c.max_speed = sqrtf(totals.x);
    c.max_acceleration = sqrtf(totals.y);
    c.compression = totals.z / fmaxf(AS_FLOAT(c.count), 1.0f);

    float limit = step_limit(c, p);
    if (c.max_speed >= p.speed_limit || limit < p.min_step)
        c.fault = 1;
    else
        c.peak_compression = fmaxf(c.peak_compression, c.compression);
    /* One that is to be held leaves the flow room to gain 3% of the speed of sound. */
    bool is_held = may_hold_step(c, p, limit);
    float margin = c.holds_step != 0 && p.fixed_step == 0 ? 0.97f : 1.0f;
    c.dt = is_held ? held_step(c, p) : even_step(c, p, margin * limit);
    /* Correcting the density within a short step would take a huge pressure, so it gets its share
     * of a longer step's. The fast scheme does that only for a sliver that a caller has forced. */
    if (p.solve_step > 0.0f)
        c.solve_dt = fmaxf(c.dt, stable_step(c, p, p.solve_step));
    else
        c.solve_dt = c.dt < 0.45f * c.last_solve_dt ? 0.95f * c.last_solve_dt : c.dt;
    c.unkicked = c.solve_dt - c.dt;
    c.stepping = control_may_step(c) && (is_held || c.holds_step == 0) ? 1 : 0;
    return c;
}

FUNCTION Control finish_step(Control c, Params p, Float4 totals) {
    c.remaining -= c.dt;
    c.last_dt = c.dt;
    c.last_solve_dt = c.solve_dt;
    c.steps += 1;
    c.steps_left -= 1;
    /* A solve predicts the density only to first order in the step. */
    if (totals.z > p.compression_limit * AS_FLOAT(c.count))
        c.step_scale = fminf(c.step_scale, fmaxf(0.9f * c.step_scale, 0.25f));
    else
        c.step_scale = fminf(1.02f * c.step_scale, 1.0f);
    c = finish_measure(c, p, totals);
    if (control_is_due(c, c.pause))
        c.stepping = 0;
    return c;
}

/* Totals: the largest radius (x) and the sum of radii (z). A particle searches at most two cells
 * each way. Cells stay small while the radii are mostly small, and grow with them otherwise. */
FUNCTION Control finish_radius(Control c, Params p, Float4 totals) {
    bool mostly_sparse = totals.z > 1.4f * p.radius * AS_FLOAT(c.count);
    c.cell = fmaxf(mostly_sparse ? totals.x : 0.5f * totals.x, p.radius);
    return c;
}

/* Jacobi iteration, accelerated by Chebyshev polynomials of the fourth kind (Lottes 2022). They
 * need no lower bound on the spectrum and damp every mode after any number of iterations, and k of
 * them carry pressure as far as k^2 / 3 plain ones. */
FUNCTION Control next_pressure_iteration(Control c, Params p) {
    float k = AS_FLOAT(c.iteration);
    c.momentum = fmaxf(2.0f * k - 1.0f, 0.0f) / (2.0f * k + 3.0f);
    c.gain = (8.0f * k + 4.0f) / ((2.0f * k + 3.0f) * p.pressure_spectrum);
    return c;
}

FUNCTION Control finish_begin_pressure(Control c, Params p) {
    c.solving = 1;
    c.iteration = 0;
    return next_pressure_iteration(c, p);
}

/* Totals: the sum of predicted compression (z). */
FUNCTION Control count_pressure_iteration(Control c, Params p, Float4 totals) {
    c.iteration += 1;
    c.residual = totals.z / fmaxf(AS_FLOAT(c.count), 1.0f);
    c.solving = c.residual > p.tolerance ? 1 : 0;
    if (c.solving != 0 && c.iteration >= PRESSURE_ITERATION_CAP) {
        c.solving = 0;
        c.capped_solves += 1;
        c.step_scale = fmaxf(0.5f * c.step_scale, 0.05f);
    }
    return next_pressure_iteration(c, p);
}

/* The number of iterations sets how stiff the liquid is. If it jumped about with the residual,
 * the pressure in still water would flicker, so it falls only when there is room to spare. */
FUNCTION Control finish_density_iteration(Control c, Params p, Float4 totals) {
    c = count_pressure_iteration(c, p, totals);
    c.pressure_iterations += 1;
    if (c.iteration < c.least_iterations)
        c.solving = 1;
    else if (c.solving == 0 && c.residual < 0.6f * p.tolerance)
        c.least_iterations = c.iteration > 2 ? c.iteration - 1 - c.iteration / 16 : 2;
    else if (c.solving == 0)
        c.least_iterations = c.iteration;
    if (c.solving == 0)
        c.unkicked = 0.0f;
    return c;
}

/* The accurate solve is for a liquid that is very slightly compressible. That bounds the system's
 * condition number, so the last pressure is a safe first guess, and the iterations that cut the
 * error of the longest waves to under a third follow from it. At a half, those would ring on. */
#define ITERATIONS_PER_ROOT 1.2f

/* The condition number, less 1, per unit of stiffness. */
FUNCTION float solve_hardness(Control c, Params p) {
    return c.solve_dt * c.solve_dt * p.lattice_diagonal * p.pressure_spectrum;
}

FUNCTION Control finish_begin_stress(Control c, Params p) {
    float wanted = ITERATIONS_PER_ROOT * sqrtf(1.0f + c.stiffness * solve_hardness(c, p)) - 0.5f;
    c.least_iterations = AS_INT(fminf(ceilf(wanted), AS_FLOAT(PRESSURE_ITERATION_CAP)));
    return finish_begin_pressure(c, p);
}

/* The stiffness follows the load gently, to keep compression under the tolerance and no further.
 * Only when that is passed, as in an impact, does it rise within the solve. */
FUNCTION Control finish_stress_iteration(Control c, Params p, Float4 totals) {
    c = count_pressure_iteration(c, p, totals);
    c.pressure_iterations += 1;
    if (c.iteration < c.least_iterations) {
        c.solving = 1;
    } else if (c.solving != 0) {
        float root_condition = (AS_FLOAT(c.iteration) + 1.0f) / ITERATIONS_PER_ROOT;
        c.stiffness =
            fmaxf(c.stiffness, (root_condition * root_condition - 1.0f) / solve_hardness(c, p));
    } else {
        float used = fminf(c.residual / p.tolerance, 1.0f);
        float change = 0.2f * fmaxf(used - 0.8f, 0.0f) - 0.1f * fmaxf(0.6f - used, 0.0f);
        c.stiffness = fminf(fmaxf(c.stiffness * (1.0f + change), p.least_stiffness),
                            1e7f * p.least_stiffness);
        c.unkicked = 0.0f;
    }
    return c;
}

FUNCTION Control finish_divergence_iteration(Control c, Params p, Float4 totals) {
    c.divergence_iterations += 1;
    return count_pressure_iteration(c, p, totals);
}

/* Chebyshev iteration on eigenvalues from 1 to 1 + 2 spread (Saad, Iterative Methods for Sparse
 * Linear Systems, algorithm 12.1). The product of the ratios bounds the error that is left, so
 * nothing need be summed over the particles. */
FUNCTION Control finish_begin_viscosity(Control c, Params p) {
    float spread = 0.5f * c.dt * p.viscous_spectrum;
    c.solving = 1;
    c.momentum = 0.0f;
    c.gain = 1.0f / (1.0f + spread);
    c.ratio = spread * c.gain;
    c.residual = 1.0f;
    return c;
}

FUNCTION Control finish_viscosity_iteration(Control c, Params p) {
    float spread = 0.5f * c.dt * p.viscous_spectrum;
    c.viscosity_iterations += 1;
    c.residual *= c.ratio;
    c.solving = c.residual > 0.005f ? 1 : 0;
    c.gain = 2.0f / (2.0f + spread * (2.0f - c.ratio));
    c.momentum = c.ratio * 0.5f * spread * c.gain;
    c.ratio = 0.5f * spread * c.gain;
    return c;
}

#define FINISH_NONE 0
#define FINISH_MEASURE 1
#define FINISH_STEP 2
#define FINISH_RADIUS 3
#define FINISH_DENSITY_ITERATION 4
#define FINISH_DIVERGENCE_ITERATION 5
#define FINISH_STRESS_ITERATION 6
#define FINISH_GAUGE 7
#define FINISH_WITHOUT_TOTALS 8 /* from here on */
#define FINISH_BEGIN_PRESSURE 8
#define FINISH_BEGIN_STRESS 9
#define FINISH_BEGIN_VISCOSITY 10
#define FINISH_VISCOSITY_ITERATION 11
#define FINISH_LOADS 12 /* plus the set; the backend stores what the pass has added up */

FUNCTION Control control_finish(int finish, Control c, Params p, Float4 totals) {
    switch (finish) {
    case FINISH_MEASURE:
        return finish_measure(c, p, totals);
    case FINISH_STEP:
        return finish_step(c, p, totals);
    case FINISH_RADIUS:
        return finish_radius(c, p, totals);
    case FINISH_DENSITY_ITERATION:
        return finish_density_iteration(c, p, totals);
    case FINISH_DIVERGENCE_ITERATION:
        return finish_divergence_iteration(c, p, totals);
    case FINISH_STRESS_ITERATION:
        return finish_stress_iteration(c, p, totals);
    case FINISH_GAUGE:
        c.forth = totals.z;
        c.back = totals.w;
        return c;
    case FINISH_BEGIN_STRESS:
        return finish_begin_stress(c, p);
    case FINISH_BEGIN_PRESSURE:
        return finish_begin_pressure(c, p);
    case FINISH_BEGIN_VISCOSITY:
        return finish_begin_viscosity(c, p);
    case FINISH_VISCOSITY_ITERATION:
        return finish_viscosity_iteration(c, p);
    default:
        return c;
    }
}

#endif
