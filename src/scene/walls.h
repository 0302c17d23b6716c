/* The tank and the solids at one moment, to measure room against. */
#ifndef SPUME_SCENE_WALLS_H
#define SPUME_SCENE_WALLS_H

#include "geometry/bounds_tree.h"
#include "scene/scene.h"

/* A particle needs its centre this many spacings from any wall: clearly less than a half, and no
 * round number, so that rounding decides no scene's count. */
#define LEAST_CLEARANCE 0.397

typedef struct Walls {
    const Scene *scene;
    Pose tank, *poses;
    Bounds tank_bounds;
    BoundsTree tree; /* its items are the solids' bounds, with those of their periodic images */
    Vec *periods;    /* with which each solid recurs */
} Walls;

/* `poses` has the tank's and then the solids'; NULL takes those at time 0. False if memory runs
 * out. Either way, they are to be freed. */
bool walls_place(Walls *walls, const Scene *scene, const Pose *poses);
void walls_free(Walls *walls);

/* The solids that may be within `reach` of a point, in no set order. */
static inline BoundsSearch walls_near(const Walls *walls, Vec point, double reach) {
    return bounds_search(&walls->tree, (Bounds){point, point}, reach);
}

double walls_solid_distance(const Walls *walls, size_t solid, Vec point);
Vec walls_solid_normal(const Walls *walls, size_t solid, Vec point);

typedef struct NearestSolid {
    size_t index;
    double distance; /* negative inside it */
} NearestSolid;

/* If there is none within `reach`, the distance is more than that. Of equals, the first counts. */
NearestSolid walls_nearest_solid(const Walls *walls, Vec point, double reach);

/* The distance to the nearest wall, or `reach` if that is less; negative in a solid or outside the
 * tank. `solid`, which may be NULL, gets that wall's index or SPUME_TANK. */
double walls_clearance(const Walls *walls, Vec point, double reach, int *solid);

#endif
