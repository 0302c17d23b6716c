#include "verify/findings.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static double difference_of(double value, double reference) {
    const double not_a_number = 1e30; /* finite, so that it can be written as JSON */
    return fmin(fabs(value - reference), not_a_number);
}

spume_comparison comparison_of(double value, double reference, double scale, double tolerance) {
    double error = difference_of(value / scale, reference / scale);
    return (spume_comparison){.error = error,
                              .tolerance = tolerance,
                              .ok = error <= tolerance,
                              .worst_id = -1,
                              .value = value,
                              .reference = reference};
}

static bool is_worse(const spume_comparison *a, const spume_comparison *b) {
    if (a->ok != b->ok)
        return b->ok;
    return a->tolerance > 0 && b->tolerance > 0 ? a->error / a->tolerance > b->error / b->tolerance
                                                : a->error > b->error;
}

void findings_add(Findings *findings, const char *pass, const char *field, spume_comparison row) {
    row.pass = pass;
    row.field = field;
    size_t place = findings->count; /* after the other rows of its pass */
    for (size_t k = 0; k < findings->count; k++) {
        spume_comparison *kept = &findings->rows[k];
        if (strcmp(kept->pass, pass) != 0)
            continue;
        if (strcmp(kept->field, field) == 0) {
            if (is_worse(&row, kept))
                *kept = row;
            return;
        }
        place = k + 1;
    }
    assert(findings->count < MAX_FINDINGS);
    spume_comparison *slot = &findings->rows[place];
    memmove(slot + 1, slot, (findings->count++ - place) * sizeof *slot);
    *slot = row;
}

bool findings_are_ok(const Findings *findings) {
    for (size_t k = 0; k < findings->count; k++)
        if (!findings->rows[k].ok)
            return false;
    return findings->count > 0;
}

void findings_compare(Findings *findings, const char *pass, const char *field, Values values,
                      double scale, bool or_rms, double tolerance) {
    if (values.count == 0)
        return;
    double squares = 0;
    double largest = 0;
    size_t worst = 0;
    for (size_t i = 0; i < values.count; i++)
        for (size_t k = i * values.stride; k < i * values.stride + values.width; k++) {
            double difference = difference_of(values.tested[k], values.reference[k]);
            squares += (double)values.reference[k] * values.reference[k];
            if (difference > largest) {
                largest = difference;
                worst = k;
            }
        }
    if (or_rms && isfinite(squares))
        scale = fmax(scale, sqrt(squares / (double)values.count));
    spume_comparison row =
        comparison_of(values.tested[worst], values.reference[worst], scale, tolerance);
    if (values.ids)
        row.worst_id = values.ids[worst / values.stride];
    findings_add(findings, pass, field, row);
}
