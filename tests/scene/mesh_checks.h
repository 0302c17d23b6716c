/* What Spume makes of a mesh file, for the tests. */
#ifndef SPUME_TESTS_MESH_CHECKS_H
#define SPUME_TESTS_MESH_CHECKS_H

#include "scenes.h"

/* A cube of 0.2 m holds 125 particles. */
#define MESH_TANK "spacing: 0.04\ntank: {min: [-1, -1, -1], max: [1, 1, 1]}\n"

/* Of the triangles as they are read, with z up and before any repair. */
typedef struct Measures {
    double volume, area; /* faces that point inwards take volume away */
    Bounds bounds;
} Measures;

Measures measures_of(const char *path);
void assert_bounds(Bounds bounds, Vec min, Vec max);
/* The file holds this box, with every face once and pointing outwards. */
void assert_reads_as_box(const char *path, Vec min, Vec max);

/* With the file as the fluid in MESH_TANK. */
size_t particles_in(const char *path);
void assert_refused(const char *path, const char *cause);
/* `keys` are those of the fluid's item. With a NULL `note`, there must be no warning. */
void assert_noted(const char *keys, const char *note);

#endif
