#include "verify/findings.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static void keep_worst(Findings *findings, spume_comparison row) {
    for (size_t k = 0; k < findings->count; k++) {
        spume_comparison *kept = &findings->rows[k];
        if (strcmp(kept->pass, row.pass) == 0 && strcmp(kept->field, row.field) == 0) {
            if (row.error > kept->error)
                *kept = row;
            return;
        }
    }
    assert(findings->count < MAX_FINDINGS);
    findings->rows[findings->count++] = row;
}

void findings_compare(Findings *findings, const char *pass, const char *field, Values values,
                      double scale, bool or_rms, double tolerance) {
    const double not_a_number = 1e30; /* finite, so that it can be written as JSON */
    spume_comparison row = {.pass = pass, .field = field, .tolerance = tolerance, .worst_id = -1};
    double squares = 0;
    double worst = -1;
    for (size_t i = 0; i < values.count; i++)
        for (size_t k = i * values.stride; k < i * values.stride + values.width; k++) {
            double difference =
                fmin(fabs((double)values.tested[k] - values.reference[k]), not_a_number);
            squares += (double)values.reference[k] * values.reference[k];
            if (difference > worst) {
                worst = difference;
                row.worst_id = values.ids ? (int64_t)values.ids[i] : -1;
                row.value = values.tested[k];
                row.reference = values.reference[k];
            }
        }
    if (or_rms && values.count && isfinite(squares))
        scale = fmax(scale, sqrt(squares / (double)values.count));
    row.error = fmax(worst, 0) / scale;
    row.ok = row.error <= tolerance;
    keep_worst(findings, row);
}
