/* A copy of a simulation's state, which can be written while the simulation steps on. */
#ifndef SPUME_OUTPUT_FRAME_H
#define SPUME_OUTPUT_FRAME_H

#include "base/error.h"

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

/* The surfaces of all solids as one mesh, in scene coordinates. */
typedef struct SolidFrame {
    size_t vertex_count, triangle_count;
    double spacing;
    double *vertices;
    uint32_t *triangles;
    uint32_t *owner; /* for each triangle, the solid's number in the scene */
} SolidFrame;

spume_status frame_reserve_particles(ParticleFrame *frame, size_t count, spume_error *error);
spume_status frame_capture_particles(ParticleFrame *frame, spume_sim *sim, spume_error *error);
spume_status frame_capture_solids(SolidFrame *frame, const spume_sim *sim, spume_error *error);
void frame_free_particles(ParticleFrame *frame);
void frame_free_solids(SolidFrame *frame);

#endif
