/* The passes. Each is a function pass_NAME in physics/, which the cpu and gpu backends compile, and
 * a function reference_NAME in reference/. No pass writes a field that it reads from neighbours. */
#ifndef SPUME_MODEL_PASSES_H
#define SPUME_MODEL_PASSES_H

#include "model/fields.h"

#define F(name) FIELD_BIT(FIELD_##name)

/* X(name, file in physics/, reads of its own particle, reads of neighbours, writes, finish).
 * A field that does not exist under the current options is neither read nor written. */
// clang-format off
#define PASS_TABLE(X)                                                                              \
    X(density,            density,    0,                                                     F(position),                             F(density) | F(pressure) | F(velocity) | F(wall) | F(crowding), FINISH_NONE) \
    X(density_diagonal,   density,    0,                                                     F(position),                             F(density) | F(diagonal) | F(wall) | F(crowding), FINISH_NONE) \
    X(density_rate,       density,    0,                                                     F(position) | F(velocity) | F(density),  F(next_density) | F(wall), FINISH_NONE) \
    X(state_equation,     density,    F(next_density),                                       0,                                       F(density) | F(pressure) | F(velocity), FINISH_NONE) \
    X(adapt_radius,       density,    F(crowding),                                           0,                                       F(position), FINISH_RADIUS) \
    X(forces,             forces,     F(wall),                                               F(position) | F(velocity),               F(acceleration), FINISH_NONE) \
    X(viscous_forces,     forces,     F(wall),                                               F(position) | F(velocity),               F(acceleration), FINISH_NONE) \
    X(colour,             tension,    F(wall),                                               F(position),                             F(colour) | F(next_density), FINISH_NONE) \
    X(surface_normal,     tension,    F(wall),                                               F(position) | F(colour) | F(imbalance),  F(normal) | F(spread), FINISH_NONE) \
    X(tension,            tension,    F(wall) | F(colour) | F(spread),                       F(position) | F(normal),                 F(acceleration) | F(imbalance), FINISH_NONE) \
    X(kick,               integrate,  F(acceleration),                                       0,                                       F(velocity), FINISH_NONE) \
    X(drift,              integrate,  F(colour) | F(normal),                                 0,                                       F(position) | F(velocity) | F(id), FINISH_NONE) \
    X(kick_drift,         integrate,  F(acceleration) | F(colour) | F(normal),               0,                                       F(position) | F(velocity) | F(id), FINISH_NONE) \
    X(end_step,           integrate,  F(acceleration) | F(density),                          0,                                       F(velocity), FINISH_STEP) \
    X(measure,            integrate,  F(acceleration) | F(density) | F(velocity),            0,                                       0, FINISH_MEASURE) \
    X(begin_density,      pressure,   F(pressure),                                           0,                                       F(guess) | F(guess_step), FINISH_BEGIN_PRESSURE) \
    X(begin_divergence,   pressure,   F(velocity),                                           0,                                       F(guess) | F(guess_step) | F(predicted), FINISH_BEGIN_PRESSURE) \
    X(predict,            pressure,   F(velocity) | F(wall),                                 F(position) | F(guess),                  F(predicted), FINISH_NONE) \
    X(correct_density,    pressure,   F(density) | F(diagonal) | F(wall),                    F(position) | F(predicted),              F(guess) | F(guess_step), FINISH_DENSITY_ITERATION) \
    X(correct_predicted,  pressure,   F(diagonal) | F(wall),                                 F(position) | F(predicted),              F(guess) | F(guess_step), FINISH_DENSITY_ITERATION) \
    X(correct_divergence, pressure,   F(density) | F(diagonal) | F(wall),                    F(position) | F(predicted),              F(guess) | F(guess_step), FINISH_DIVERGENCE_ITERATION) \
    X(apply_density,      pressure,   F(wall),                                               F(position) | F(guess),                  F(velocity) | F(pressure), FINISH_NONE) \
    X(apply_divergence,   pressure,   F(wall),                                               F(position) | F(guess),                  F(velocity) | F(pressure), FINISH_NONE) \
    X(begin_viscosity,    viscosity,  F(velocity) | F(wall),                                 F(position) | F(pressure),               F(predicted) | F(viscous_sum) | F(viscous_step), FINISH_BEGIN_VISCOSITY) \
    X(viscous_residual,   viscosity,  F(viscous_sum) | F(wall),                              F(position) | F(predicted),              F(viscous_step), FINISH_NONE) \
    X(viscous_update,     viscosity,  F(viscous_step),                                       0,                                       F(predicted) | F(viscous_sum) | F(velocity), FINISH_VISCOSITY_ITERATION) \
    X(body_pressure,      loads,      F(position) | F(velocity) | F(wall) | F(guess),        0,                                       0, FINISH_LOADS + LOAD_PRESSURE) \
    X(body_friction,      loads,      F(position) | F(velocity) | F(wall),                   0,                                       0, FINISH_LOADS + LOAD_FRICTION) \
    X(solid_loads,        loads,      F(position) | F(velocity) | F(wall) | F(pressure),     0,                                       0, FINISH_LOADS + LOAD_MEASURED) \
    X(stir,               tools,      F(position),                                           0,                                       F(velocity), FINISH_NONE) \
    X(erase,              tools,      F(position),                                           0,                                       F(id), FINISH_NONE) \
    X(sample,             tools,      F(point),                                              F(position) | F(pressure),               F(point_liquid) | F(point_room), FINISH_NONE)
// clang-format on

#define PASS_ENUM(name, ...) PASS_##name,
typedef enum PassId { PASS_TABLE(PASS_ENUM) PASS_COUNT } PassId;
#undef PASS_ENUM

typedef struct Pass {
    const char *name, *topic;
    FieldSet reads, gathers, writes; /* a pass may also read what it writes */
    int finish;
} Pass;

extern const Pass passes[PASS_COUNT];

static inline bool pass_is_over_points(PassId pass) {
    return (passes[pass].reads & F(point)) != 0;
}

static inline bool pass_has_totals(PassId pass) {
    return passes[pass].finish != FINISH_NONE && passes[pass].finish < FINISH_WITHOUT_TOTALS;
}

/* Whether it may move or remove particles, which it tells with MOVED_BY and REMOVE_IF. */
static inline bool pass_moves_particles(PassId pass) {
    return (passes[pass].writes & (F(position) | F(id))) != 0;
}

/* The set of loads that it adds up, or a negative number. */
static inline int pass_load_set(PassId pass) {
    return passes[pass].finish - FINISH_LOADS;
}

#endif
