#include "verify/controls.h"

#include "base/noise.h"
#include "base/sized.h"

#include <float.h>

/* What a member is measured in. */
typedef enum Unit {
    UNIT_ONE,
    UNIT_ITSELF,
    UNIT_STEP, /* the longest */
    UNIT_PERCENT,
    /* From here on, by what the pass made of the trial before. */
    UNIT_TOP_SPEED,
    UNIT_COMPRESSION,
    UNIT_RESIDUAL,
    UNIT_STEPS_AHEAD /* a time on the countdown */
} Unit;

/* X(name, unit, values to try in that unit). They lie on both sides of each threshold. */
// clang-format off
#define CONTROL_TABLE(X)                                                                           \
    X(count,                 ITSELF,      1)                                                       \
    X(stepping,              ONE,         0, 1)                                                    \
    X(solving,               ONE,         0, 1)                                                    \
    X(fault,                 ONE,         0, 0, 1)                                                 \
    X(remaining,             STEP,        0, 0.31, 0.63, 1.005, 1.02, 1.7, 2.3, 2.9, 3.4, 21)      \
    X(dt,                    STEP,        0.23, 0.61)                                              \
    X(last_dt,               STEP,        0.37)                                                    \
    X(solve_dt,              STEP,        0.67, 0.97)                                              \
    X(last_solve_dt,         STEP,        0, 0.53, 1.1, 1.9)                                       \
    X(unkicked,              STEP,        0.29)                                                    \
    X(stop,                  STEPS_AHEAD, 0.7, 0.7, 1.3)                                           \
    X(pause,                 STEPS_AHEAD, -1, 0.35, 0.65)                                          \
    X(steps_left,            ONE,         0, 1, 2, 50, 50)                                         \
    X(holds_step,            ONE,         1)                                                       \
    X(step_scale,            ONE,         0.06, 0.2, 0.26, 0.6, 0.99)                              \
    X(max_speed,             ITSELF,      0, 9)                                                    \
    X(max_acceleration,      ITSELF,      0, 9)                                                    \
    X(wall_speed,            TOP_SPEED,   0.5, 4)                                                  \
    X(compression,           PERCENT,     0, 50)                                                   \
    X(peak_compression,      PERCENT,     0, 0, 50)                                                \
    X(cell,                  ITSELF,      1)                                                       \
    X(forth,                 ONE,         1)                                                       \
    X(back,                  ONE,         1)                                                       \
    X(iteration,             ONE,         1, 2, 15, 40, PRESSURE_ITERATION_CAP - 2,                \
                                          PRESSURE_ITERATION_CAP - 1, PRESSURE_ITERATION_CAP - 1)  \
    X(least_iterations,      ONE,         0, 0, 2, 3, 16, 50)                                      \
    X(stiffness,             ITSELF,      0.01, 1, 30)                                             \
    X(residual,              PERCENT,     0.4, 0.7, 1.5, 6)                                        \
    X(momentum,              ONE,         0.4)                                                     \
    X(gain,                  ITSELF,      0.7)                                                     \
    X(ratio,                 ONE,         0.1, 0.6, 0.9)                                           \
    X(steps,                 ONE,         7)                                                       \
    X(pressure_iterations,   ONE,         11)                                                      \
    X(divergence_iterations, ONE,         13)                                                      \
    X(viscosity_iterations,  ONE,         17)                                                      \
    X(capped_solves,         ONE,         3)

/* The thresholds that decisions read. */
#define PARAMS_TABLE(X)                                                                            \
    X(fixed_step,            ONE,         0, 1)                                                    \
    X(min_step,              STEP,        0.01, 0.43)                                              \
    X(solve_step,            ITSELF,      0.3, 1, 2.1)                                             \
    X(least_stiffness,       ITSELF,      0.001, 1)                                                \
    X(courant_length,        ITSELF,      0.3, 10)                                                 \
    X(force_length,          ITSELF,      0.1, 100, 100)                                           \
    X(speed_limit,           TOP_SPEED,   0.9, 1.1, 1.1)                                           \
    X(tolerance,             RESIDUAL,    0.8, 1.3, 2, 5)                                          \
    X(compression_limit,     COMPRESSION, 0.8, 1.2)
// clang-format on

