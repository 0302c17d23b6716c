/* One test for several solvers, in 2D or 3D, on either backend. */
#ifndef SPUME_TESTS_HARNESS_VARIANT_H
#define SPUME_TESTS_HARNESS_VARIANT_H

#include "harness/case.h"

/* A test whose state is a method's name, with any further keys of the solver after it. */
#define WITH_METHOD(test, method)                                                                  \
    { .name = #test " with " method, .test_func = (test), .initial_state = (void *)(method) }
/* In the accurate scheme, PCISPH is the same solve as DFSPH. */
#define WITH_ACCURATE_METHODS(test) WITH_METHOD(test, "wcsph"), WITH_METHOD(test, "dfsph")
#define WITH_EACH_METHOD(test) WITH_ACCURATE_METHODS(test), WITH_METHOD(test, "pcisph")
#define WITH_FAST_METHODS(test)                                                                    \
    WITH_METHOD(test, "wcsph, scheme: fast"), WITH_METHOD(test, "pcisph, scheme: fast"),           \
        WITH_METHOD(test, "dfsph, scheme: fast")
#define WITH_BOTH_SCHEMES(test) WITH_ACCURATE_METHODS(test), WITH_FAST_METHODS(test)

static inline const char *method_of(void **state) {
    return *state;
}

typedef struct Variant {
    spume_backend backend;
    int dimensions;
    char warnings[LONGEST_TEXT]; /* of the latest simulation */
} Variant;

/* 2D on the cpu backend, unless the program's arguments say `3d` or `gpu`. */
extern Variant variant;

void variant_choose(int count, char **arguments);

/* A file name that the other variants of a test, which run beside it, do not use. */
#define VARIANT_FILE(name) FORMATTED("%d_%d_" name, variant.backend, variant.dimensions)

/* A scene from text, with the test's method. What stands <between angle brackets> is left out in
 * 2D. */
__attribute__((format(printf, 2, 3))) spume_sim *variant_create(void **state, const char *format,
                                                                ...);

#endif
