/* The sites that each fluid shape offers to particles: a lattice fitted to the walls near it. */
#ifndef SPUME_SEED_LATTICE_H
#define SPUME_SEED_LATTICE_H

#include "scene/walls.h"

typedef struct Lattice {
    const Shape *shape;
    bool filled;    /* the shape is a box, so every site is in it */
    bool outside;   /* the shape misses the tank */
    bool turned;    /* the lattice has the shape's frame, not the scene's */
    int up;         /* the axis nearest to gravity */
    double gravity; /* its component along that axis */
    Vec low, step;  /* the corner of the first cell, and the cells' size, in the lattice's frame */
    Vec count;      /* of sites along each axis; it can pass any integer type */
    Bounds wanted;  /* the shape's bounds within the tank, in the lattice's frame */
    Bounds bounds;  /* of the cells, in the scene's frame */
    size_t pool;    /* the first of the shapes that this one is joined to; NO_POOL with no sites */
} Lattice;

#define NO_POOL SIZE_MAX

typedef struct Layout {
    Walls walls;
    Lattice *lattices; /* one for each fluid shape */
} Layout;

/* lattice_fit.c. Its time does not depend on the number of sites. False if memory runs out.
 * Either way, it is to be freed. */
bool layout_plan(Layout *layout, const Scene *scene);
void layout_free(Layout *layout);
/* A lattice with no shape that fills the empty tank, in its own frame, when it has this rotation.
 */
Lattice lattice_of_tank(const Scene *scene, Quat rotation);

/* The nearest whole number; a half rounds up, whatever error the division has. */
static inline double layers_in(double length, double spacing) {
    return fmax(floor(length / spacing + 0.5 + 1e-6), 0);
}

static inline double bounds_volume(Bounds bounds, int dimensions) {
    Vec size = bounds_size(bounds);
    return fmax(size.x, 0) * (dimensions == 3 ? fmax(size.y, 0) : 1) * fmax(size.z, 0);
}

static inline double lattice_site_count(const Lattice *lattice) {
    return lattice->count.x * lattice->count.y * lattice->count.z;
}

static inline Pose lattice_frame(const Lattice *lattice) {
    return lattice->turned ? lattice->shape->pose : (Pose){vec(0, 0, 0), quat_identity()};
}

/* From 0 to 1, for the line along `axis` through a site. Multiples of two unrelated irrationals
 * spread the lines that are below any value evenly. */
static inline double lattice_turn(Vec index, int axis) {
    return fmod(
        0.5 + index.at[(axis + 1) % 3] * (sqrt(5) - 1) / 2 + index.at[(axis + 2) % 3] * sqrt(2), 1);
}

/* In the scene's frame. */
Vec lattice_site(const Lattice *lattice, Vec index);
bool lattice_holds(const Lattice *lattice, int dimensions, Vec site);
/* Finds a site of the shape whose cell overlaps that of a particle at `point`. */
bool lattice_overlaps(const Lattice *lattice, int dimensions, Vec point, Vec step, Vec *site);

typedef enum Fate { FATE_KEPT, FATE_WALL, FATE_OVERLAP } Fate;

/* What becomes of a site that is in its shape. */
Fate layout_fate(const Layout *layout, size_t fluid, Vec site);
/* Whether a site is in its shape, and kept. */
bool layout_keeps(const Layout *layout, size_t fluid, Vec site);
/* How many of a shape's sites are kept, and a quick estimate that is exact for a small one. */
double layout_count(const Layout *layout, size_t fluid);
double layout_estimate(const Layout *layout, size_t fluid);
/* About how many sites of a shape are beyond its lattice, which ends at the walls. */
double layout_cut_off(const Layout *layout, size_t fluid);

#endif