/* A member that is listed twice, or not at all, stops the build. */
#define LISTED(name, ...) char name[sizeof(float)];
_Static_assert(sizeof(struct {CONTROL_TABLE(LISTED)}) == sizeof(Control),
               "every member of Control needs a row in CONTROL_TABLE");

typedef struct Member {
    const char *name;
    size_t offset;
    bool is_float;
    Unit unit;
    const double *values;
    size_t value_count;
} Member;

#define IS_FLOAT(value) _Generic(value, float : true, default : false)
#define ROW(Block, name, unit, ...)                                                                \
    {#name,       offsetof(Block, name),         IS_FLOAT((Block){0}.name),                        \
     UNIT_##unit, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__}))},
#define CONTROL_ROW(...) ROW(Control, __VA_ARGS__)
#define PARAMS_ROW(...) ROW(Params, __VA_ARGS__)
static const Member members[] = {CONTROL_TABLE(CONTROL_ROW)};
static const Member thresholds[] = {PARAMS_TABLE(PARAMS_ROW)};

static double value_of(const Member *member, const void *block) {
    const void *value = (const char *)block + member->offset;
    return member->is_float ? (double)*(const float *)value : (double)*(const int *)value;
}

/* An error is relative to the value itself, but for those that are small differences. */
static double least_scale(const Member *member, const Params *params) {
    if (member->unit == UNIT_STEP)
        return 0.01 * params->max_step;
    if (member->unit == UNIT_PERCENT)
        return 0.01;
    return member->is_float ? FLT_MIN : 1;
}

static spume_comparison compare_member(const Member *member, const Outcome *outcome,
                                       double tolerance) {
    double reference = value_of(member, &outcome->reference);
    return comparison_of(value_of(member, &outcome->tested), reference,
                         fmax(fabs(reference), least_scale(member, outcome->params)),
                         member->is_float ? tolerance : 0);
}

bool controls_agree(const Outcome *outcome, double tolerance) {
    for (size_t k = 0; k < COUNT_OF(members); k++)
        if (!compare_member(&members[k], outcome, tolerance).ok)
            return false;
    return true;
}

void controls_compare(Findings *findings, const char *pass, const Outcome *outcome,
                      double tolerance) {
    for (size_t k = 0; k < COUNT_OF(members); k++) {
        spume_comparison row = compare_member(&members[k], outcome, tolerance);
        double before = value_of(&members[k], &outcome->before);
        if (row.value != before || row.reference != before)
            findings_add(findings, pass, members[k].name, row);
    }
}

static double in_units(const Member *member, double value, const void *block, double longest_step,
                       const Control *lately) {
    const double least = 1e-4; /* a compression that rounding does not reach */
    switch (member->unit) {
    case UNIT_ITSELF:
        return value * value_of(member, block);
    case UNIT_STEP:
        return value * longest_step;
    case UNIT_PERCENT:
        return value / 100;
    case UNIT_TOP_SPEED:
        return value * lately->max_speed;
    case UNIT_COMPRESSION:
        return value * fmax(lately->compression, least);
    case UNIT_RESIDUAL:
        return value * fmax(lately->residual, least);
    case UNIT_STEPS_AHEAD:
        return lately->remaining - value * lately->dt;
    default:
        return value;
    }
}

/* Trials come in pairs. The second is the first again, with thresholds set close to its outcome.
 * Half the time, a member stays as it is. */
static void vary(const Member *member, void *block, double longest_step, const Control *lately,
                 uint32_t trial) {
    uint32_t key = trial / 2;
    for (const char *letter = member->name; *letter; letter++)
        key = noise_bits(key) + (uint32_t)*letter;
    size_t choice = noise_bits(key) % (2 * member->value_count);
    if (choice >= member->value_count || (member->unit >= UNIT_TOP_SPEED && trial % 2 == 0))
        return;
    double value = in_units(member, member->values[choice], block, longest_step, lately);
    void *place = (char *)block + member->offset;
    if (member->is_float)
        *(float *)place = (float)value;
    else
        *(int *)place = (int)value;
}

void controls_vary(Control *control, Params *params, const Control *lately, uint32_t trial) {
    for (size_t k = 0; k < COUNT_OF(members); k++)
        vary(&members[k], control, params->max_step, lately, trial);
    for (size_t k = 0; k < COUNT_OF(thresholds); k++)
        vary(&thresholds[k], params, params->max_step, lately, trial);
}
