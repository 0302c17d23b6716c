#include "import/gltf/accessor.h"

#include "base/sized.h"
#include "import/gltf/buffer.h"

/* The codes are OpenGL's. */
static spume_status read_type(const Gltf *gltf, const cJSON *json, NumberType *type) {
    static const struct {
        size_t code;
        NumberType type;
    } types[] = {{5120, {NUMBER_SIGNED, 1}}, {5121, {NUMBER_UNSIGNED, 1}},
                 {5122, {NUMBER_SIGNED, 2}}, {5123, {NUMBER_UNSIGNED, 2}},
                 {5124, {NUMBER_SIGNED, 4}}, {5125, {NUMBER_UNSIGNED, 4}},
                 {5126, {NUMBER_REAL, 4}},   {5130, {NUMBER_REAL, 8}}};
    size_t code = 0;
    TRY(gltf_size(gltf, json, "componentType", &code));
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].code == code) {
            *type = types[i].type;
            return SPUME_OK;
        }
    return DAMAGED(gltf->reading, "%zu is no componentType of glTF", code);
}

/* Version 1 has the stride in the accessor, and version 2 in the view. */
static spume_status find_column(Gltf *gltf, const cJSON *json, size_t count, size_t width,
                                Column *column) {
    Bytes view;
    size_t offset = 0, size = width * column->type.size;
    TRY(gltf_size(gltf, json, "byteOffset", &offset));
    TRY(gltf_size(gltf, json, "byteStride", &column->stride));
    TRY(gltf_view(gltf, json, &view, &column->stride));
    if (column->stride == 0)
        column->stride = size;
    if (offset + (count > 0 ? (count - 1) * column->stride + size : 0) > view.size)
        return DAMAGED(gltf->reading, "an accessor of %zu elements reaches past its bufferView",
                       count);
    column->bytes = view.at + offset;
    return SPUME_OK;
}

static double number_at(const Column *column, size_t element, size_t part) {
    if (!column->bytes)
        return 0;
    return binary_number(column->bytes + element * column->stride + part * column->type.size,
                         column->type);
}

static spume_status find_patches(Gltf *gltf, const cJSON *sparse, Accessor *accessor) {
    Column *places = &accessor->patch_places;
    size_t count = 0;
    TRY(gltf_size(gltf, sparse, "count", &count));
    TRY(read_type(gltf, member(sparse, "indices"), &places->type));
    TRY(find_column(gltf, member(sparse, "indices"), count, 1, places));
    accessor->patch_values.type = accessor->values.type;
    TRY(find_column(gltf, member(sparse, "values"), count, accessor->width,
                    &accessor->patch_values));
    TRY(gltf_spend(gltf, count));
    for (size_t i = 1; i < count; i++)
        if (!(number_at(places, i - 1, 0) < number_at(places, i, 0)))
            return DAMAGED(gltf->reading, "the indices of a sparse accessor do not increase");
    accessor->patch_count = count;
    return SPUME_OK;
}

spume_status accessor_open(Gltf *gltf, const cJSON *reference, const char *type, size_t width,
                           Accessor *accessor) {
    GltfItem *item = NULL;
    TRY(gltf_follow(gltf, GLTF_ACCESSORS, reference, &item));
    const cJSON *json = item->json;
    const char *given = cJSON_GetStringValue(member(json, "type"));
    if (!given || strcmp(given, type) != 0 || !member(json, "count"))
        return DAMAGED(gltf->reading, "accessors[%zu] must have a count, and the type %s",
                       item->index, type);
    *accessor = (Accessor){.width = width};
    NumberType *stored = &accessor->values.type;
    TRY(gltf_size(gltf, json, "count", &accessor->count));
    TRY(read_type(gltf, json, stored));
    if (cJSON_IsTrue(member(json, "normalized")) && stored->kind != NUMBER_REAL)
        accessor->unit = ldexp(1, 8 * (int)stored->size - (stored->kind == NUMBER_SIGNED)) - 1;
    if (member(json, "bufferView"))
        TRY(find_column(gltf, json, accessor->count, width, &accessor->values));
    return member(json, "sparse") ? find_patches(gltf, member(json, "sparse"), accessor) : SPUME_OK;
}

/* The patch of an element, or `patch_count`. */
static size_t patch_of(const Accessor *accessor, size_t element) {
    for (size_t low = 0, high = accessor->patch_count; low < high;) {
        size_t middle = (low + high) / 2;
        double place = number_at(&accessor->patch_places, middle, 0);
        if (place == (double)element)
            return middle;
        if (place < (double)element)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->patch_count;
}

void accessor_get(const Accessor *accessor, size_t element, double *numbers) {
    size_t patch = patch_of(accessor, element);
    for (size_t i = 0; i < accessor->width; i++) {
        double number = patch < accessor->patch_count ? number_at(&accessor->patch_values, patch, i)
                                                      : number_at(&accessor->values, element, i);
        numbers[i] = accessor->unit > 0 ? fmax(number / accessor->unit, -1) : number;
    }
}
