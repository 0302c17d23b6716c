#include "import/gltf/primitive.h"

#include "import/gltf/buffer.h"
#include "import/gltf/draco.h"

#include <stdlib.h>

/* Lower modes are points and lines. */
enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };
/* A vertex follows up to four joints in each set. */
enum { MAX_JOINT_SETS = 8 };

typedef struct Morph {
    Accessor offsets;
    double weight;
} Morph;

typedef struct Primitive {
    Gltf *gltf;
    const cJSON *json, *compression;
    const Placement *placement;
    DracoMesh *draco;
    size_t mode;
    Accessor positions, indices; /* without indices, the latter has no width */
    Morph *morphs;
    Accessor joints[MAX_JOINT_SETS], shares[MAX_JOINT_SETS];
    size_t morph_count, set_count;
} Primitive;

/* ---- Opening -------------------------------------------------------------------------------- */

static Column column_in_memory(const void *numbers, NumberKind kind, size_t width) {
    bool big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    return (Column){numbers, 4 * width, {kind, 4, big_endian}};
}

static spume_status open_attribute(const Primitive *primitive, const char *name, size_t width,
                                   Accessor *accessor) {
    Gltf *gltf = primitive->gltf;
    const cJSON *compressed = member(primitive->compression, "attributes");
    TRY(accessor_open(gltf, member(member(primitive->json, "attributes"), name),
                      width == 3 ? "VEC3" : "VEC4", width, accessor));
    if (!member(compressed, name))
        return SPUME_OK;
    size_t id = 0;
    TRY(gltf_size(gltf, compressed, name, &id));
    const float *numbers = draco_attribute(primitive->draco, id, width, &accessor->count);
    accessor->values = column_in_memory(numbers, NUMBER_REAL, width);
    return numbers ? SPUME_OK : DAMAGED(gltf->reading, "its Draco data lacks %s", name);
}

static spume_status decompress(Primitive *primitive) {
    Bytes bytes;
    TRY(gltf_view(primitive->gltf, primitive->compression, &bytes, &(size_t){0}));
    if (!(primitive->draco = draco_decode(bytes.at, bytes.size)))
        return DAMAGED(primitive->gltf->reading, "its Draco data cannot be decoded");
    const uint32_t *indices = draco_indices(primitive->draco, &primitive->indices.count);
    primitive->indices.values = column_in_memory(indices, NUMBER_UNSIGNED, 1);
    primitive->indices.width = 1;
    primitive->mode = MODE_TRIANGLES;
    return SPUME_OK;
}

static spume_status check_count(const Primitive *primitive, const Accessor *accessor) {
    if (accessor->count < primitive->positions.count)
        return DAMAGED(primitive->gltf->reading,
                       "a morph target or skin has %zu elements for %zu vertices", accessor->count,
                       primitive->positions.count);
    return SPUME_OK;
}

static spume_status open_morphs(Primitive *primitive) {
    Gltf *gltf = primitive->gltf;
    const cJSON *weights = primitive->placement->weights;
    const cJSON *targets = member(primitive->json, "targets");
    if (!weights || !targets)
        return SPUME_OK;
    size_t count = (size_t)cJSON_GetArraySize(targets);
    TRY(gltf_spend(gltf, count));
    if (!(primitive->morphs = malloc((count + 1) * sizeof(Morph))))
        return OUT_OF_MEMORY(gltf->reading->error);
    for (const cJSON *target = targets->child, *weight = weights->child; target && weight;
         target = target->next, weight = weight->next) {
        if (cJSON_GetNumberValue(weight) == 0 || !member(target, "POSITION"))
            continue;
        Morph *morph = &primitive->morphs[primitive->morph_count++];
        morph->weight = cJSON_GetNumberValue(weight);
        TRY(accessor_open(gltf, member(target, "POSITION"), "VEC3", 3, &morph->offsets));
        TRY(check_count(primitive, &morph->offsets));
    }
    return SPUME_OK;
}

static spume_status open_joint_sets(Primitive *primitive) {
    for (size_t set = 0; primitive->placement->joints && set < MAX_JOINT_SETS; set++) {
        char joints[16], shares[16];
        text_format(joints, sizeof joints, "JOINTS_%zu", set);
        text_format(shares, sizeof shares, "WEIGHTS_%zu", set);
        if (!member(member(primitive->json, "attributes"), joints))
            break;
        TRY(open_attribute(primitive, joints, 4, &primitive->joints[set]));
        TRY(open_attribute(primitive, shares, 4, &primitive->shares[set]));
        TRY(check_count(primitive, &primitive->joints[set]));
        TRY(check_count(primitive, &primitive->shares[set]));
        primitive->set_count++;
    }
    return SPUME_OK;
}

static spume_status open_arrays(Primitive *primitive) {
    const cJSON *indices = member(primitive->json, "indices");
    if (primitive->compression)
        TRY(decompress(primitive));
    else if (indices)
        TRY(accessor_open(primitive->gltf, indices, "SCALAR", 1, &primitive->indices));
    TRY(open_attribute(primitive, "POSITION", 3, &primitive->positions));
    TRY(open_morphs(primitive));
    return open_joint_sets(primitive);
}

/* ---- Vertices ------------------------------------------------------------------------------- */

