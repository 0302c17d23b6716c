/* The surfaces that liquid can meet, as they stand now, in the scene's frame. They are numbered:
 * the tank's walls, the solids, then the drains. */
#ifndef SPUME_VERIFY_SURFACES_H
#define SPUME_VERIFY_SURFACES_H

#include "sim/engine.h"

typedef enum SurfaceKind { SURFACE_WALL, SURFACE_SOLID, SURFACE_DRAIN } SurfaceKind;

typedef struct Surface {
    SurfaceKind kind;
    size_t index; /* among its kind; walls run min_x, max_x, min_y and so on */
    const Shape *shape;
    Pose pose;
} Surface;

/* A place with room for a particle. */
typedef struct Spot {
    Vec at, normal;
} Spot;

size_t surface_count(const Engine *engine);
Surface surface_of(const Engine *engine, size_t number);
/* Positive on the liquid's side. */
double surface_distance(const Engine *engine, const Surface *surface, Vec point);
/* To the nearest wall or solid. */
double surface_clearance(const Engine *engine, Vec point);

/* Finds up to `most` spots half a spacing off the surface, and returns how many. */
size_t surface_find_spots(const Engine *engine, const Surface *surface, Spot *spots, size_t most);
/* A point of the tank that is about as far from walls, solids and drains as any. */
Vec surface_roomiest_point(const Engine *engine);

#endif
