/* Runs scenes through the public API: in 2D, or with FULL_SIZE in 3D. */
#ifndef SPUME_TESTS_SOLIDS_TRIAL_H
#define SPUME_TESTS_SOLIDS_TRIAL_H

#include "scenes.h"

#ifdef FULL_SIZE
enum { DIMENSIONS = 3 };
#else
enum { DIMENSIONS = 2 };
#endif

/* A test for each method, whose name is in its state. */
#define WITH_METHOD(test, method)                                                                  \
    { #test " with " method, test, NULL, NULL, method }
#define WITH_EVERY_METHOD(test)                                                                    \
    WITH_ACCURATE_METHODS(test), WITH_METHOD(test, "wcsph, scheme: fast"),                         \
        WITH_METHOD(test, "pcisph, scheme: fast"), WITH_METHOD(test, "dfsph, scheme: fast")
/* PCISPH is the same solve as DFSPH there. */
#define WITH_ACCURATE_METHODS(test) WITH_METHOD(test, "wcsph"), WITH_METHOD(test, "dfsph")

extern spume_backend trial_backend; /* cpu, unless a test program sets it */

/* In the scene's text, what stands <between angle brackets> is left out in 2D. */
PRINTF_LIKE(2, 3) spume_sim *trial_start(void **state, const char *format, ...);
spume_state trial_advance(spume_sim *sim, double time);
/* Advances to `end`, and returns the mean of each probe column from `start` on. */
void trial_means(spume_sim *sim, double start, double end, double *means);
/* Positions or velocities, to free(). */
Vec *trial_read(spume_sim *sim, spume_field field, size_t *count);
Pose trial_pose(const spume_sim *sim, int solid);

#endif
