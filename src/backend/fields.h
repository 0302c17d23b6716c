/* The per-particle arrays. Allocation, sorting, GL bindings and `verify` follow from this table. */
#ifndef SPUME_BACKEND_FIELDS_H
#define SPUME_BACKEND_FIELDS_H

#include "backend/shared.h"

#include <stddef.h>
#include <stdint.h>

/* What a field's values are measured against when two backends are compared. */
typedef enum Quantity {
    QUANTITY_EXACT,
    QUANTITY_RATIO,
    QUANTITY_LENGTH,
    QUANTITY_PER_LENGTH,
    QUANTITY_PER_AREA,
    QUANTITY_PER_TIME,
    QUANTITY_SPEED,
    QUANTITY_ACCELERATION,
    QUANTITY_PRESSURE
} Quantity;

#define ALWAYS 0x80000000u /* an option that is always set */
#define NEVER 0u
#define SOLVES (OPTION_INCOMPRESSIBLE | OPTION_IMPLICIT_VISCOSITY)

/* X(name, floats, exists with any of these options, is carried through a sort with any of these,
 *   quantity of x y z, quantity of w). What is not carried is computed anew after each sort. */
// clang-format off
#define FIELD_TABLE(X)                                                                             \
    X(position,         4, ALWAYS,                    ALWAYS,                LENGTH,       LENGTH)   /* w: kernel radius */ \
    X(velocity,         4, ALWAYS,                    ALWAYS,                SPEED,        PRESSURE) /* w, to save a load: pressure / density^2 if fast, density if accurate */ \
    X(id,               1, ALWAYS,                    ALWAYS,                EXACT,        EXACT)    /* an integer */ \
    X(density,          1, ALWAYS,                    OPTION_CONTINUITY,     RATIO,        EXACT) \
    X(pressure,         1, ALWAYS,                    OPTION_INCOMPRESSIBLE, PRESSURE,     EXACT) \
    X(imbalance,        4, OPTION_TENSION,            OPTION_TENSION,        ACCELERATION, EXACT)    /* what makes surface tension keep momentum */ \
    X(nozzle,           4, OPTION_NOZZLES,            OPTION_NOZZLES,        SPEED,        RATIO)    /* its velocity; w: spacings left to be carried */ \
    X(pinch,            4, OPTION_NOZZLES,            OPTION_NOZZLES,        SPEED,        EXACT)    /* the velocity that is added on release */ \
    X(acceleration,     4, ALWAYS,                    NEVER,                 ACCELERATION, EXACT) \
    X(wall,             4, ALWAYS,                    NEVER,                 PER_LENGTH,   RATIO)    /* the walls' density (w) and its gradient */ \
    X(contact,          4, OPTION_ACCURATE,           NEVER,                 RATIO,        LENGTH)   /* the distance to the solids (w) and its gradient */ \
    X(contact_body,     1, OPTION_ACCURATE,           NEVER,                 RATIO,        EXACT)    /* the nearest one's collider, or 0 */ \
    X(advance,          1, OPTION_ACCURATE,           NEVER,                 SPEED,        EXACT)    /* its speed along that gradient */ \
    X(stress,           4, OPTION_ACCURATE,           NEVER,                 PRESSURE,     PRESSURE) /* xx, yy, zz; w: its pressure part, uncorrected */ \
    X(stress_shear,     4, OPTION_ACCURATE,           NEVER,                 PRESSURE,     EXACT)    /* yz, zx, xy */ \
    X(correction,       4, OPTION_ACCURATE_SOLVE,     NEVER,                 RATIO,        PER_TIME) /* the correction of gradients; w: what nozzles add to density */ \
    X(correction_shear, 4, OPTION_ACCURATE_SOLVE,     NEVER,                 RATIO,        EXACT) \
    X(shift,            4, OPTION_THICK,              NEVER,                 SPEED,        EXACT)    /* towards an even spacing */ \
    X(next_density,     1, OPTION_CONTINUITY,         NEVER,                 RATIO,        EXACT) \
    X(colour,           4, OPTION_TENSION,            NEVER,                 PER_LENGTH,   RATIO)    /* the colour field (w) and its gradient */ \
    X(normal,           4, OPTION_TENSION,            NEVER,                 RATIO,        PRESSURE) /* w: the surface stress */ \
    X(spread,           4, OPTION_TENSION,            NEVER,                 ACCELERATION, EXACT)    /* the imbalance, after diffusing */ \
    X(crowding,         1, OPTION_ADAPTIVE,           NEVER,                 RATIO,        EXACT)    /* a smooth neighbour count; 1 in the bulk */ \
    X(diagonal,         1, OPTION_INCOMPRESSIBLE,     NEVER,                 PER_AREA,     EXACT) \
    X(guess,            1, OPTION_INCOMPRESSIBLE,     NEVER,                 PRESSURE,     EXACT)    /* the pressure being solved for */ \
    X(guess_step,       1, OPTION_INCOMPRESSIBLE,     NEVER,                 PRESSURE,     EXACT) \
    X(predicted,        4, SOLVES,                    NEVER,                 SPEED,        SPEED)    /* velocity; w: the solid's advance */ \
    X(viscous_sum,      4, OPTION_IMPLICIT_VISCOSITY, NEVER,                 SPEED,        EXACT)    /* the solve's change of velocity */ \
    X(viscous_step,     4, OPTION_IMPLICIT_VISCOSITY, NEVER,                 SPEED,        EXACT) \
    /* These hold sample points, not particles. */ \
    X(point,            4, ALWAYS,                    NEVER,                 LENGTH,       LENGTH) \
    X(point_liquid,     4, ALWAYS,                    NEVER,                 LENGTH,       PRESSURE) /* kernel sums of offset and pressure */ \
    X(point_room,       4, ALWAYS,                    NEVER,                 RATIO,        RATIO)    /* see physics/tools.h */
// clang-format on

#define FIELD_ENUM(name, ...) FIELD_##name,
typedef enum FieldId { FIELD_TABLE(FIELD_ENUM) FIELD_COUNT } FieldId;
#undef FIELD_ENUM

typedef uint32_t FieldSet;
#define FIELD_BIT(field) ((FieldSet)1 << (field))

enum { MAX_POINTS = 8192 };

typedef struct Field {
    const char *name;
    unsigned width, exists, carried;
    Quantity xyz, w;
} Field;

extern const Field fields[FIELD_COUNT];

static inline bool field_exists(FieldId field, unsigned options) {
    return (fields[field].exists & (options | ALWAYS)) != 0;
}

static inline bool field_is_carried(FieldId field, unsigned options) {
    return (fields[field].carried & (options | ALWAYS)) != 0;
}

static inline bool field_holds_points(FieldId field) {
    return field >= FIELD_point;
}

static inline size_t field_bytes(FieldId field, size_t count) {
    return count * fields[field].width * sizeof(float);
}

/* The entries that a field needs for `capacity` particles. */
static inline size_t field_length(FieldId field, size_t capacity) {
    return field_holds_points(field) ? MAX_POINTS : capacity;
}

/* Over the fields that exist. */
size_t fields_bytes_per_particle(unsigned options);

#endif
