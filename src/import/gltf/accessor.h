/* Arrays of numbers in a glTF file: strided, quantised or sparse. */
#ifndef SPUME_IMPORT_GLTF_ACCESSOR_H
#define SPUME_IMPORT_GLTF_ACCESSOR_H

#include "import/binary.h"
#include "import/gltf/document.h"

typedef struct Column {
    const char *bytes; /* NULL for zeros */
    size_t stride;
    NumberType type;
} Column;

typedef struct Accessor {
    size_t count, width; /* elements, and the numbers in each */
    double unit;         /* the number that stands for 1 if they are normalised, or else 0 */
    Column values;
    size_t patch_count; /* of a sparse one */
    Column patch_places, patch_values;
} Accessor;

/* `type` is the one that it must have, such as "VEC3", with `width` numbers. */
spume_status accessor_open(Gltf *gltf, const cJSON *reference, const char *type, size_t width,
                           Accessor *accessor);
/* Gives the `width` numbers of an element below `count`. */
void accessor_get(const Accessor *accessor, size_t element, double *numbers);

#endif
