#include "backend/passes.h"

#define FIELD_ROW(name, width, exists, carried, xyz, w)                                            \
    {#name, width, exists, carried, QUANTITY_##xyz, QUANTITY_##w},
const Field fields[FIELD_COUNT] = {FIELD_TABLE(FIELD_ROW)};

#define PASS_ROW(name, topic, reads, gathers, writes, finish)                                      \
    {#name, #topic, reads, gathers, writes, finish},
const Pass passes[PASS_COUNT] = {PASS_TABLE(PASS_ROW)};

#define CHECK_PASS(name, topic, reads, gathers, writes, finish)                                    \
    _Static_assert(((gathers) & (writes)) == 0, #name " writes what it reads from neighbours");
PASS_TABLE(CHECK_PASS)

_Static_assert(FIELD_COUNT <= 32, "a FieldSet has 32 bits");
_Static_assert(sizeof(Boundary) <= 16384, "GL guarantees 16 KiB for a uniform block");

size_t fields_bytes_per_particle(unsigned options) {
    size_t bytes = 0;
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        if (field_exists(field, options) && !field_holds_points(field))
            bytes += field_bytes(field, 1);
    return bytes;
}
