/* Each decision of backend/control.h once more, worked in doubles from what it is meant to do. */
#include "reference/control.h"

/* Positive where the value is above the threshold. */
static double excess(const Decision *d, double value, double threshold) {
    return value - threshold - d->lean * fabs(threshold);
}

static double mean(const Decision *d) {
    return d->control.count ? d->totals[2] / d->control.count : 0;
}

static double allowed_step(const Decision *d, double speed, double acceleration, double longest) {
    const Params *p = d->params;
    double courant = p->courant_length / (p->signal_speed + fmax(speed, d->control.wall_speed));
    double force = sqrt(p->force_length / acceleration);
    return d->control.step_scale * fmin(longest, fmin(courant, force));
}

/* The time that remains is cut into equal steps, which may pass the limit by a hundredth of a step
 * in all. A fixed step is kept until two are left. */
static double next_step(const Decision *d, double limit) {
    double remaining = d->control.remaining;
    double needed = remaining / fmax(limit, d->params->min_step) - 0.01;
    double steps = round(needed);
    if (excess(d, needed, steps) > 0)
        steps++;
    return d->params->fixed_step && steps >= 3 ? limit : remaining / fmax(steps, 1);
}

/* While walls are queued ahead, a step stays as it is until it is unstable, or would take 30% and
 * 16 steps more than are needed. */
static bool keeps_step(const Decision *d, double limit) {
    const Control *c = &d->control;
    if (!c->holds_step || c->dt <= 0)
        return false;
    double needed = c->remaining / limit;
    return d->params->fixed_step ||
           (excess(d, c->dt, limit) <= 0 && excess(d, c->remaining / c->dt, 1.3 * needed + 16) < 0);
}

static void measure(Decision *d) {
    Control *c = &d->control;
    double speed = sqrt(d->totals[0]);
    double acceleration = sqrt(d->totals[1]);
    const Params *p = d->params;
    double limit = p->fixed_step ? p->max_step : allowed_step(d, speed, acceleration, p->max_step);
    bool is_sound =
        excess(d, speed, d->params->speed_limit) < 0 && excess(d, limit, d->params->min_step) >= 0;
    c->max_speed = (float)speed;
    c->max_acceleration = (float)acceleration;
    c->compression = (float)mean(d);
    if (!is_sound)
        c->fault = 1;
    if (is_sound && c->compression > c->peak_compression)
        c->peak_compression = c->compression;

    bool is_kept = keeps_step(d, limit);
    if (!c->holds_step || p->fixed_step)
        c->dt = (float)next_step(d, limit);
    else if (!is_kept)
        c->dt = (float)next_step(d, 0.97 * limit);
    else if (excess(d, c->remaining, 1.5 * c->dt) < 0)
        c->dt = c->remaining;
    bool is_sliver = excess(d, c->dt, 0.45 * c->last_solve_dt) < 0;
    double horizon = is_sliver ? 0.95 * c->last_solve_dt : c->dt;
    if (p->solve_step > 0)
        horizon = fmax(c->dt, allowed_step(d, speed, acceleration, p->solve_step));
    c->solve_dt = (float)horizon;
    c->unkicked = (float)(horizon - c->dt);

    bool is_over = c->steps_left <= 0 || c->remaining <= 0 ||
                   excess(d, c->remaining, (double)c->stop + c->dt) < 0;
    c->stepping = !c->fault && !is_over && is_kept == (c->holds_step != 0);
}

static void end_step(Decision *d) {
    Control *c = &d->control;
    c->steps++;
    c->steps_left--;
    c->last_dt = c->dt;
    c->last_solve_dt = c->solve_dt;
    c->remaining = (float)((double)c->remaining - c->dt);
    if (excess(d, mean(d), d->params->compression_limit) <= 0)
        c->step_scale = (float)fmin(1, c->step_scale * 1.02);
    else if (c->step_scale > 0.25)
        c->step_scale = (float)fmax(0.25, c->step_scale * 0.9);
    measure(d);
    /* The pause is nearer to now than to the end of the next step. */
    if (excess(d, c->remaining, c->pause + c->dt / 2.0) < 0)
        c->stepping = 0;
}

static void size_cells(Decision *d) {
    double rings = excess(d, mean(d), 1.4 * d->params->radius) > 0 ? 1 : 2;
    d->control.cell = (float)fmax(d->params->radius, d->totals[0] / rings);
}

/* Lottes 2022, whose iterations count from 1. */
static void weigh_pressure_iteration(Decision *d) {
    Control *c = &d->control;
    double i = c->iteration + 1;
    c->momentum = i > 1 ? (float)((2 * i - 3) / (2 * i + 1)) : 0;
    c->gain = (float)((8 * i - 4) / (2 * i + 1) / d->params->pressure_spectrum);
}

static void begin_pressure(Decision *d) {
    d->control.iteration = 0;
    d->control.solving = 1;
    weigh_pressure_iteration(d);
}

