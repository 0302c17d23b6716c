/* What spume_verify() says of a case. */
#ifndef SPUME_TESTS_HARNESS_VERDICT_H
#define SPUME_TESTS_HARNESS_VERDICT_H

#include "harness/case.h"

typedef struct Verdict {
    bool ok;
    /* Lists of names. */
    char passes[2048];
    char failed[8192], blamed[8192]; /* rows as pass.field: all, and those that name a particle */
    char exercised[1024], unexercised[1024];

    uint64_t particles; /* of the scene's own liquid */
    double trajectory_tolerance;
} Verdict;

bool has_name(const char *list, const char *name);

Verdict verdict_of(Case about);
/* These fail the test on a mismatch. */
Verdict passing_verdict(Case about);
void assert_verifies(Case about);

#endif
