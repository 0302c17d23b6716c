/* Triples of integers, numbered in the order of their first appearance. */
#ifndef SPUME_GEOMETRY_NUMBERING_H
#define SPUME_GEOMETRY_NUMBERING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start it as {0}. */
typedef struct Numbering {
    uint32_t (*keys)[3]; /* by number */
    size_t count, capacity;
    uint32_t *slots; /* a hash table of numbers plus one */
    size_t mask;
} Numbering;

/* Makes room for `capacity` triples in all. False if memory runs out. */
bool numbering_reserve(Numbering *numbering, size_t capacity);
/* There must be room for a new one. */
uint32_t numbering_get(Numbering *numbering, uint32_t a, uint32_t b, uint32_t c);
bool numbering_has(const Numbering *numbering, uint32_t a, uint32_t b, uint32_t c);
void numbering_free(Numbering *numbering);

#endif
