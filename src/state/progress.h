/* The numbers that a run carries along, besides its particles and bodies. */
#ifndef SPUME_STATE_PROGRESS_H
#define SPUME_STATE_PROGRESS_H

#include "backend/shared.h"
#include "scene/scene.h"

/* The members of the control block that outlive it: X(name, its type here). */
#define KEPT_CONTROLS(X)                                                                           \
    X(last_dt, double)                                                                             \
    X(last_solve_dt, double)                                                                       \
    X(peak_compression, double)                                                                    \
    X(step_scale, double)                                                                          \
    X(cell, double)                                                                                \
    X(stiffness, double)                                                                           \
    X(least_iterations, uint64_t)

/* Those that count from when the host last cleared them. Their totals are here, and under the same
 * names in spume_state. */
#define COUNTED_CONTROLS(X)                                                                        \
    X(steps, uint64_t)                                                                             \
    X(pressure_iterations, uint64_t)                                                               \
    X(divergence_iterations, uint64_t)                                                             \
    X(viscosity_iterations, uint64_t)                                                              \
    X(capped_solves, uint64_t)

/* A checkpoint holds each under its name, and one that it lacks is zero. */
#define PROGRESS_TABLE(X)                                                                          \
    X(time, double)                                                                                \
    X(spacing, double)                                                                             \
    X(speed_floor, double)   /* see Demands */                                                     \
    X(step_seconds, double)  /* of wall time */                                                    \
    X(sampled_until, double) /* the probes have given their rows from before this time */          \
    X(probe_rate, double)    /* that this goes with */                                             \
    X(capacity, uint64_t)    /* it sizes the grid, and so orders the particles */                  \
    X(particle_steps, uint64_t)                                                                    \
    X(next_id, uint64_t)                                                                           \
    X(emitted, uint64_t)                                                                           \
    X(drained, uint64_t)                                                                           \
    X(dyed, bool) /* a scene of this run has had dye, which outlasts its source */                 \
    KEPT_CONTROLS(X)                                                                               \
    COUNTED_CONTROLS(X)

/* An emitter's account. */
typedef struct Outflow {
    double poured;     /* the volume that has been due */
    uint64_t withheld; /* particles of it that have found no room yet */
} Outflow;

#define PROGRESS_MEMBER(name, type) type name;
typedef struct Progress {
    PROGRESS_TABLE(PROGRESS_MEMBER)
    Vec origin; /* of the particles' positions */
    Outflow outflows[MAX_EMITTERS];
} Progress;
#undef PROGRESS_MEMBER

enum { MAX_COLUMNS = 1 + 3 * MAX_PROBES };

/* What a probe's column has seen. */
typedef struct Tally {
    double integral, span; /* over the time since its last row */
    double latest;         /* NAN before the first step, as the peak is */
    spume_peak peak;
} Tally;

static inline Tally tally_empty(void) {
    return (Tally){.latest = NAN, .peak = {NAN, NAN, NAN, NAN}};
}

#endif
