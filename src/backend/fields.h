/* The arrays that passes work on. Allocation, sorting, GL bindings, checkpoints and `verify` follow
 * from this table. */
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

/* X(name, type, exists with any of these options, is carried through a sort with any of these,
 *   quantity of x y z, quantity of w). Those that are ever carried come first: they are the state,
 *   and start as zero. The others are computed anew after each sort. */
// clang-format off
#define FIELD_TABLE(X)                                                                             \
    X(position,         Float4, ALWAYS,                    ALWAYS,                LENGTH,       LENGTH)   /* w: kernel radius */ \
    X(velocity,         Float4, ALWAYS,                    ALWAYS,                SPEED,        PRESSURE) /* w, to save a load: pressure / density^2 if fast, density if accurate */ \
    X(id,               uint,   ALWAYS,                    ALWAYS,                EXACT,        EXACT)    \
    X(density,          float,  ALWAYS,                    OPTION_CONTINUITY,     RATIO,        EXACT) \
    X(pressure,         float,  ALWAYS,                    OPTION_INCOMPRESSIBLE, PRESSURE,     EXACT) \
    X(dye,              float,  OPTION_DYE,                OPTION_DYE,            EXACT,        EXACT)    /* see base/dye.h */ \
    X(imbalance,        Float4, OPTION_TENSION,            OPTION_TENSION,        ACCELERATION, EXACT)    /* what makes surface tension keep momentum */ \
    X(nozzle,           Float4, OPTION_NOZZLES,            OPTION_NOZZLES,        SPEED,        RATIO)    /* its velocity; w: spacings left to be carried */ \
    X(pinch,            Float4, OPTION_NOZZLES,            OPTION_NOZZLES,        SPEED,        EXACT)    /* the velocity that is added on release; w: 1 if its nozzle rides with the tank */ \
    X(acceleration,     Float4, ALWAYS,                    NEVER,                 ACCELERATION, EXACT) \
    X(wall,             Float4, ALWAYS,                    NEVER,                 PER_LENGTH,   RATIO)    /* the walls' density (w) and its gradient */ \
    X(contact,          Float4, OPTION_ACCURATE,           NEVER,                 RATIO,        LENGTH)   /* the distance to the solids (w) and its gradient */ \
    X(contact_body,     float,  OPTION_ACCURATE,           NEVER,                 RATIO,        EXACT)    /* the nearest one's collider, or 0 */ \
    X(advance,          float,  OPTION_ACCURATE,           NEVER,                 SPEED,        EXACT)    /* its speed along that gradient */ \
    X(stress,           Float4, OPTION_ACCURATE,           NEVER,                 PRESSURE,     PRESSURE) /* xx, yy, zz; w: its pressure part, uncorrected */ \
    X(stress_shear,     Float4, OPTION_ACCURATE,           NEVER,                 PRESSURE,     EXACT)    /* yz, zx, xy */ \
    X(correction,       Float4, OPTION_ACCURATE_SOLVE,     NEVER,                 RATIO,        PER_TIME) /* the correction of gradients; w: what nozzles add to density */ \
    X(correction_shear, Float4, OPTION_ACCURATE_SOLVE,     NEVER,                 RATIO,        PER_AREA) /* w: the solve's diagonal */ \
    X(shift,            Float4, OPTION_THICK,              NEVER,                 SPEED,        EXACT)    /* towards an even spacing */ \
    X(next_density,     float,  OPTION_CONTINUITY,         NEVER,                 RATIO,        EXACT) \
    X(colour,           Float4, OPTION_TENSION,            NEVER,                 PER_LENGTH,   RATIO)    /* the colour field (w) and its gradient */ \
    X(normal,           Float4, OPTION_TENSION,            NEVER,                 RATIO,        PRESSURE) /* w: the surface stress */ \
    X(spread,           Float4, OPTION_TENSION,            NEVER,                 ACCELERATION, EXACT)    /* the imbalance, after diffusing */ \
    X(crowding,         float,  OPTION_ADAPTIVE,           NEVER,                 RATIO,        EXACT)    /* a smooth neighbour count; 1 in the bulk */ \
    X(diagonal,         float,  OPTION_INCOMPRESSIBLE,     NEVER,                 PER_AREA,     EXACT) \
    X(guess,            float,  OPTION_INCOMPRESSIBLE,     NEVER,                 PRESSURE,     EXACT)    /* the pressure being solved for */ \
    X(guess_step,       float,  OPTION_INCOMPRESSIBLE,     NEVER,                 PRESSURE,     EXACT) \
    X(predicted,        Float4, SOLVES,                    NEVER,                 SPEED,        SPEED)    /* velocity; w: the solid's advance */ \
    X(viscous_sum,      Float4, OPTION_IMPLICIT_VISCOSITY, NEVER,                 SPEED,        EXACT)    /* the solve's change of velocity */ \
    X(viscous_step,     Float4, OPTION_IMPLICIT_VISCOSITY, NEVER,                 SPEED,        EXACT) \
    /* These hold sample points, not particles. */ \
    X(point,            Float4, ALWAYS,                    NEVER,                 LENGTH,       LENGTH) \
    X(point_liquid,     Float4, ALWAYS,                    NEVER,                 LENGTH,       PRESSURE) /* kernel sums of offset and pressure */ \
    X(point_flow,       Float4, ALWAYS,                    NEVER,                 SPEED,        EXACT)    /* and of velocity     */ \
    X(point_room,       Float4, ALWAYS,                    NEVER,                 RATIO,        RATIO)    /* see physics/tools.h */ \
    /* And this one bodies. */ \
    X(load,             Float4, ALWAYS,                    NEVER,                 ACCELERATION, EXACT)    /* see LOAD_AT */
// clang-format on

#define FIELD_ENUM(name, ...) FIELD_##name,
typedef enum FieldId { FIELD_TABLE(FIELD_ENUM) FIELD_COUNT } FieldId;
#undef FIELD_ENUM

#define COUNT_IF_CARRIED(name, type, exists, carried, ...) +((carried) != NEVER) // NOLINT
enum { STATE_FIELDS = 0 FIELD_TABLE(COUNT_IF_CARRIED) };
#undef COUNT_IF_CARRIED

typedef uint64_t FieldSet;
#define FIELD_BIT(field) ((FieldSet)1 << (field))

/* What a field has an entry for. */
typedef enum Domain { DOMAIN_PARTICLES, DOMAIN_POINTS, DOMAIN_BODIES } Domain;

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

static inline Domain field_domain(FieldId field) {
    if (field < FIELD_point)
        return DOMAIN_PARTICLES;
    return field < FIELD_load ? DOMAIN_POINTS : DOMAIN_BODIES;
}

static inline size_t field_bytes(FieldId field, size_t count) {
    return count * fields[field].width * sizeof(float);
}

/* The entries that a field needs for `capacity` particles. */
static inline size_t field_length(FieldId field, size_t capacity) {
    const size_t lengths[] = {capacity, MAX_POINTS, (size_t)LOAD_AT(BODY_SLOTS, 0)};
    return lengths[field_domain(field)];
}

/* Over the fields that exist. */
size_t fields_bytes_per_particle(unsigned options);

#endif
