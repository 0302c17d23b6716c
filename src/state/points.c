#include "state/points.h"

#include <stdlib.h>

Points points_within(Float4 *block, size_t capacity) {
    return (Points){.capacity = capacity,
                    .position = block,
                    .liquid = block + capacity,
                    .flow = block + 2 * capacity,
                    .room = block + 3 * capacity};
}

void points_add(Points *points, const State *state, Vec position) {
    if (points->count == points->capacity) {
        size_t capacity = 2 * points->capacity + 256;
        Float4 *block = realloc(points->position, POINT_ARRAYS * capacity * sizeof *block);
        if (!block) {
            points->failed = true;
            return;
        }
        Points grown = points_within(block, capacity);
        grown.count = points->count;
        grown.failed = points->failed;
        *points = grown;
    }
    points->position[points->count++] = float4_of(state_relative(state, position), 0);
}

void points_queue(const Points *points, Backend *backend) {
    for (size_t first = 0; first < points->count; first += MAX_POINTS) {
        size_t count = points->count - first < MAX_POINTS ? points->count - first : MAX_POINTS;
        backend->ops->write(backend, FIELD_point, 0, count, points->position + first);
        backend->ops->run(backend, PASS_sample, GATE_OPEN, count);
        backend->ops->read_later(backend, FIELD_point_liquid, 0, count, points->liquid + first);
        backend->ops->read_later(backend, FIELD_point_flow, 0, count, points->flow + first);
        backend->ops->read_later(backend, FIELD_point_room, 0, count, points->room + first);
    }
}

spume_status points_sample(Points *points, State *state, spume_error *error) {
    if (points->failed) {
        points->failed = false;
        return OUT_OF_MEMORY(error);
    }
    points_queue(points, state->backend);
    return state_collect(state, error);
}

void points_free(Points *points) {
    free(points->position);
    *points = (Points){0};
}
