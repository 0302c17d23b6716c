/* The liquid's share of the open space, at the nodes of one block. Two blocks compute the same bits
 * for a node that they share, which is what closes the surface between them. */
#ifndef SPUME_SURFACE_FIELD_H
#define SPUME_SURFACE_FIELD_H

#include "surface/blobs.h"

/* What a surface is made from. */
typedef struct Makings {
    const Liquid *liquid;
    Bins bins;
    Vessel vessel;
    Blobs blobs;
    int threads;
} Makings;

/* A row has room for the whole of any kernel that reaches it. */
enum { NODES = BLOCK + 1, ROW_LEAD = 2 * REACH, ROW = BLOCK + 2 * ROW_LEAD };

typedef float NodeSums[NODES][NODES][ROW];

typedef struct BlockField {
    int base[3]; /* its first node */
    bool has_walls;
    NodeSums liquid, walls;     /* kernel sums; the second only with `has_walls` */
    uint32_t wet[NODES][NODES]; /* by z and y, with a bit for each x */
} BlockField;

void field_sample(BlockField *field, const Makings *makings, uint64_t block);

static inline Vec field_node(const BlockField *field, int x, int y, int z) {
    return vec(field->base[0] + x, field->base[1] + y, field->base[2] + z);
}

static inline float field_openness(const BlockField *field, int x, int y, int z) {
    float open = field->has_walls ? 1 - field->walls[z][y][ROW_LEAD + x] : 1;
    return open > 0.1f ? open : 0.1f;
}

/* Over the open space and not over all, so that the surface stays level up to a wall. */
static inline float field_share(const BlockField *field, int x, int y, int z) {
    return field->liquid[z][y][ROW_LEAD + x] / field_openness(field, x, y, z);
}

#endif
