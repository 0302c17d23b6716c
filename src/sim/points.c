#include "sim/points.h"

#include "sim/world.h"

#include <stdlib.h>

void points_add(World *world, Vec position) {
    Points *points = &world->points;
    if (points->count == points->capacity) {
        size_t capacity = 2 * points->capacity + 256;
        Float4 *block = realloc(points->position, 3 * capacity * sizeof *block);
        if (!block) {
            points->failed = true;
            return;
        }
        *points = (Points){points->count,        capacity,      block, block + capacity,
                           block + 2 * capacity, points->failed};
    }
    points->position[points->count++] = float4_of(vec_sub(position, world->progress.origin), 0);
}

spume_status points_sample(World *world, spume_error *error) {
    Points *points = &world->points;
    Backend *backend = world->backend;
    if (points->failed) {
        points->failed = false;
        return OUT_OF_MEMORY(error);
    }
    for (size_t first = 0; first < points->count; first += MAX_POINTS) {
        size_t count = points->count - first < MAX_POINTS ? points->count - first : MAX_POINTS;
        backend->ops->write(backend, FIELD_point, 0, count, points->position + first);
        TRY(world_run(world, PASS_sample, count, error));
        backend->ops->read(backend, FIELD_point_liquid, 0, count, points->liquid + first);
        backend->ops->read(backend, FIELD_point_room, 0, count, points->room + first);
    }
    return device_check_reads(world->device, error);
}

void points_free(Points *points) {
    free(points->position);
    *points = (Points){0};
}
