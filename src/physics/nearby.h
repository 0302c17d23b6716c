/* Loops over the walls and bodies that a particle has to do with, and no others. Lanes share one
 * loop, so it may visit some that are far from a given particle. */
#ifndef SPUME_PHYSICS_NEARBY_H
#define SPUME_PHYSICS_NEARBY_H

/* A place in a walk through the index of backend/scenery.h. */
STRUCT(Nearby) {
    int wall, body;      /* `wall` is -1 at the end, and `body` is 0 for the tank's planes */
    Int4 begun, unended; /* where the rows start, for each axis */
    int word;
    uint words_left, bits_left;
};

FUNCTION real slab_at(Context cx, real coordinate, float origin, float scale) {
    return whole_between((coordinate - origin) * scale, BOUNDARY.slab_count - 1);
}

FUNCTION int row_start(Context cx, int table, float slab) {
    return (table * BOUNDARY.slab_count + AS_INT(slab)) * BOUNDARY.row_words;
}

FUNCTION uint shared_bits(Context cx, Nearby near, int word) {
    return ROWS(near.begun.x + word) & ROWS(near.unended.x + word) & ROWS(near.begun.y + word) &
           ROWS(near.unended.y + word) & ROWS(near.begun.z + word) & ROWS(near.unended.z + word);
}

FUNCTION Nearby next_wall(Context cx, Nearby near) {
    near.wall += 1;
    if (near.wall < BOUNDARY.plane_count)
        return near;
    while (near.bits_left == 0u && near.words_left != 0u) {
        near.word = lowest_bit(near.words_left);
        near.words_left &= near.words_left - 1u;
        near.bits_left = shared_bits(cx, near, 1 + near.word);
    }
    near.wall = -1;
    if (near.bits_left != 0u) {
        near.body = 1 + 32 * near.word + lowest_bit(near.bits_left);
        near.bits_left &= near.bits_left - 1u;
        near.wall = BOUNDARY.plane_count + near.body - 1;
    }
    return near;
}

FUNCTION Nearby first_wall(Context cx, int wall, real3 position, real reach) {
    Nearby near;
    near.wall = wall - 1;
    near.body = near.word = 0;
    near.words_left = near.bits_left = 0u;
    near.begun.x = near.begun.y = near.begun.z = near.begun.w = 0;
    near.unended = near.begun;
    if (BOUNDARY.solid_count > 0) {
        Float4 from = BOUNDARY.slab_origin;
        Float4 by = BOUNDARY.slab_scale;
        near.begun.x = row_start(cx, 0, HIGHEST(slab_at(cx, position.x + reach, from.x, by.x)));
        near.unended.x = row_start(cx, 1, LOWEST(slab_at(cx, position.x - reach, from.x, by.x)));
        near.begun.y = row_start(cx, 2, HIGHEST(slab_at(cx, position.y + reach, from.y, by.y)));
        near.unended.y = row_start(cx, 3, LOWEST(slab_at(cx, position.y - reach, from.y, by.y)));
        near.begun.z = row_start(cx, 4, HIGHEST(slab_at(cx, position.z + reach, from.z, by.z)));
        near.unended.z = row_start(cx, 5, LOWEST(slab_at(cx, position.z - reach, from.z, by.z)));
        near.words_left = shared_bits(cx, near, 0);
    }
    return next_wall(cx, near);
}

/* Of the solids that are nearest to the particles in the lanes, the first after `body`; or 0. */
FUNCTION int next_nearest_body(Context cx, int body) {
    real own = READ1(contact_body);
    real none = splat(AS_FLOAT(BODY_SLOTS));
    return AS_INT(LOWEST(choose(below(splat(AS_FLOAT(body) + 0.5f), own), own, none))) % BODY_SLOTS;
}

FUNCTION mask is_nearest_body(Context cx, int body) {
    return below(absolute(READ1(contact_body) - AS_FLOAT(body)), splat(0.5f));
}

// NOLINTBEGIN(bugprone-macro-parentheses): these declare their first argument
#define FOR_WALLS_FROM(near, first, position, reach)                                               \
    for (Nearby near = first_wall(cx, first, position, reach); near.wall >= 0;                     \
         near = next_wall(cx, near))
/* The tank's planes, and then in their order the solids within `reach`. */
#define FOR_WALLS_NEAR(near, position, reach) FOR_WALLS_FROM(near, 0, position, reach)
#define FOR_SOLIDS_NEAR(near, position, reach)                                                     \
    FOR_WALLS_FROM(near, BOUNDARY.plane_count, position, reach)
/* Only where the scene has solids. */
#define FOR_NEAREST_BODIES(body)                                                                   \
    for (int body = next_nearest_body(cx, 0); body != 0; body = next_nearest_body(cx, body))
// NOLINTEND(bugprone-macro-parentheses)

#endif
