#include "sim/insertion.h"

#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

static const uint32_t NONE = UINT32_MAX;
static const float WALL_CLEARANCE = 0.4f; /* spacings, as for the liquid at the start */

spume_status insertion_begin(World *world, size_t most, spume_error *error) {
    Insertion *insertion = &world->insertion;
    if (world->progress.next_id + most >= REMOVED_ID)
        return FAIL(error, SPUME_ERROR_LIMIT, "all %u particle ids have been used", REMOVED_ID);
    insertion->particles.count = 0;
    TRY(particles_reserve(&insertion->particles, most, error));
    size_t room = insertion->particles.room;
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
static uint32_t *chain_of(const World *world, Vec position, int cell) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++, cell /= 3)
        hash = hash * 1000003 +
               (uint64_t)((int64_t)floor(position.at[axis] / world->scene->spacing) + cell % 3 - 1);
    return &world->insertion.head[hash % world->insertion.buckets];
}

static bool is_taken(const World *world, Vec position, double distance) {
    const Insertion *insertion = &world->insertion;
    for (int cell = 0; cell < 27; cell++)
        for (uint32_t k = *chain_of(world, position, cell); k != NONE; k = insertion->next[k])
            if (vec_length(vec_sub(vec_of(insertion->particles.position[k]), position)) < distance)
                return true;
    return false;
}

size_t insertion_add(World *world, Vec position, Vec velocity) {
    Particles *particles = &world->insertion.particles;
    size_t k = particles->count++;
    for (int field = 0; field < STATE_FIELDS; field++)
        memset((char *)particles_field(particles, (FieldId)field) + field_bytes((FieldId)field, k),
               0, field_bytes((FieldId)field, 1));
    particles->position[k] = float4_of(position, world->settings.params.radius);
    particles->velocity[k] = float4_of(velocity, 0);
    particles->id[k] = (uint32_t)(world->progress.next_id + k);
    particles->density[k] = 1;
    return k;
}

bool insertion_offer(World *world, size_t point, Vec velocity, double clearance) {
    Insertion *insertion = &world->insertion;
    Float4 room = world->points.room[point];
    Vec position = vec_of(world->points.position[point]);
    if (room.y < clearance || !(room.z >= WALL_CLEARANCE) ||
        is_taken(world, position, INSERTION_CLEARANCE * world->scene->spacing))
        return false;
    size_t k = insertion_add(world, position, velocity);
    uint32_t *chain = chain_of(world, position, 13);
    insertion->next[k] = *chain;
    *chain = (uint32_t)k;
    return true;
}

spume_status insertion_commit(World *world, spume_error *error) {
    const Particles *particles = &world->insertion.particles;
    return particles->count ? world_append(world, particles, error) : SPUME_OK;
}

void insertion_free(Insertion *insertion) {
    particles_free(&insertion->particles);
    free(insertion->head);
    *insertion = (Insertion){0};
}
