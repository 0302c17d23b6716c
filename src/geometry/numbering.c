#include "geometry/numbering.h"

#include <stdlib.h>
#include <string.h>

/* The slot that holds the key, or the empty one where it belongs. */
static uint32_t *slot_of(const Numbering *numbering, const uint32_t *key) {
    const uint64_t golden = 0x9E3779B97F4A7C15;
    size_t slot = (((key[0] * golden + key[1]) * golden + key[2]) * golden >> 32) & numbering->mask;
    while (numbering->slots[slot] &&
           memcmp(numbering->keys[numbering->slots[slot] - 1], key, sizeof(uint32_t[3])) != 0)
        slot = (slot + 1) & numbering->mask;
    return &numbering->slots[slot];
}

bool numbering_reserve(Numbering *numbering, size_t capacity) {
    if (capacity >= UINT32_MAX)
        return false;
    uint32_t(*keys)[3] = realloc(numbering->keys, (capacity + 1) * sizeof *keys);
    if (!keys)
        return false;
    numbering->keys = keys;
    size_t slots = 64;
    while (slots < capacity + capacity / 2)
        slots *= 2;
    free(numbering->slots);
    if (!(numbering->slots = calloc(slots, sizeof(uint32_t))))
        return false;
    numbering->mask = slots - 1;
    numbering->capacity = capacity;
    for (size_t i = 0; i < numbering->count; i++)
        *slot_of(numbering, keys[i]) = (uint32_t)i + 1;
    return true;
}

uint32_t numbering_get(Numbering *numbering, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t key[3] = {a, b, c};
    uint32_t *slot = slot_of(numbering, key);
    if (!*slot) {
        memcpy(numbering->keys[numbering->count], key, sizeof key);
        *slot = (uint32_t)++numbering->count;
    }
    return *slot - 1;
}

bool numbering_has(const Numbering *numbering, uint32_t a, uint32_t b, uint32_t c) {
    return numbering->count > 0 && *slot_of(numbering, (uint32_t[]){a, b, c}) != 0;
}

void numbering_free(Numbering *numbering) {
    free(numbering->slots);
    free(numbering->keys);
}
