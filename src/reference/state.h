/* The reference's data: one array of doubles for each component of each field. */
#ifndef SPUME_REFERENCE_STATE_H
#define SPUME_REFERENCE_STATE_H

#include "base/vector.h"
#include "reference/grid.h"
#include "reference/reference.h"

typedef struct Reference {
    Backend base;
    int threads;
    Params params;
    const Scenery *scenery; /* whose index it does not use */
    Control control;
    const float *volumes;

    size_t capacity;
    double *field[FIELD_COUNT][4];
    double (*totals)[4]; /* each particle's part in the pass's totals */
    Vec force[BODY_SLOTS], torque[BODY_SLOTS];

    NeighbourTable neighbours;
    bool moved; /* since the table was built */
    bool out_of_memory;
} Reference;

#define SCALAR(name, i) (r->field[FIELD_##name][0][i])
#define FOURTH(name, i) (r->field[FIELD_##name][3][i])
#define VECTOR(name, i) vector_of(r, FIELD_##name, i)
#define SET_VECTOR(name, i, value) set_vector(r, FIELD_##name, i, value)

/* Every other particle within the pair's radius of particle i. */
#define EACH_NEIGHBOUR(j, i)                                                                       \
    for (size_t at = r->neighbours.first[i], j;                                                    \
         at < r->neighbours.first[(i) + 1] && ((j) = r->neighbours.indices[at], true); at++)

static inline Vec vector_of(const Reference *r, FieldId field, size_t i) {
    return vec(r->field[field][0][i], r->field[field][1][i], r->field[field][2][i]);
}

static inline void set_vector(Reference *r, FieldId field, size_t i, Vec value) {
    for (int axis = 0; axis < 3; axis++)
        r->field[field][axis][i] = value.at[axis];
}

/* The force of a set of loads on a body, or with `part` at 1 its torque. */
static inline Vec load_of(const Reference *r, ptrdiff_t body, int set, int part) {
    return vector_of(r, FIELD_load, (size_t)(LOAD_AT(body, set) + part));
}

static inline bool uses(const Reference *r, unsigned option) {
    return (r->base.options & option) != 0;
}

/* The same offset, the short way round any periodic axis. */
static inline Vec shortest(const Reference *r, Vec offset) {
    for (int axis = 0; uses(r, OPTION_PERIODIC) && axis < 2; axis++)
        if (vec_of(r->params.period).at[axis] > 0)
            offset.at[axis] = remainder(offset.at[axis], vec_of(r->params.period).at[axis]);
    return offset;
}

#define DECLARE_PASS(name, ...) void reference_##name(Reference *r, size_t i);
PASS_TABLE(DECLARE_PASS)
#undef DECLARE_PASS

#endif
