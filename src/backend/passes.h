/* The passes. Each is a function pass_NAME in physics/, which the cpu and gpu backends compile, and
 * a function reference_NAME in reference/. No pass writes a field that it reads from neighbours. */
#ifndef SPUME_BACKEND_PASSES_H
#define SPUME_BACKEND_PASSES_H

#include "backend/fields.h"

#define F(name) FIELD_BIT(FIELD_##name)

/* What it takes to weigh a pair, and to move an image. */
#define PLAIN_PAIRS (F(position) | F(nozzle))
#define PAIRS (PLAIN_PAIRS | F(contact))
#define MOTION (F(velocity) | F(advance))
#define DRIFT (F(colour) | F(normal) | F(pinch) | F(pressure) | F(shift) | F(density))
#define SAMPLED (F(position) | F(velocity) | F(nozzle) | F(pressure))
#define STRESS (F(stress) | F(stress_shear))
#define CORRECTION (F(correction) | F(correction_shear))

/* X(name, file in physics/, reads of its own particle, reads of neighbours, writes, finish).
 * A field that does not exist under the current options is neither read nor written. The cpu
 * backend fails on a pass that uses a field which its row lacks. */
// clang-format off
#define PASS_TABLE(X)                                                                              \
    X(density,            density,     0,                                                             PLAIN_PAIRS,                            F(density) | F(pressure) | F(velocity) | F(wall) | F(crowding),          FINISH_NONE) \
    X(density_diagonal,   density,     0,                                                             PLAIN_PAIRS,                            F(density) | F(diagonal) | F(wall) | F(crowding),                        FINISH_NONE) \
    X(density_rate,       density,     0,                                                             PLAIN_PAIRS | F(velocity) | F(density), F(next_density) | F(wall),                                               FINISH_NONE) \
    X(state_equation,     density,     F(next_density) | F(nozzle),                                   0,                                      F(density) | F(pressure) | F(velocity),                                  FINISH_NONE) \
    X(adapt_radius,       density,     F(crowding),                                                   0,                                      F(position),                                                             FINISH_RADIUS) \
    X(forces,             forces,      F(wall),                                                       PLAIN_PAIRS | F(velocity),              F(acceleration),                                                         FINISH_NONE) \
    X(viscous_forces,     forces,      F(wall),                                                       PLAIN_PAIRS | F(velocity),              F(acceleration),                                                         FINISH_NONE) \
    X(colour,             tension,     F(wall),                                                       PAIRS,                                  F(colour) | F(next_density),                                             FINISH_NONE) \
    X(surface_normal,     tension,     F(wall),                                                       PAIRS | F(colour) | F(imbalance),       F(normal) | F(spread),                                                   FINISH_NONE) \
    X(tension,            tension,     F(wall) | F(colour) | F(spread),                               PAIRS | F(normal),                      F(acceleration) | F(imbalance),                                          FINISH_NONE) \
    X(kick,               integrate,   F(acceleration),                                               0,                                      F(velocity),                                                             FINISH_NONE) \
    X(drift,              integrate,   DRIFT,                                                         0,                                      F(position) | F(velocity) | F(id) | F(nozzle),                           FINISH_NONE) \
    X(kick_drift,         integrate,   F(acceleration) | DRIFT,                                       0,                                      F(position) | F(velocity) | F(id) | F(nozzle),                           FINISH_NONE) \
    X(end_step,           integrate,   F(acceleration) | F(density),                                  0,                                      F(velocity),                                                             FINISH_STEP) \
    X(measure,            integrate,   F(acceleration) | F(density) | F(velocity),                    0,                                      0,                                                                       FINISH_MEASURE) \
    X(begin_density,      pressure,    F(pressure),                                                   0,                                      F(guess) | F(guess_step),                                                FINISH_BEGIN_PRESSURE) \
    X(begin_divergence,   pressure,    F(velocity),                                                   0,                                      F(guess) | F(guess_step) | F(predicted),                                 FINISH_BEGIN_PRESSURE) \
    X(predict,            pressure,    F(velocity) | F(wall),                                         PLAIN_PAIRS | F(guess),                 F(predicted),                                                            FINISH_NONE) \
    X(correct_density,    pressure,    F(density) | F(diagonal) | F(wall) | F(load),                  PLAIN_PAIRS | F(predicted),             F(guess) | F(guess_step),                                                FINISH_DENSITY_ITERATION) \
    X(correct_predicted,  pressure,    F(diagonal) | F(wall) | F(load),                               PLAIN_PAIRS | F(predicted),             F(guess) | F(guess_step),                                                FINISH_DENSITY_ITERATION) \
    X(correct_divergence, pressure,    F(density) | F(diagonal) | F(wall) | F(load),                  PLAIN_PAIRS | F(predicted),             F(guess) | F(guess_step),                                                FINISH_DIVERGENCE_ITERATION) \
    X(apply_density,      pressure,    F(wall),                                                       PLAIN_PAIRS | F(guess),                 F(velocity) | F(pressure),                                               FINISH_NONE) \
    X(apply_divergence,   pressure,    F(wall),                                                       PLAIN_PAIRS | F(guess),                 F(velocity) | F(pressure),                                               FINISH_NONE) \
    X(begin_viscosity,    viscosity,   F(velocity) | F(wall),                                         PAIRS | F(pressure) | STRESS,           F(predicted) | F(viscous_sum) | F(viscous_step),                         FINISH_BEGIN_VISCOSITY) \
    X(viscous_residual,   viscosity,   F(viscous_sum) | F(wall),                                      PAIRS | F(predicted),                   F(viscous_step),                                                         FINISH_NONE) \
    X(viscous_update,     viscosity,   F(viscous_step),                                               0,                                      F(predicted) | F(viscous_sum) | F(velocity),                             FINISH_VISCOSITY_ITERATION) \
    X(body_pressure,      loads,       F(position) | F(velocity) | F(wall) | F(guess),                0,                                      0,                                                                       FINISH_LOADS + LOAD_PRESSURE) \
    X(body_friction,      loads,       F(position) | F(velocity) | F(wall),                           0,                                      0,                                                                       FINISH_LOADS + LOAD_FRICTION) \
    X(solid_loads,        loads,       F(position) | F(velocity) | F(wall) | F(pressure),             0,                                      0,                                                                       FINISH_LOADS + LOAD_MEASURED) \
    X(locate,             locate,      F(position) | F(density),                                      0,                                      F(velocity) | F(wall) | F(contact) | F(contact_body) | F(advance),       FINISH_NONE) \
    X(stress,             stress,      0,                                                             PAIRS | MOTION,                         F(density) | F(pressure) | STRESS | F(crowding) | F(shift) | F(acceleration), FINISH_NONE) \
    X(stress_forces,      stress,      F(wall) | F(velocity),                                         PAIRS | STRESS,                         F(acceleration),                                                         FINISH_NONE) \
    X(prepare_solve,      projection,  F(pressure) | F(contact_body),                                 PAIRS | MOTION,                         F(density) | STRESS | CORRECTION | F(acceleration) | F(crowding) | F(shift), FINISH_NONE) \
    X(recall_stress,      projection,  F(pressure) | CORRECTION,                                      0,                                      STRESS,                                                                  FINISH_NONE) \
    X(begin_stress,       projection,  F(pressure) | CORRECTION,                                      0,                                      F(guess) | F(guess_step) | STRESS,                                       FINISH_BEGIN_STRESS) \
    X(predict_stress,     projection,  F(velocity) | F(contact_body) | F(load),                       PAIRS | STRESS,                         F(predicted),                                                            FINISH_NONE) \
    X(correct_stress,     projection,  F(density) | CORRECTION,                                       PAIRS | F(predicted),                   F(guess) | F(guess_step) | STRESS,                                       FINISH_STRESS_ITERATION) \
    X(apply_stress,       projection,  F(guess),                                                      PAIRS | STRESS,                         F(velocity) | F(pressure),                                               FINISH_NONE) \
    X(final_motion,       projection,  F(position) | F(velocity) | F(contact) | F(contact_body),      0,                                      F(predicted),                                                            FINISH_NONE) \
    X(carry_density,      projection,  CORRECTION,                                                    PAIRS | F(predicted),                   F(density),                                                              FINISH_NONE) \
    X(image_pressure,     image_loads, F(contact_body),                                               PAIRS | F(stress),                      0,                                                                       FINISH_LOADS + LOAD_PRESSURE) \
    X(image_friction,     image_loads, F(contact_body) | F(wall),                                     PAIRS | MOTION,                         0,                                                                       FINISH_LOADS + LOAD_FRICTION) \
    X(image_loads,        image_loads, F(contact_body) | F(wall) | F(acceleration),                   PAIRS | MOTION | F(stress),             0,                                                                       FINISH_LOADS + LOAD_MEASURED) \
    X(body_head,          image_loads, F(contact_body) | F(pressure),                                 PAIRS,                                  0,                                                                       FINISH_LOADS + LOAD_HEAD) \
    X(body_static,        image_loads, F(contact_body) | F(pressure) | F(load),                       PAIRS,                                  0,                                                                       FINISH_LOADS + LOAD_STATIC) \
    X(stir,               tools,       F(position),                                                   0,                                      F(velocity),                                                             FINISH_NONE) \
    X(erase,              tools,       F(position),                                                   0,                                      F(id),                                                                   FINISH_NONE) \
    X(gauge,              tools,       F(position) | F(velocity) | F(nozzle),                         0,                                      0,                                                                       FINISH_GAUGE) \
    X(sample,             tools,       F(point),                                                      SAMPLED,                                F(point_liquid) | F(point_flow) | F(point_room),                         FINISH_NONE)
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
