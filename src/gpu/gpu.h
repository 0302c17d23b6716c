/* The gpu backend: OpenGL 4.3 compute passes. Use it between gl_enter() and gl_leave(). */
#ifndef SPUME_GPU_GPU_H
#define SPUME_GPU_GPU_H

#include "backend/backend.h"
#include "backend/tuning.h"

/* `neighbours` is how many a particle in the bulk has. */
spume_status gpu_create(spume_gl *gl, unsigned options, int dimensions, double neighbours,
                        const Tuning *tuning, Backend **backend, spume_error *error);

double gpu_bytes_per_particle(unsigned options, int dimensions, double neighbours,
                              const Tuning *tuning);
/* The most particles that the device's buffers can address. */
size_t gpu_particle_limit(spume_gl *gl);

/* The name of a field's buffer, ready for any kind of read. */
unsigned gpu_share_field(Backend *backend, FieldId field);

#endif
