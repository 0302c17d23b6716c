/* The space that liquid can reach from a point: a flood over cells of the tank, each a spacing wide
 * or a little less. Free bodies take up room in it, but close nothing off. */
#ifndef SPUME_SCENE_SPACE_H
#define SPUME_SCENE_SPACE_H

#include "geometry/numbering.h"
#include "scene/walls.h"

typedef struct Space {
    const Walls *walls;
    int size[3];
    Vec cell;
    Numbering cells; /* its own, and those in the walls around it */
    double volume;
    bool is_closed;           /* false if the flood was cut short, or began in a solid */
    bool borders[MAX_SOLIDS]; /* which solids close it off */
} Space;

/* Stops at `most` of volume. False if memory runs out. Either way, it is to be freed. */
bool space_flood(Space *space, const Walls *walls, Vec from, double most);
void space_free(Space *space);

bool space_holds(const Space *space, Vec point);
bool space_meets(const Space *space, const Shape *shape, Pose pose);

#endif
