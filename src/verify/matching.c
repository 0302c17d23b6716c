#include "verify/matching.h"

#include <stdlib.h>

spume_status sort_by_id(Particles *particles, spume_error *error) {
    Particles sorted = {0};
    TRY(particles_reserve(&sorted, particles->count, error));
    uint64_t *order = ids_in_order(particles->id, particles->count);
    if (!order) {
        particles_free(&sorted);
        return OUT_OF_MEMORY(error);
    }
    for (size_t k = 0; k < particles->count; k++)
        particles_copy_one(&sorted, k, particles, (uint32_t)order[k]);
    sorted.count = particles->count;
    free(order);
    particles_free(particles);
    *particles = sorted;
    return SPUME_OK;
}

spume_status match_by_id(Findings *findings, const char *pass, Particles *tested,
                         Particles *reference, bool *same, spume_error *error) {
    TRY(sort_by_id(tested, error));
    TRY(sort_by_id(reference, error));
    *same = true;
    if (tested->count + reference->count == 0)
        return SPUME_OK;
    size_t agreeing = 0;
    while (agreeing < tested->count && agreeing < reference->count &&
           tested->id[agreeing] == reference->id[agreeing])
        agreeing++;
    *same = agreeing == tested->count && agreeing == reference->count;
    const float mismatch = *same ? 0 : 1;
    const float none = 0;
    const uint32_t *first_odd = agreeing < reference->count ? &reference->id[agreeing] : NULL;
    findings_compare(findings, pass, "id", (Values){&mismatch, &none, 1, 1, 1, first_odd}, 1, false,
                     0);
    return SPUME_OK;
}

Values matched_values(const Particles *tested, const Particles *reference, FieldId field,
                      size_t width) {
    return (Values){tested->field[field],
                    reference->field[field],
                    tested->count,
                    fields[field].width,
                    width,
                    tested->id};
}
