/* What a checkpoint holds of a state, by name. */
#ifndef SPUME_CHECKPOINT_CONTENTS_H
#define SPUME_CHECKPOINT_CONTENTS_H

#include "checkpoint/archive.h"
#include "state/state.h"

/* Fills `arrays`, which has room for MAX_ARRAYS, with all but the particles. They point into the
 * state. Returns their number. */
size_t contents_of(const Model *model, State *state, Array *arrays);
Array contents_of_field(FieldId field, void *values, size_t count);

#endif
