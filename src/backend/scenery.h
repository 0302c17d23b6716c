/* All that liquid can touch, as passes see it, with an index of which solids are where.
 *
 * Each axis is cut into slabs. For each slab, one row of bits has the solids that begin in or
 * before it, and another those that end in or after it. The solids whose bounds meet a box are then
 * the AND of six rows, in their own order, whatever the size of the box. A row's first word says
 * which of its others have a bit, so a box in open water costs six words. physics/nearby.h reads
 * it. */
#ifndef SPUME_BACKEND_SCENERY_H
#define SPUME_BACKEND_SCENERY_H

#include "backend/shared.h"

#include <stddef.h>

/* With these, the rows stay within half of the smallest buffer texture that GL allows. */
enum { MAX_SLABS = 160, MAX_ROW_WORDS = 1 + (BODY_SLOTS + 31) / 32 };

typedef struct Scenery {
    Boundary boundary;
    float top_speed; /* of any point of any wall */
    Collider colliders[COLLIDER_SLOTS];
    uint rows[3 * 2 * MAX_SLABS * MAX_ROW_WORDS]; /* by axis, beginnings or ends, and slab */
} Scenery;

/* Indexes the solids, once they and the tank are described. */
void scenery_index(Scenery *scenery, int dimensions, double spacing);

static inline size_t scenery_collider_count(const Scenery *scenery) {
    const Boundary *boundary = &scenery->boundary;
    return 1 + (size_t)(boundary->solid_count + boundary->drain_count + boundary->nozzle_count);
}

static inline size_t scenery_word_count(const Scenery *scenery) {
    return 6 * (size_t)scenery->boundary.slab_count * (size_t)scenery->boundary.row_words;
}

#endif
