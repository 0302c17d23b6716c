/* The cases that each backend must verify. */
#ifndef SPUME_TESTS_CORE_VERIFIED_H
#define SPUME_TESTS_CORE_VERIFIED_H

#include "harness/verdict.h"

/* All solvers and options in 2D and 3D, asserting that between them they run every pass. */
void assert_every_pass_verifies(spume_backend backend, spume_gl *gl);
void assert_awkward_counts_verify(spume_backend backend, spume_gl *gl);
/* A tap that starts late, and a flume too long for floats. */
void assert_awkward_scenes_verify(spume_backend backend);

#endif
