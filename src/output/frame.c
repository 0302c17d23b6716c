#include "output/frame.h"

#include "base/system.h"
#include "base/vector.h"

#include <stdlib.h>

enum { PARTICLE_BYTES = 3 * sizeof(double) + sizeof(uint32_t) + 10 * sizeof(float) };

void frame_free_particles(ParticleFrame *frame) {
    system_release(frame->position, frame->capacity * PARTICLE_BYTES);
    *frame = (ParticleFrame){0};
}

spume_status frame_reserve_particles(ParticleFrame *frame, size_t count, spume_error *error) {
    if (frame->position && count <= frame->capacity)
        return SPUME_OK;
    frame_free_particles(frame);
    size_t capacity = count + count / 8 + 1;
    frame->position = system_allocate(capacity * PARTICLE_BYTES);
    if (!frame->position)
        return OUT_OF_MEMORY(error);
    frame->capacity = capacity;
    frame->id = (uint32_t *)(frame->position + 3 * capacity);
    frame->velocity = (float *)(frame->id + capacity);
    frame->density = frame->velocity + 3 * capacity;
    frame->pressure = frame->density + capacity;
    frame->radius = frame->pressure + capacity;
    frame->dye = frame->radius + capacity;
    return SPUME_OK;
}

spume_status frame_capture_particles(ParticleFrame *frame, spume_sim *sim, spume_error *error) {
    spume_state state;
    spume_settings settings;
    spume_get_state(sim, &state, sizeof state);
    spume_get_settings(sim, &settings, sizeof settings);
    TRY(frame_reserve_particles(frame, state.particles, error));
    frame->count = state.particles;
    frame->spacing = settings.spacing;
    frame->has_radius = settings.adaptive_radius;
    frame->has_dye = settings.dyed;
    TRY(spume_read(sim, SPUME_FIELD_ID, frame->id, frame->capacity, error));
    TRY(spume_read(sim, SPUME_FIELD_PRECISE_POSITION, frame->position, frame->capacity, error));
    TRY(spume_read(sim, SPUME_FIELD_VELOCITY, frame->velocity, frame->capacity, error));
    TRY(spume_read(sim, SPUME_FIELD_DENSITY, frame->density, frame->capacity, error));
    TRY(spume_read(sim, SPUME_FIELD_PRESSURE, frame->pressure, frame->capacity, error));
    if (frame->has_radius)
        TRY(spume_read(sim, SPUME_FIELD_RADIUS, frame->radius, frame->capacity, error));
    if (frame->has_dye)
        TRY(spume_read(sim, SPUME_FIELD_DYE, frame->dye, frame->capacity, error));
    return SPUME_OK;
}

void frame_free_solids(SolidFrame *frame) {
    free(frame->vertices);
    free(frame->triangles);
    free(frame->owner);
    *frame = (SolidFrame){0};
}

/* Keeps the old array when there is no memory for the new. */
static void *resized(void *array, size_t bytes, bool *failed) {
    void *larger = realloc(array, bytes + 1);
    *failed = *failed || !larger;
    return larger ? larger : array;
}

static spume_status append_solid(SolidFrame *frame, const spume_solid *solid, uint32_t number,
                                 spume_error *error) {
    size_t vertex_count = frame->vertex_count + solid->vertex_count;
    size_t triangle_count = frame->triangle_count + solid->triangle_count;
    bool failed = false;
    frame->vertices = resized(frame->vertices, 3 * vertex_count * sizeof(double), &failed);
    frame->triangles = resized(frame->triangles, 3 * triangle_count * sizeof(uint32_t), &failed);
    frame->owner = resized(frame->owner, triangle_count * sizeof(uint32_t), &failed);
    if (failed)
        return OUT_OF_MEMORY(error);

    const double *p = solid->pose.position;
    const double *q = solid->pose.rotation;
    Pose pose = {vec(p[0], p[1], p[2]), {q[0], q[1], q[2], q[3]}};
    for (size_t i = 0; i < solid->vertex_count; i++) {
        const float *local = &solid->vertices[3 * i];
        Vec point = pose_apply(pose, vec(local[0], local[1], local[2]));
        for (int axis = 0; axis < 3; axis++)
            frame->vertices[3 * (frame->vertex_count + i) + axis] = point.at[axis];
    }
    for (size_t i = 0; i < 3 * solid->triangle_count; i++)
        frame->triangles[3 * frame->triangle_count + i] =
            (uint32_t)frame->vertex_count + solid->triangles[i];
    for (size_t i = frame->triangle_count; i < triangle_count; i++)
        frame->owner[i] = number;
    frame->vertex_count = vertex_count;
    frame->triangle_count = triangle_count;
    return SPUME_OK;
}

spume_status frame_capture_solids(SolidFrame *frame, const spume_sim *sim, spume_error *error) {
    spume_settings settings;
    spume_get_settings(sim, &settings, sizeof settings);
    frame->vertex_count = frame->triangle_count = 0;
    frame->spacing = settings.spacing;
    for (uint32_t number = 0; number < settings.solids; number++) {
        spume_solid solid;
        TRY(spume_get_solid(sim, (int)number, &solid, sizeof solid, error));
        TRY(append_solid(frame, &solid, number, error));
    }
    return SPUME_OK;
}
