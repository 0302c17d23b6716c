#include "verify/controls.h"

#include <float.h>

/* What a member is measured in. */
typedef enum Unit { UNIT_ONE, UNIT_STEP, UNIT_COMPRESSION } Unit;

// clang-format off
#define CONTROL_TABLE(X)                  \
    X(count,                 ONE)         \
    X(sorts,                 ONE)         \
    X(stepping,              ONE)         \
    X(solving,               ONE)         \
    X(fault,                 ONE)         \
    X(remaining,             STEP)        \
    X(dt,                    STEP)        \
    X(last_dt,               STEP)        \
    X(solve_dt,              STEP)        \
    X(last_solve_dt,         STEP)        \
    X(unkicked,              STEP)        \
    X(stop,                  STEP)        \
    X(pause,                 STEP)        \
    X(steps_left,            ONE)         \
    X(caution,               ONE)         \
    X(max_speed,             ONE)         \
    X(max_acceleration,      ONE)         \
    X(wall_speed,            ONE)         \
    X(compression,           COMPRESSION) \
    X(peak_compression,      COMPRESSION) \
    X(cell,                  ONE)         \
    X(iteration,             ONE)         \
    X(effort,                ONE)         \
    X(residual,              COMPRESSION) \
    X(momentum,              ONE)         \
    X(gain,                  ONE)         \
    X(ratio,                 ONE)         \
    X(steps,                 ONE)         \
    X(pressure_iterations,   ONE)         \
    X(divergence_iterations, ONE)         \
    X(viscosity_iterations,  ONE)         \
    X(capped_solves,         ONE)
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
} Member;

#define IS_FLOAT(value) _Generic(value, float : true, default : false)
#define CONTROL_ROW(name, unit)                                                                    \
    {#name, offsetof(Control, name), IS_FLOAT((Control){0}.name), UNIT_##unit},
static const Member members[] = {CONTROL_TABLE(CONTROL_ROW)};
enum { MEMBER_COUNT = sizeof members / sizeof *members };

static double value_of(const Member *member, const void *block) {
    const void *value = (const char *)block + member->offset;
    return member->is_float ? (double)*(const float *)value : (double)*(const int *)value;
}

/* An error is relative to the value itself, but for those that are small differences. */
static double least_scale(const Member *member, const Params *params) {
    if (member->unit == UNIT_STEP)
        return 0.01 * params->max_step;
    if (member->unit == UNIT_COMPRESSION)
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
    for (size_t k = 0; k < MEMBER_COUNT; k++)
        if (!compare_member(&members[k], outcome, tolerance).ok)
            return false;
    return true;
}

void controls_compare(Findings *findings, const char *pass, const Outcome *outcome,
                      double tolerance) {
    for (size_t k = 0; k < MEMBER_COUNT; k++) {
        spume_comparison row = compare_member(&members[k], outcome, tolerance);
        double before = value_of(&members[k], &outcome->before);
        if (row.value != before || row.reference != before)
            findings_add(findings, pass, members[k].name, row);
    }
}
