#include "state/fullness.h"

#include <stdlib.h>

static bool has_drain(const Model *model, const State *state, const Space *space) {
    for (size_t k = 0; k < model->scene->drain_count; k++) {
        const Drain *drain = &model->scene->drains[k];
        if (space_meets(space, &drain->shape,
                        state_carry(model, state, drain->mount, drain->shape.pose)))
            return true;
    }
    return false;
}

static spume_status count_inside(Fullness *fullness, State *state, spume_error *error) {
    size_t count = state->control.count;
    Float4 *positions = malloc((count + 1) * sizeof *positions);
    if (!positions)
        return OUT_OF_MEMORY(error);
    state->backend->ops->read(state->backend, FIELD_position, 0, count, positions);
    fullness->inside = 0;
    for (size_t i = 0; i < count; i++)
        fullness->inside +=
            space_holds(&fullness->space, vec_add(vec_of(positions[i]), state->progress.origin));
    free(positions);
    return device_check_reads(state->device, error);
}

spume_status fullness_measure(Fullness *fullness, const Model *model, State *state, Vec point,
                              double most, spume_error *error) {
    *fullness = (Fullness){.capacity = most, .inside = state->control.count};
    if (!state_place_walls(model, state, &fullness->walls) ||
        !space_flood(&fullness->space, &fullness->walls, point, most * model->settings.volume))
        return OUT_OF_MEMORY(error);
    if (has_drain(model, state, &fullness->space)) {
        fullness->capacity = INFINITY;
    } else if (fullness->space.is_closed) {
        fullness->capacity = fullness->space.volume / model->settings.volume;
        if (fullness->inside > fullness->capacity / 2)
            return count_inside(fullness, state, error);
    }
    return SPUME_OK;
}

void fullness_free(Fullness *fullness) {
    space_free(&fullness->space);
    walls_free(&fullness->walls);
}
