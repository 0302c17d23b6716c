/* Compares two sets of particles by id, whatever their orders. */
#ifndef SPUME_VERIFY_MATCHING_H
#define SPUME_VERIFY_MATCHING_H

#include "state/particles.h"
#include "verify/findings.h"

spume_status sort_by_id(Particles *particles, spume_error *error);

/* Puts both in id order, and records whether they have the same ids, which *same also says. */
spume_status match_by_id(Findings *findings, const char *pass, Particles *tested,
                         Particles *reference, bool *same, spume_error *error);

/* The first `width` components of a field of matched particles. */
Values matched_values(const Particles *tested, const Particles *reference, FieldId field,
                      size_t width);

#endif
