#include "backend/scenery.h"

#include <string.h>

_Static_assert(MAX_ROW_WORDS <= 33, "a row's first word has a bit for each of its others");

typedef struct Span {
    double low, high;
} Span;

static Span span_of(const Collider *collider, int axis, int dimensions, double margin) {
    const Float4 axes[3] = {collider->axis_x, collider->axis_y, collider->axis_z};
    double reach = margin;
    for (int k = 0; k < 3; k++)
        if (axis_used(dimensions, k))
            reach += fabs(vec_of(axes[k]).at[axis]) * axes[k].w;
    double center = vec_of(collider->center).at[axis];
    return (Span){center - reach, center + reach};
}

/* One that recurs is also at the other end of the tank, if it is near one. */
static Span solid_span(const Scenery *scenery, int body, int axis, int dimensions, double margin) {
    const Collider *solid = &scenery->colliders[body];
    Span span = span_of(solid, axis, dimensions, margin);
    Span inner = span_of(scenery->colliders, axis, dimensions, -8 * margin);
    bool recurs = axis < 2 && (axis == 0 ? solid->kind.z : solid->kind.w);
    return recurs && (span.low < inner.low || span.high > inner.high)
               ? span_of(scenery->colliders, axis, dimensions, 8 * margin)
               : span;
}

static size_t slab_of(double slab, int count) {
    return slab > 0 ? (size_t)fmin(slab, count - 1) : 0;
}

static void mark(uint *row, int solid) {
    row[0] |= 1U << solid / 32;
    row[1 + solid / 32] |= 1U << solid % 32;
}

/* The slabs cover the solids within the tank. The first and the last lie outside, and stand for all
 * that does. Returns the slabs' span. */
static Span index_axis(Scenery *scenery, int axis, int dimensions, double margin) {
    const Boundary *boundary = &scenery->boundary;
    Span all = {INFINITY, -INFINITY};
    for (int body = 1; body <= boundary->solid_count; body++) {
        Span span = solid_span(scenery, body, axis, dimensions, 2 * margin);
        all = (Span){fmin(all.low, span.low), fmax(all.high, span.high)};
    }
    Span tank = span_of(scenery->colliders, axis, dimensions, 2 * margin);
    all = (Span){fmax(all.low, tank.low), fmin(all.high, tank.high)};
    int count = boundary->slab_count;
    double width = fmax(all.high - all.low, margin) / (count - 2);
    double origin = all.low - width;

    size_t words = (size_t)boundary->row_words;
    size_t length = (size_t)count * words;
    uint *begun = scenery->rows + 2 * (size_t)axis * length;
    uint *unended = begun + length;
    for (int solid = 0; solid < boundary->solid_count; solid++) {
        Span span = solid_span(scenery, 1 + solid, axis, dimensions, margin);
        mark(begun + words * slab_of((span.low - origin) / width, count), solid);
        mark(unended + words * slab_of((span.high - origin) / width, count), solid);
    }
    for (size_t k = words; k < length; k++) {
        begun[k] |= begun[k - words];
        unended[length - 1 - k] |= unended[length - 1 - k + words];
    }
    return (Span){origin, origin + count * width};
}

void scenery_index(Scenery *scenery, int dimensions, double spacing) {
    Boundary *boundary = &scenery->boundary;
    int solids = boundary->solid_count;
    boundary->slab_count = solids ? (int)fmin(12 + 4 * solids, MAX_SLABS) : 0;
    boundary->row_words = 1 + (solids + 31) / 32;
    memset(scenery->rows, 0, scenery_word_count(scenery) * sizeof *scenery->rows);
    Vec origin = {0};
    Vec scale = {0};
    for (int axis = 0; solids && axis < 3; axis++) {
        /* A spacing covers rounding, and what a mesh's distances are short by. */
        Span slabs = index_axis(scenery, axis, dimensions, spacing);
        origin.at[axis] = slabs.low;
        scale.at[axis] = boundary->slab_count / (slabs.high - slabs.low);
    }
    boundary->slab_origin = float4_of(origin, 0);
    boundary->slab_scale = float4_of(scale, 0);
}
