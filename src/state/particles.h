/* Particles on the host: the fields that every other follows from, laid out as in a backend. */
#ifndef SPUME_STATE_PARTICLES_H
#define SPUME_STATE_PARTICLES_H

#include "backend/backend.h"

/* The first fields: those that always exist, and those that are drawn. */
enum { BASIC_FIELDS = FIELD_pressure + 1, DRAWN_FIELDS = FIELD_dye + 1 };

/* It has the STATE_FIELDS, by name or by number. One that does not exist under a backend's options
 * stays zero. */
#define FIELD_POINTER(name, type, ...) type *name;
typedef struct Particles {
    size_t count, capacity;
    union {
        struct {
            FIELD_TABLE(FIELD_POINTER)
        };
        void *field[FIELD_COUNT];
    };
} Particles;
#undef FIELD_POINTER

/* Keeps those that there are. */
spume_status particles_reserve(Particles *particles, size_t count, spume_error *error);
void particles_free(Particles *particles);

/* Adds one that is all zeros, where there is room for it, and returns its index. */
size_t particles_add(Particles *particles);
void particles_copy_one(Particles *to, size_t to_index, const Particles *from, size_t from_index);

spume_status particles_download(Particles *particles, Backend *backend, size_t count,
                                spume_error *error);
void particles_upload(const Particles *particles, Backend *backend, size_t first);

/* Each id in the high half of an entry and its index in the low, sorted; to free(), or NULL. */
uint64_t *ids_in_order(const uint32_t *ids, size_t count);

#endif
