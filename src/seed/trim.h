/* Whole layers miss a pool's volume by up to half of one on each side, and solids take more or
 * fewer sites than their share. A trim makes that up, at the ends of the lattices' lines. */
#ifndef SPUME_SEED_TRIM_H
#define SPUME_SEED_TRIM_H

#include "seed/lattice.h"

typedef struct Line Line;

/* Of one fluid shape. All zero where its lattice is right as it is. */
typedef struct Trim {
    Line *lines;
    int axis, sign;  /* the way that they run, in the lattice's frame */
    double rise;     /* of the pool's mean level, m */
    bool is_rough;   /* its top layer has gaps */
    bool is_crowded; /* it fills a closed space, and the last particles are squeezed in */
} Trim;

/* One for each fluid shape. NULL if memory runs out. */
Trim *trims_plan(const Layout *layout);
void trims_free(Trim *trims, size_t count);

/* How many particles a site that the layout keeps stands for: none if it is trimmed away, and more
 * than one if its line goes on. */
size_t trim_count(const Trim *trim, const Lattice *lattice, Vec index);
/* From that site to one of them, in the scene's frame. */
Vec trim_offset(const Trim *trim, const Lattice *lattice, Vec index, size_t particle);

#endif
