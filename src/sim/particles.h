/* Particles on the host: the fields that every other follows from, laid out as in a backend. */
#ifndef SPUME_SIM_PARTICLES_H
#define SPUME_SIM_PARTICLES_H

#include "backend/backend.h"

/* One that does not exist under a backend's options stays zero. */
enum { STATE_FIELDS = FIELD_pinch + 1, DRAWN_FIELDS = FIELD_pressure + 1 };

typedef struct Particles {
    size_t count, room;
    Float4 *position, *velocity;
    uint32_t *id;
    float *density, *pressure;
    Float4 *nozzle, *pinch;
} Particles;

/* Keeps those that there are. */
spume_status particles_reserve(Particles *particles, size_t count, spume_error *error);
void particles_free(Particles *particles);

/* One of the STATE_FIELDS. */
void *particles_field(const Particles *particles, FieldId field);

spume_status particles_download(Particles *particles, Backend *backend, size_t count,
                                spume_error *error);
void particles_upload(const Particles *particles, Backend *backend, size_t first);

/* Each id in the high half of an entry and its index in the low, sorted; to free(), or NULL. */
uint64_t *ids_in_order(const uint32_t *ids, size_t count);

#endif
