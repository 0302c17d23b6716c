#include "flow/insertion.h"

#include <stdlib.h>
#include <string.h>

static const uint32_t NONE = UINT32_MAX;
static const float WALL_CLEARANCE = 0.4f; /* spacings, as for the liquid at the start */

spume_status insertion_begin(Insertion *insertion, const Model *model, const State *state,
                             double most, spume_error *error) {
    TRY(state_check_count(model, state, most, error));
    insertion->spacing = model->scene->spacing;
    insertion->radius = model->settings.params.radius;
    insertion->dye = NO_DYE;
    insertion->first_id = state->progress.next_id;
    if (insertion->first_id + (uint64_t)most >= REMOVED_ID)
        return FAIL(error, SPUME_ERROR_LIMIT, "all %u particle ids have been used", REMOVED_ID);
    insertion->particles.count = 0;
    TRY(particles_reserve(&insertion->particles, (size_t)most, error));
    size_t room = insertion->particles.capacity;
    if (insertion->buckets < room) {
        uint32_t *block = realloc(insertion->head, 2 * room * sizeof *block);
        if (!block)
            return OUT_OF_MEMORY(error);
        insertion->head = block;
        insertion->next = block + room;
        insertion->buckets = room;
    }
    memset(insertion->head, 0xff, insertion->buckets * sizeof *insertion->head);
    return SPUME_OK;
}

/* Of one of the 27 cells around a position; 13 is its own. */
static uint32_t *chain_of(const Insertion *insertion, Vec position, int cell) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++, cell /= 3)
        hash = hash * 1000003 +
               (uint64_t)((int64_t)floor(position.at[axis] / insertion->spacing) + cell % 3 - 1);
    return &insertion->head[hash % insertion->buckets];
}

static bool is_taken(const Insertion *insertion, Vec position, double distance) {
    for (int cell = 0; cell < 27; cell++)
        for (uint32_t k = *chain_of(insertion, position, cell); k != NONE; k = insertion->next[k])
            if (vec_length(vec_sub(vec_of(insertion->particles.position[k]), position)) < distance)
                return true;
    return false;
}

size_t insertion_add(Insertion *insertion, Vec position, Vec velocity) {
    Particles *particles = &insertion->particles;
    size_t k = particles_add(particles);
    particles->position[k] = float4_of(position, insertion->radius);
    particles->velocity[k] = float4_of(velocity, 0);
    particles->id[k] = (uint32_t)(insertion->first_id + k);
    particles->density[k] = 1;
    particles->dye[k] = insertion->dye;
    return k;
}

bool insertion_offer(Insertion *insertion, size_t point, Vec velocity, double clearance) {
    Float4 room = insertion->points.room[point];
    Vec position = vec_of(insertion->points.position[point]);
    if (room.y < clearance || !(room.z >= WALL_CLEARANCE) ||
        is_taken(insertion, position, INSERTION_CLEARANCE * insertion->spacing))
        return false;
    size_t k = insertion_add(insertion, position, velocity);
    uint32_t *chain = chain_of(insertion, position, 13);
    insertion->next[k] = *chain;
    *chain = (uint32_t)k;
    return true;
}

void insertion_free(Insertion *insertion) {
    particles_free(&insertion->particles);
    points_free(&insertion->points);
    free(insertion->head);
    *insertion = (Insertion){0};
}
