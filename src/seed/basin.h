/* The shape of liquid that is poured into a space, from a flood over a grid of cells. */
#ifndef SPUME_SEED_BASIN_H
#define SPUME_SEED_BASIN_H

#include "scene/walls.h"

enum { NO_VESSEL = -1, MAX_BASIN_CELLS = 1 << 27 };

/* In the scene's frame at time 0. At most one of the last three is not NAN. */
typedef struct Filling {
    int inside; /* the solid to fill up to its brim; with NO_VESSEL, the space around `from` */
    Vec from;
    double level, fraction, volume;
} Filling;

typedef enum BasinVerdict {
    BASIN_FILLED,
    BASIN_OUT_OF_MEMORY,
    BASIN_TOO_WIDE, /* for MAX_BASIN_CELLS */
    BASIN_BLOCKED,  /* `from` is in a solid, or outside the tank */
    BASIN_EMPTY,    /* nothing holds liquid there */
    BASIN_LEAKS,    /* out of `vessel`, at `height` */
    BASIN_OVERFULL  /* it has only `capacity` */
} BasinVerdict;

typedef struct BasinReport {
    BasinVerdict verdict;
    int vessel;
    double height, capacity;
} BasinReport;

/* Makes `shape` a mesh that has no triangles. It reaches a little into the walls around it. */
BasinReport basin_fill(const Walls *walls, const Filling *filling, Shape *shape);

#endif
