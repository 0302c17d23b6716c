#include "backend/passes.h"

#define FIELD_ROW(name, type, exists, carried, xyz, w)                                             \
    {#name, sizeof(type) / 4, exists, carried, QUANTITY_##xyz, QUANTITY_##w},
const Field fields[FIELD_COUNT] = {FIELD_TABLE(FIELD_ROW)};

#define PASS_ROW(name, topic, reads, gathers, writes, finish)                                      \
    {#name, #topic, reads, gathers, writes, finish},
const Pass passes[PASS_COUNT] = {PASS_TABLE(PASS_ROW)};

#define CHECK_FIELD(name, type, exists, carried, ...)                                              \
    _Static_assert(((carried) != NEVER) == ((int)FIELD_##name < (int)STATE_FIELDS),                \
                   #name " is out of place: carried fields come first");
FIELD_TABLE(CHECK_FIELD)

/* Totals or loads take one more storage block, and so do moves. */
#define BLOCKS_FOR(writes, finish)                                                                 \
    (__builtin_popcountll(writes) + (((writes) & (F(position) | F(id))) != 0) +                    \
     ((finish) != FINISH_NONE && ((finish) < FINISH_WITHOUT_TOTALS || (finish) >= FINISH_LOADS)))

#define CHECK_PASS(name, topic, reads, gathers, writes, finish)                                    \
    _Static_assert(((gathers) & (writes)) == 0, #name " writes what it reads from neighbours");    \
    _Static_assert(BLOCKS_FOR(writes, finish) <= 8, #name " needs more than GL's 8 blocks");
PASS_TABLE(CHECK_PASS) // NOLINT(misc-redundant-expression)

_Static_assert(FIELD_COUNT <= 64, "a FieldSet has 64 bits");
_Static_assert(sizeof(Boundary) <= 16384, "GL guarantees 16 KiB for a uniform block");

size_t fields_bytes_per_particle(unsigned options) {
    size_t bytes = 0;
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        if (field_exists(field, options) && field_domain(field) == DOMAIN_PARTICLES)
            bytes += field_bytes(field, 1);
    return bytes;
}
