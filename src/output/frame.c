#include "output/frame.h"

#include "base/system.h"

#include <float.h>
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
    free(frame->pressure);
    *frame = (SolidFrame){0};
}

/* Keeps the old array when there is no memory for the new. */
static void *resized(void *array, size_t bytes, bool *failed) {
    void *larger = realloc(array, bytes + 1);
    *failed = *failed || !larger;
    return larger ? larger : array;
}

spume_status frame_add_solid(SolidFrame *frame, const float *vertices, size_t vertex_count,
                             const uint32_t *triangles, size_t triangle_count, Pose pose,
                             uint32_t number, spume_error *error) {
    size_t all_vertices = frame->vertex_count + vertex_count;
    size_t all_triangles = frame->triangle_count + triangle_count;
    bool failed = false;
    frame->vertices = resized(frame->vertices, 3 * all_vertices * sizeof(double), &failed);
    frame->triangles = resized(frame->triangles, 3 * all_triangles * sizeof(uint32_t), &failed);
    frame->owner = resized(frame->owner, all_triangles * sizeof(uint32_t), &failed);
    if (failed)
        return OUT_OF_MEMORY(error);

    for (size_t i = 0; i < vertex_count; i++) {
        const float *local = &vertices[3 * i];
        Vec point = pose_apply(pose, vec(local[0], local[1], local[2]));
        for (int axis = 0; axis < 3; axis++)
            frame->vertices[3 * (frame->vertex_count + i) + axis] = point.at[axis];
    }
    for (size_t i = 0; i < 3 * triangle_count; i++)
        frame->triangles[3 * frame->triangle_count + i] =
            (uint32_t)frame->vertex_count + triangles[i];
    for (size_t i = frame->triangle_count; i < all_triangles; i++)
        frame->owner[i] = number;
    frame->vertex_count = all_vertices;
    frame->triangle_count = all_triangles;
    return SPUME_OK;
}

bool frame_needs_doubles(const double *points, size_t count, double spacing) {
    const double most_rounding = 1e-3 * spacing;
    bool are_far = false;
    for (size_t i = 0; i < 3 * count; i++)
        are_far |= fabs(points[i]) > most_rounding / (FLT_EPSILON / 2);
    return are_far;
}
