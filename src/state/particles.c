#include "state/particles.h"

#include "base/system.h"

#include <stdlib.h>
#include <string.h>

/* The fields share one block, in their order. */
static size_t bytes_before(FieldId end, size_t capacity) {
    size_t bytes = 0;
    for (FieldId field = 0; field < end; field++)
        bytes += field_bytes(field, capacity);
    return bytes;
}

spume_status particles_reserve(Particles *particles, size_t count, spume_error *error) {
    if (particles->position && count <= particles->capacity)
        return SPUME_OK;
    Particles grown = {.count = particles->count, .capacity = count + particles->capacity / 2 + 1};
    char *block = system_allocate(bytes_before((FieldId)STATE_FIELDS, grown.capacity));
    if (!block)
        return OUT_OF_MEMORY(error);
    for (int field = 0; field < STATE_FIELDS; field++) {
        grown.field[field] = block + bytes_before((FieldId)field, grown.capacity);
        if (particles->position)
            memcpy(grown.field[field], particles->field[field],
                   field_bytes((FieldId)field, particles->count));
    }
    particles_free(particles);
    *particles = grown;
    return SPUME_OK;
}

void particles_free(Particles *particles) {
    system_release(particles->position, bytes_before((FieldId)STATE_FIELDS, particles->capacity));
    *particles = (Particles){0};
}

static char *entry_of(const Particles *particles, int field, size_t index) {
    return (char *)particles->field[field] + field_bytes((FieldId)field, index);
}

size_t particles_add(Particles *particles) {
    for (int field = 0; field < STATE_FIELDS; field++)
        memset(entry_of(particles, field, particles->count), 0, field_bytes((FieldId)field, 1));
    return particles->count++;
}

void particles_copy_one(Particles *to, size_t to_index, const Particles *from, size_t from_index) {
    for (int field = 0; field < STATE_FIELDS; field++)
        memmove(entry_of(to, field, to_index), entry_of(from, field, from_index),
                field_bytes((FieldId)field, 1));
}

spume_status particles_download(Particles *particles, Backend *backend, size_t count,
                                spume_error *error) {
    particles->count = 0;
    TRY(particles_reserve(particles, count, error));
    particles->count = count;
    for (int field = 0; field < STATE_FIELDS; field++)
        if (field_exists((FieldId)field, backend->options))
            backend->ops->read(backend, (FieldId)field, 0, count, particles->field[field]);
    return SPUME_OK;
}

void particles_upload(const Particles *particles, Backend *backend, size_t first) {
    for (int field = 0; field < STATE_FIELDS; field++)
        if (field_exists((FieldId)field, backend->options))
            backend->ops->write(backend, (FieldId)field, first, particles->count,
                                particles->field[field]);
}

static int compare_entries(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

uint64_t *ids_in_order(const uint32_t *ids, size_t count) {
    uint64_t *order = malloc((count + 1) * sizeof *order);
    if (!order)
        return NULL;
    /* Until a particle is removed, an id is its own rank. */
    memset(order, 0xff, count * sizeof *order);
    size_t placed = 0;
    for (; placed < count && ids[placed] < count && order[ids[placed]] == UINT64_MAX; placed++)
        order[ids[placed]] = (uint64_t)ids[placed] << 32 | placed;
    if (placed == count)
        return order;
    for (size_t i = 0; i < count; i++)
        order[i] = (uint64_t)ids[i] << 32 | i;
    qsort(order, count, sizeof *order, compare_entries);
    return order;
}
