/* The tank and the solids, as seen from the lattice, whose frame is the tank's. */
#ifndef SPUME_SURFACE_VESSEL_H
#define SPUME_SURFACE_VESSEL_H

#include "geometry/mesh_tree.h"
#include "scene/walls.h"
#include "surface/bins.h"

/* The triangles of a solid that the liquid meets as thicker than it is drawn. */
typedef struct Shell {
    Mesh mesh; /* borrowed */
    Tree tree;
} Shell;

typedef struct Vessel {
    const Bins *bins;
    Walls walls;
    Bounds tank;
    Shell *shells; /* one for each solid; most have no tree */
} Vessel;

/* `poses` has the tank's and then the solids'. To free, after a failure too. */
spume_status vessel_create(Vessel *vessel, const Scene *scene, const Pose *poses, const Bins *bins,
                           spume_error *error);
void vessel_free(Vessel *vessel);

/* Whether any wall may be within `reach` of a box. */
bool vessel_is_near(const Vessel *vessel, Bounds box, double reach);
/* The distance to the nearest wall, up to REACH; negative in a solid or outside the tank. `normal`
 * may be NULL. */
double vessel_room(const Vessel *vessel, Vec point, Vec *normal);
/* Moves a point out of the walls, or if it `clings`, onto those that it nearly touches. */
Vec vessel_settle(const Vessel *vessel, Vec point, bool clings);

#endif
