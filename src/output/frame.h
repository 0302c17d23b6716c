/* A copy of a simulation's state, which can be written while the simulation steps on. */
#ifndef SPUME_OUTPUT_FRAME_H
#define SPUME_OUTPUT_FRAME_H

#include "base/error.h"
#include "base/vector.h"

/* Start each as {0}. Capturing again reuses its memory. */
typedef struct ParticleFrame {
    size_t count, capacity;
    bool has_radius, has_dye;
    double spacing;
    double *position; /* owns the block that the others point into */
    uint32_t *id;
    float *velocity, *density, *pressure, *radius;
    float *dye; /* as SPUME_FIELD_DYE */
} ParticleFrame;

/* The surfaces of solids as one mesh, in scene coordinates. */
typedef struct SolidFrame {
    size_t vertex_count, triangle_count;
    double spacing;
    double *vertices;
    uint32_t *triangles;
    uint32_t *owner; /* for each triangle, the solid's number in the scene */
    float *pressure; /* for each vertex, or NULL */
} SolidFrame;

spume_status frame_reserve_particles(ParticleFrame *frame, size_t count, spume_error *error);
spume_status frame_capture_particles(ParticleFrame *frame, spume_sim *sim, spume_error *error);
spume_status frame_add_solid(SolidFrame *frame, const float *vertices, size_t vertex_count,
                             const uint32_t *triangles, size_t triangle_count, Pose pose,
                             uint32_t number, spume_error *error);
void frame_free_particles(ParticleFrame *frame);
void frame_free_solids(SolidFrame *frame);

/* Whether floats would round these points visibly: on a map, their steps are half a metre. */
bool frame_needs_doubles(const double *points, size_t count, double spacing);

#endif
