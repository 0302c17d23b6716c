/* What a backend does: hold fields, sort particles, and run passes. It knows nothing of solvers.
 * Work may be queued, and a failure in it is reported by `collect`. */
#ifndef SPUME_BACKEND_BACKEND_H
#define SPUME_BACKEND_BACKEND_H

#include "backend/passes.h"
#include "backend/scenery.h"
#include "base/error.h"

/* The control flag that must be set for queued work to happen. */
typedef enum Gate { GATE_OPEN, GATE_STEPPING, GATE_SOLVING } Gate;

static inline bool gate_is_open(Gate gate, const Control *control) {
    return gate == GATE_OPEN || (gate == GATE_STEPPING ? control->stepping : control->solving);
}

/* Timings are kept per pass, and for these. */
enum { TIMING_SORT = PASS_COUNT, TIMING_SEARCH, TIMING_COUNT };

typedef struct Usage {
    double seconds[TIMING_COUNT];
    uint64_t calls[TIMING_COUNT];
    double busy_seconds; /* of a device that works while the host does not wait */
    uint64_t searches;   /* for neighbours, each after a sort */
    uint64_t dispatches, barriers, read_backs, bytes_moved;
} Usage;

typedef struct Backend Backend;

typedef struct BackendOps {
    void (*destroy)(Backend *backend);
    /* Makes room for `capacity` particles and `key_count` grid cells, keeping the particles. */
    spume_status (*reserve)(Backend *backend, size_t capacity, size_t key_count,
                            spume_error *error);
    /* The distances of all meshes. They must stay in place. */
    spume_status (*set_volumes)(Backend *backend, const float *values, size_t count,
                                spume_error *error);
    void (*set_params)(Backend *backend, const Params *params);
    /* It must stay in place, and be set again after a change. Sets the control block's
     * `wall_speed` too. */
    void (*set_scenery)(Backend *backend, const Scenery *scenery);
    void (*set_control)(Backend *backend, const Control *control);

    /* In the backend's present order of particles. */
    void (*write)(Backend *backend, FieldId field, size_t first, size_t count, const void *values);
    void (*read)(Backend *backend, FieldId field, size_t first, size_t count, void *values);
    /* These take their place in the queue, and have arrived once `collect` returns. However many
     * there are, they share its read-back. */
    void (*read_later)(Backend *backend, FieldId field, size_t first, size_t count, void *values);
    void (*read_control_later)(Backend *backend, Control *control);

    /* Drops removed particles and finds neighbours, unless those that it last found still hold. A
     * fresh sort leaves a state that depends only on the carried fields as `read` gives them, so
     * that a checkpoint resumes exactly. */
    void (*sort)(Backend *backend, Gate gate, bool fresh);
    /* Over the particles, or over `points` sample points. */
    void (*run)(Backend *backend, PassId pass, Gate gate, size_t points);

    /* Whether all queued work is done, without waiting. NULL where work is never queued. */
    bool (*is_idle)(Backend *backend);
    /* Waits for queued work. */
    spume_status (*collect)(Backend *backend, Control *control, spume_error *error);
    uint64_t (*memory_bytes)(Backend *backend);
} BackendOps;

struct Backend {
    const BackendOps *ops;
    unsigned options;
    bool profiling;
    Usage usage;
};

#endif