/* The mean of the joints that a vertex follows. With none, `map` stays as it is. */
static spume_status blend_joints(const Primitive *primitive, size_t vertex, Affine *map) {
    const Placement *placement = primitive->placement;
    Affine sum = {0};
    double total = 0, joints[4 * MAX_JOINT_SETS], shares[4 * MAX_JOINT_SETS];
    for (size_t set = 0; set < primitive->set_count; set++) {
        accessor_get(&primitive->joints[set], vertex, joints + 4 * set);
        accessor_get(&primitive->shares[set], vertex, shares + 4 * set);
    }
    for (size_t i = 0; i < 4 * primitive->set_count; i++)
        total += shares[i];
    for (size_t i = 0; total > 0 && i < 4 * primitive->set_count; i++) {
        if (shares[i] == 0)
            continue;
        if (!(joints[i] >= 0 && joints[i] < (double)placement->joint_count))
            return DAMAGED(primitive->gltf->reading, "a vertex follows the joint %g of only %zu",
                           joints[i], placement->joint_count);
        const Affine *joint = &placement->joints[(size_t)joints[i]];
        for (int axis = 0; axis < 3; axis++)
            sum.axes[axis] = vec_add_scaled(sum.axes[axis], joint->axes[axis], shares[i] / total);
        sum.shift = vec_add_scaled(sum.shift, joint->shift, shares[i] / total);
    }
    if (total > 0)
        *map = sum;
    return SPUME_OK;
}

/* `map` comes as the instance's, and leaves as the one that placed the point. */
static spume_status place_corner(const Primitive *primitive, size_t corner, Affine *map,
                                 Vec *point) {
    Reading *reading = primitive->gltf->reading;
    double index = (double)corner;
    accessor_get(&primitive->indices, corner, &index);
    if (!(index >= 0 && index < (double)primitive->positions.count))
        return DAMAGED(reading, "a face names the vertex %.15g, and there are %zu, numbered from 0",
                       index, primitive->positions.count);
    Vec local, offset;
    accessor_get(&primitive->positions, (size_t)index, local.at);
    for (size_t i = 0; i < primitive->morph_count; i++) {
        accessor_get(&primitive->morphs[i].offsets, (size_t)index, offset.at);
        local = vec_add_scaled(local, offset, primitive->morphs[i].weight);
    }
    TRY(blend_joints(primitive, (size_t)index, map));
    if (is_float(primitive->positions.values.type))
        reading_note_float(reading, vec_length(affine_stretch(map, local)));
    *point = affine_apply(map, local);
    return SPUME_OK;
}

/* ---- Triangles ------------------------------------------------------------------------------ */

static size_t corner_of(size_t mode, size_t triangle, size_t k) {
    if (mode == MODE_TRIANGLES)
        return 3 * triangle + k;
    if (mode == MODE_FAN)
        return k == 0 ? 0 : triangle + k;
    return triangle + (triangle % 2 && k > 0 ? 3 - k : k);
}

/* A mirror turns a face inside out, unless its corners are taken the other way round. */
static spume_status add_triangle(const Primitive *primitive, size_t triangle, Affine instance) {
    Vec corners[3];
    Affine map;
    for (size_t k = 0; k < 3; k++) {
        map = instance;
        TRY(place_corner(primitive, corner_of(primitive->mode, triangle, k), &map, &corners[k]));
    }
    int mirrored = affine_mirrors(&map);
    return reading_add_triangle(primitive->gltf->reading, corners[0], corners[1 + mirrored],
                                corners[2 - mirrored]);
}

static Affine place_instance(const Placement *placement, size_t instance) {
    Vec scale = vec(1, 1, 1), shift = vec(0, 0, 0);
    double turn[4] = {0, 0, 0, 1};
    accessor_get(&placement->scales, instance, scale.at);
    accessor_get(&placement->turns, instance, turn);
    accessor_get(&placement->shifts, instance, shift.at);
    return affine_multiply(placement->world, affine_from_parts(scale, turn, shift));
}

static spume_status add_instances(const Primitive *primitive) {
    const Placement *placement = primitive->placement;
    size_t corners = (primitive->indices.width ? primitive->indices : primitive->positions).count;
    if (corners < 3)
        return SPUME_OK;
    size_t triangles = primitive->mode == MODE_TRIANGLES ? corners / 3 : corners - 2;
    TRY(reading_check_room(primitive->gltf->reading,
                           (double)triangles * (double)placement->instance_count));
    TRY(gltf_spend(primitive->gltf,
                   triangles * placement->instance_count * primitive->morph_count));
    for (size_t instance = 0; instance < placement->instance_count; instance++) {
        Affine map = place_instance(placement, instance);
        for (size_t triangle = 0; triangle < triangles; triangle++)
            TRY(add_triangle(primitive, triangle, map));
    }
    return SPUME_OK;
}

spume_status gltf_add_primitive(Gltf *gltf, const cJSON *json, const Placement *placement) {
    size_t mode = MODE_TRIANGLES;
    TRY(gltf_spend(gltf, 8));
    TRY(gltf_size(gltf, json, "mode", &mode));
    if (mode > MODE_FAN)
        return DAMAGED(gltf->reading, "%zu is no mode of a primitive", mode);
    if (mode < MODE_TRIANGLES || !member(member(json, "attributes"), "POSITION"))
        return SPUME_OK;
    Primitive primitive = {.gltf = gltf,
                           .json = json,
                           .compression = extension(json, "KHR_draco_mesh_compression"),
                           .placement = placement,
                           .mode = mode};
    spume_status status = open_arrays(&primitive);
    if (status == SPUME_OK)
        status = add_instances(&primitive);
    draco_destroy(primitive.draco);
    free(primitive.morphs);
    return status;
}
