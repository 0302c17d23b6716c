#include "sim/particles.h"

#include "base/system.h"

#include <stdlib.h>
#include <string.h>

/* The fields share one block, in their order. */
static size_t bytes_before(FieldId end, size_t room) {
    size_t bytes = 0;
    for (FieldId field = 0; field < end; field++)
        bytes += field_bytes(field, room);
    return bytes;
}

void *particles_field(const Particles *particles, FieldId field) {
    return (char *)particles->position + bytes_before(field, particles->room);
}

spume_status particles_reserve(Particles *particles, size_t count, spume_error *error) {
    if (particles->position && count <= particles->room)
        return SPUME_OK;
    Particles grown = {.count = particles->count, .room = count + particles->room / 2 + 1};
    grown.position = system_allocate(bytes_before((FieldId)STATE_FIELDS, grown.room));
    if (!grown.position)
        return OUT_OF_MEMORY(error);
    grown.velocity = particles_field(&grown, FIELD_velocity);
    grown.id = particles_field(&grown, FIELD_id);
    grown.density = particles_field(&grown, FIELD_density);
    grown.pressure = particles_field(&grown, FIELD_pressure);
    grown.nozzle = particles_field(&grown, FIELD_nozzle);
    grown.pinch = particles_field(&grown, FIELD_pinch);
    for (int field = 0; particles->position && field < STATE_FIELDS; field++)
        memcpy(particles_field(&grown, (FieldId)field), particles_field(particles, (FieldId)field),
               field_bytes((FieldId)field, particles->count));
    particles_free(particles);
    *particles = grown;
    return SPUME_OK;
}

void particles_free(Particles *particles) {
    system_release(particles->position, bytes_before((FieldId)STATE_FIELDS, particles->room));
    *particles = (Particles){0};
}

spume_status particles_download(Particles *particles, Backend *backend, size_t count,
                                spume_error *error) {
    particles->count = 0;
    TRY(particles_reserve(particles, count, error));
    particles->count = count;
    for (int field = 0; field < STATE_FIELDS; field++)
        if (field_exists((FieldId)field, backend->options))
            backend->ops->read(backend, (FieldId)field, 0, count,
                               particles_field(particles, (FieldId)field));
    return SPUME_OK;
}

void particles_upload(const Particles *particles, Backend *backend, size_t first) {
    for (int field = 0; field < STATE_FIELDS; field++)
        if (field_exists((FieldId)field, backend->options))
            backend->ops->write(backend, (FieldId)field, first, particles->count,
                                particles_field(particles, (FieldId)field));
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