static void judge_pressure_iteration(Decision *d) {
    Control *c = &d->control;
    c->iteration++;
    c->residual = (float)mean(d);
    bool converged = excess(d, mean(d), d->params->tolerance) <= 0;
    bool gives_up = !converged && c->iteration >= PRESSURE_ITERATION_CAP;
    c->solving = !converged && !gives_up;
    if (gives_up) {
        c->capped_solves++;
        c->step_scale = (float)fmax(0.05, c->step_scale / 2.0);
    }
    weigh_pressure_iteration(d);
}

/* A solve goes on for as long as the last one did. One that ends well within the tolerance lets
 * the next be shorter, by one iteration and a sixteenth. */
static void end_density_iteration(Decision *d) {
    Control *c = &d->control;
    c->pressure_iterations++;
    judge_pressure_iteration(d);
    c->solving = c->solving || c->least_iterations > c->iteration;
    if (c->solving)
        return;
    c->unkicked = 0;
    c->least_iterations = c->iteration;
    if (excess(d, mean(d), 0.6 * d->params->tolerance) < 0)
        c->least_iterations = (int)fmax(2, ceil(c->iteration * 15.0 / 16) - 1);
}

/* A bound on the eigenvalues of the pressure's own system, to which compliance adds. */
static double largest_eigenvalue(const Decision *d) {
    return pow(d->control.solve_dt, 2) * d->params->lattice_diagonal * d->params->pressure_spectrum;
}

/* k iterations leave sin(y) / y of the longest waves' error, where y = (2k + 1) / sqrt(condition).
 * The fewest with y at 2.4 or more are taken. */
static void begin_stress(Decision *d) {
    double condition = 1 + d->control.stiffness * largest_eigenvalue(d);
    double needed = fmin((2.4 * sqrt(condition) - 1) / 2, PRESSURE_ITERATION_CAP - 0.5);
    d->control.least_iterations = (int)round(needed) + (excess(d, needed, round(needed)) > 0);
    begin_pressure(d);
}

static void end_stress_iteration(Decision *d) {
    Control *c = &d->control;
    c->pressure_iterations++;
    judge_pressure_iteration(d);
    if (c->iteration < c->least_iterations) {
        c->solving = 1;
        return;
    }
    if (c->solving) {
        double condition = pow((c->iteration + 1) / 1.2, 2);
        c->stiffness = (float)fmax(c->stiffness, (condition - 1) / largest_eigenvalue(d));
        return;
    }
    double used = fmin(mean(d) / d->params->tolerance, 1);
    double factor = used > 0.8 ? 0.84 + used / 5 : fmin(0.94 + used / 10, 1);
    double least = d->params->least_stiffness;
    c->stiffness = (float)(least * fmin(fmax(factor * c->stiffness / least, 1), 1e7));
    c->unkicked = 0;
}

static void end_divergence_iteration(Decision *d) {
    d->control.divergence_iterations++;
    judge_pressure_iteration(d);
}

/* Saad's algorithm 12.1: the eigenvalues lie within `delta` of `theta`, and `ratio` is its rho. */
typedef struct Spectrum {
    double theta, delta;
} Spectrum;

static Spectrum viscous_spectrum(const Decision *d) {
    double highest = 1 + (double)d->control.dt * d->params->viscous_spectrum;
    return (Spectrum){(highest + 1) / 2, (highest - 1) / 2};
}

static void begin_viscosity(Decision *d) {
    Control *c = &d->control;
    Spectrum spectrum = viscous_spectrum(d);
    c->ratio = (float)(spectrum.delta / spectrum.theta);
    c->gain = (float)(1 / spectrum.theta);
    c->momentum = 0;
    c->residual = 1;
    c->solving = 1;
}

static void end_viscosity_iteration(Decision *d) {
    Control *c = &d->control;
    Spectrum spectrum = viscous_spectrum(d);
    double rho = c->ratio;
    double next_per_delta = 1 / (2 * spectrum.theta - spectrum.delta * rho);
    double error_left = c->residual * rho;
    c->ratio = (float)(spectrum.delta * next_per_delta);
    c->momentum = (float)(spectrum.delta * next_per_delta * rho);
    c->gain = (float)(2 * next_per_delta);
    c->residual = (float)error_left;
    c->solving = excess(d, error_left, 0.005) > 0;
    c->viscosity_iterations++;
}

static void note_gauge(Decision *decision) {
    decision->control.forth = (float)decision->totals[2];
    decision->control.back = (float)decision->totals[3];
}

void decide(Decision *decision, int finish) {
    static void (*const decisions[FINISH_LOADS])(Decision *) = {
        [FINISH_MEASURE] = measure,
        [FINISH_STEP] = end_step,
        [FINISH_RADIUS] = size_cells,
        [FINISH_DENSITY_ITERATION] = end_density_iteration,
        [FINISH_DIVERGENCE_ITERATION] = end_divergence_iteration,
        [FINISH_STRESS_ITERATION] = end_stress_iteration,
        [FINISH_GAUGE] = note_gauge,
        [FINISH_BEGIN_STRESS] = begin_stress,
        [FINISH_BEGIN_PRESSURE] = begin_pressure,
        [FINISH_BEGIN_VISCOSITY] = begin_viscosity,
        [FINISH_VISCOSITY_ITERATION] = end_viscosity_iteration};
    if (finish != FINISH_NONE && finish < FINISH_LOADS)
        decisions[finish](decision);
}
