/* A small scene with everything that has state, and exact comparison of simulations. */
#ifndef SPUME_TESTS_LIBRARY_LIQUID_H
#define SPUME_TESTS_LIBRARY_LIQUID_H

#include "gl/expect.h"

/* `gl` may be NULL. */
spume_sim *liquid_create(spume_backend backend, spume_gl *gl, const char *method);

spume_state liquid_state(const spume_sim *sim);
/* A hash of the time, the step count and every particle's bytes. */
uint64_t liquid_hash(spume_sim *sim);
uint64_t hash_bytes(uint64_t hash, const void *data, size_t size);

/* To `time`, at the nearest step. */
spume_goal goal_at(double time);

#endif
