/* The vocabulary of physics/ (see its README) for a group of particles in vector lanes. */
#ifndef SPUME_CPU_DIALECT_H
#define SPUME_CPU_DIALECT_H

#include "cpu/lanes.h"
#include "cpu/state.h"

/* It lives on the stack and everything is inlined, so the compiler sees that no store changes the
 * constants, and keeps the totals in registers. */
typedef struct Group {
    mask active; /* the lanes of the last group that hold particles */
    real4 totals;
    real moved[MOVE_BOUNDS];
    mask removed;
    Cpu *cpu;
    const Scenery *scenery;
    FieldSet readable, gatherable, writable;
    Params params;
    Control control;
    unsigned options;
    bool may_be_by_solid;
    size_t first, pool_size;
    List list;
    char *stage; /* STAGED_REALS for each row of the list */
} Group;

enum { STAGED_REALS = 5, ENTRIES_AHEAD = 512 };

typedef Group *Context;
typedef const uint32_t *Neighbour;

#define PARAMS (cx->params)
#define CONTROL (cx->control)
#define BOUNDARY (cx->scenery->boundary)
#define COLLIDER(index) (cx->scenery->colliders[index])
#define ROWS(index) (cx->scenery->rows[index])
#define MAY_BE_BY_SOLID (cx->may_be_by_solid)
#define HAS(option) ((cx->options & (option)) != 0)

#define FIELD(name, use) declared_field(cx, FIELD_##name, cx->use)
#define LOAD(index) (((const Float4 *)FIELD(load, readable))[index])
#define READ1(name) load(FIELD(name, readable) + cx->first)
#define READ4(name) load_own(FIELD(name, readable) + 4 * cx->first)
#define WRITE1(name, value) store(FIELD(name, writable) + cx->first, value)
#define WRITE4(name, value) store_records(FIELD(name, writable) + 4 * cx->first, value)
#define WRITE_W(name, value) store_w(FIELD(name, writable) + 4 * cx->first, value)
// NOLINTBEGIN(bugprone-macro-parentheses): j is declared here
#define FOR_NEIGHBOURS(j)                                                                          \
    for (const uint32_t *j = cx->list.first; j < cx->list.end; j = fetch_ahead(j) + LANES)
#define FOR_MIRRORED(j, by_planes)                                                                 \
    for (const uint32_t *j = cx->list.first, *end = mirrored_end(cx, by_planes); j < end;          \
         j += LANES)
