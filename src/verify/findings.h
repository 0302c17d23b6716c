/* The comparisons of a cross-check: the worst of each field of each pass. */
#ifndef SPUME_VERIFY_FINDINGS_H
#define SPUME_VERIFY_FINDINGS_H

#include "base/error.h"

enum { MAX_FINDINGS = 1024 };

typedef struct Findings {
    spume_comparison rows[MAX_FINDINGS];
    size_t count;
} Findings;

/* `width` components of each of `count` items, which are `stride` floats apart. */
typedef struct Values {
    const float *tested, *reference;
    size_t count, stride, width;
    const uint32_t *ids; /* NULL for what is not a particle */
} Values;

/* Of two numbers, with their difference over `scale` as the error. */
spume_comparison comparison_of(double value, double reference, double scale, double tolerance);
/* Keeps the row if it is the nearest yet to failing. The strings must outlive the findings. */
void findings_add(Findings *findings, const char *pass, const char *field, spume_comparison row);
/* False while there are none. */
bool findings_are_ok(const Findings *findings);

/* The error is the largest difference over `scale`, or over the reference's rms if that is larger
 * and `or_rms`. */
void findings_compare(Findings *findings, const char *pass, const char *field, Values values,
                      double scale, bool or_rms, double tolerance);

#endif