// NOLINTEND(bugprone-macro-parentheses)
#define NEXT_SWEEP(j, bond)                                                                        \
    stage(cx, j, (bond).offset, (bond).slope, (bond).damping);                                     \
    }                                                                                              \
    FOR_NEIGHBOURS (j) {                                                                           \
        Bond bond = {{staged(cx, j)[0], staged(cx, j)[1], staged(cx, j)[2]},                       \
                     staged(cx, j)[3],                                                             \
                     staged(cx, j)[4]} /* NOLINT(bugprone-macro-parentheses) */
#define GATHER1(name, j) gather1(FIELD(name, gatherable), j)
#define GATHER4(name, j) gather4(FIELD(name, gatherable), j)
#define KEEP_PAIR(pair, j) store(kept_slopes(cx, j), (pair).slope)
#define KEPT_SLOPE(j, computed) load(kept_slopes(cx, j))
#define PROFILE(index) look_up4((const float *)BOUNDARY.profile, 4 * (index))
#define VOLUME_ROW(index) look_up4(cx->cpu->volumes, index).xyz
#define TOTALS(x, y, z, w) add_totals(cx, x, y, z, w)
#define MOVED_BY(offset) add_move(cx, offset)
#define REMOVE_IF(selected) remove_lanes(cx, selected)
#define ADD_LOAD(body, force, torque) add_load(cx, body, force, torque)
#define LOWEST(value) (-HIGHEST(-(value)))
#define HIGHEST(value) lane_max(choose(cx->active, value, splat(-INFINITY)))
#define lowest_bit __builtin_ctz

/* A field that a pass's row lacks would work here, and read 0 on the GPU. The sets are constants,
 * so the test is compiled away wherever it holds. */
FUNCTION float *declared_field(Context cx, FieldId field, FieldSet declared) {
    if (!(declared & FIELD_BIT(field)))
        cx->cpu->undeclared |= FIELD_BIT(field);
    return cx->cpu->field[field];
}

FUNCTION real positive(real value) {
    return greater(value, splat(0));
}

FUNCTION real saturate(real value) {
    return lesser(positive(value), splat(1));
}

FUNCTION real absolute(real value) {
    return (real)((whole)value & INT32_MAX);
}

FUNCTION mask both(mask a, mask b) {
    return a & b;
}

FUNCTION real at_least(real a, real b) {
    return only(a >= b, splat(1));
}

/* Rounded down, within 0 and `most`, even from a NaN. */
FUNCTION real whole_between(real value, int most) {
    return to_real(to_whole(lesser(positive(value), splat((float)most))));
}

FUNCTION real3 make3(real x, real y, real z) {
    return (real3){x, y, z};
}

FUNCTION real4 make4(real3 xyz, real w) {
    return (real4){xyz, w};
}

FUNCTION real3 splat3(Float4 value) {
    return make3(splat(value.x), splat(value.y), splat(value.z));
}

FUNCTION real3 zero3(void) {
    return make3(splat(0), splat(0), splat(0));
}

FUNCTION real3 add3(real3 a, real3 b) {
    return make3(a.x + b.x, a.y + b.y, a.z + b.z);
}

FUNCTION real3 sub3(real3 a, real3 b) {
    return make3(a.x - b.x, a.y - b.y, a.z - b.z);
}

FUNCTION real3 scale3(real3 a, real s) {
    return make3(a.x * s, a.y * s, a.z * s);
}

FUNCTION real3 madd3(real3 a, real3 b, real s) {
    return add3(a, scale3(b, s));
}

FUNCTION real dot3(real3 a, real3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

FUNCTION real3 cross3(real3 a, real3 b) {
    return make3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

FUNCTION real length2(real3 a) {
    return dot3(a, a);
}

FUNCTION real length3(real3 a) {
    return root(length2(a));
}

FUNCTION real3 choose3(mask selected, real3 a, real3 b) {
    return make3(choose(selected, a.x, b.x), choose(selected, a.y, b.y),
                 choose(selected, a.z, b.z));
}

FUNCTION void store_w(float *records, real value) {
    for (size_t lane = 0; lane < LANES; lane++)
        records[4 * lane + 3] = value[lane];
}

FUNCTION real gather1(const float *values, const uint32_t *entries) {
    const float *value[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        value[lane] = (const float *)((const char *)values + 2 * (size_t)entries[lane]);
    return load_floats(value);
}

FUNCTION real4 gather4(const float *records, const uint32_t *entries) {
    const float *record[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        record[lane] = records + 2 * (size_t)entries[lane];
    return load_records(record);
}

FUNCTION const uint32_t *mirrored_end(Context cx, bool by_planes) {
    bool is_outdated = by_planes ? cx->cpu->planes_have_moved : cx->cpu->solids_are_nearer;
    return is_outdated ? cx->list.end : cx->list.mirrored_end;
}

/* Lists are read once in a pass, from main memory, and among the gathers the processor does not
 * fetch them early enough itself. */
FUNCTION const uint32_t *fetch_ahead(const uint32_t *entries) {
    __builtin_prefetch(entries + ENTRIES_AHEAD);
    return entries;
}

FUNCTION void *kept_slopes(Context cx, const uint32_t *entries) {
    return (void *)fetch_ahead(entries + cx->pool_size);
}

FUNCTION real *staged(Context cx, const uint32_t *entries) {
    size_t listed = (size_t)((const char *)entries - (const char *)cx->list.first);
    return (real *)(cx->stage + STAGED_REALS * listed);
}

FUNCTION void stage(Context cx, const uint32_t *entries, real3 offset, real slope, real damping) {
    real *row = staged(cx, entries);
    row[0] = offset.x;
    row[1] = offset.y;
    row[2] = offset.z;
    row[3] = slope;
    row[4] = damping;
}

/* Four floats in a row, from each lane's own place. */
FUNCTION real4 look_up4(const float *table, whole index) {
    const float *record[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        record[lane] = table + index[lane];
    return load_records(record);
}

FUNCTION void add_totals(Context cx, real x, real y, real z, real w) {
    cx->totals.xyz.x = greater(only(cx->active, x), cx->totals.xyz.x);
    cx->totals.xyz.y = greater(only(cx->active, y), cx->totals.xyz.y);
    cx->totals.xyz.z += only(cx->active, z);
    cx->totals.w += only(cx->active, w);
}

FUNCTION void add_move(Context cx, real3 offset) {
    const real bounds[MOVE_BOUNDS] = {offset.x,  offset.y,  offset.z,       -offset.x,
                                      -offset.y, -offset.z, length2(offset)};
    for (int k = 0; k < MOVE_BOUNDS; k++)
        cx->moved[k] = greater(only(cx->active, bounds[k]), cx->moved[k]);
}

FUNCTION void remove_lanes(Context cx, mask selected) {
    cx->removed |= selected & cx->active;
    WRITE1(id, (real)((whole)READ1(id) | selected)); /* REMOVED_ID has every bit set */
}

FUNCTION void add_load(Context cx, int body, real3 force, real3 torque) {
    const real parts[6] = {force.x, force.y, force.z, torque.x, torque.y, torque.z};
    for (int k = 0; k < 6; k++) {
        float unit = PARAMS.load_unit * (k < 3 ? 1 : COLLIDER(body).pivot.w);
        float units = fminf(fmaxf(lane_sum(only(cx->active, parts[k])) / unit, -1e12f), 1e12f);
        atomic_fetch_add_explicit(&cx->cpu->tally[body][k], llrintf(units), memory_order_relaxed);
    }
}

#endif
