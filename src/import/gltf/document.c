#include "import/gltf/document.h"

#include "base/sized.h"
#include "import/binary.h"

#include <stdlib.h>

/* A value takes about 100 bytes once it is parsed. */
enum { MAX_VALUES = 20000000, MAX_STEPS = 200000000 };
/* In bytes. */
enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

static const char *const list_names[GLTF_LIST_COUNT] = {
    "scenes", "nodes", "meshes", "skins", "accessors", "bufferViews", "buffers"};

/* The binary data follows the JSON: at once in version 1, and as a chunk in version 2. */
static spume_status split_glb(Gltf *gltf, Bytes *json) {
    const char *bytes = json->at;
    if (json->size < GLB_HEADER + CHUNK_HEADER || binary_uint32(bytes + 8) > json->size)
        return DAMAGED(gltf->reading, "it is shorter than its header declares");
    const char *end = bytes + json->size;
    *json = (Bytes){bytes + GLB_HEADER + CHUNK_HEADER, binary_uint32(bytes + GLB_HEADER)};
    if (json->size > (size_t)(end - json->at))
        return DAMAGED(gltf->reading, "its JSON reaches past its end");
    size_t padded = (json->size + 3) / 4 * 4, left = (size_t)(end - json->at);
    size_t skipped = padded + (binary_uint32(bytes + 4) == 1 ? 0 : CHUNK_HEADER);
    if (skipped < left)
        gltf->chunk = (Bytes){json->at + skipped, left - skipped};
    return SPUME_OK;
}

static spume_status parse(Gltf *gltf, Bytes json) {
    Reading *reading = gltf->reading;
    size_t values = 0;
    for (size_t i = 0; i < json.size; i++)
        values += json.at[i] == ',' || json.at[i] == '[' || json.at[i] == '{';
    if (values > MAX_VALUES)
        return REJECT_AS(reading, SPUME_ERROR_LIMIT,
                         "its JSON has more than the limit of %d values", MAX_VALUES);
    const char *end = json.at;
    gltf->root = cJSON_ParseWithLengthOpts(json.at, json.size, &end, false);
    Words rest = words_of(end, json.size - (size_t)(end - json.at));
    if (cJSON_IsObject(gltf->root) && words_next_anywhere(&rest).length == 0)
        return SPUME_OK;
    reading->words.line = 1;
    for (const char *at = json.at; at < end; at++)
        reading->words.line += *at == '\n';
    return gltf->root && cJSON_IsObject(gltf->root)
               ? DAMAGED(reading, "more follows its JSON, as in files that were joined")
               : DAMAGED(reading, "this is not a JSON object in UTF-8");
}

/* Those that are read, and those that bear only on looks, motion or labels. */
static bool can_honour(const char *name) {
    static const char *const starts[] = {"KHR_mesh_quantization",
                                         "KHR_draco_mesh_compression",
                                         "EXT_mesh_gpu_instancing",
                                         "KHR_binary_glTF",
                                         "KHR_materials_",
                                         "KHR_texture_",
                                         "EXT_texture_",
                                         "MSFT_texture_",
                                         "MSFT_packing_",
                                         "KHR_technique",
                                         "KHR_blend",
                                         "KHR_lights_",
                                         "EXT_lights_",
                                         "KHR_animation_",
                                         "KHR_xmp"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static spume_status check_demands(const Gltf *gltf) {
    const char *version = cJSON_GetStringValue(member(member(gltf->root, "asset"), "version"));
    if (version && strtol(version, NULL, 10) > 2)
        return REJECT(gltf->reading, "it is glTF %.20s, and only versions 1 and 2 are supported",
                      version);
    const cJSON *name = NULL, *required = member(gltf->root, "extensionsRequired");
    cJSON_ArrayForEach(name, required) {
        if (cJSON_IsString(name) && !can_honour(name->valuestring))
            return REJECT(gltf->reading,
                          "it requires the extension %.80s, which is not supported; export it "
                          "without that",
                          name->valuestring);
    }
    return SPUME_OK;
}

static spume_status index_list(Gltf *gltf, GltfList list) {
    const cJSON *json = NULL, *all = member(gltf->root, list_names[list]);
    GltfItem *items = calloc((size_t)cJSON_GetArraySize(all) + 1, sizeof *items);
    if (!items)
        return OUT_OF_MEMORY(gltf->reading->error);
    gltf->lists[list].items = items;
    cJSON_ArrayForEach(json, all) {
        size_t index = gltf->lists[list].count++;
        items[index] = (GltfItem){json, index};
    }
    return SPUME_OK;
}

spume_status gltf_open(Reading *reading, Gltf *gltf) {
    *gltf = (Gltf){.reading = reading};
    Bytes json = {reading->file->bytes, reading->file->size};
    if (strncmp(json.at, "glTF", 4) == 0)
        TRY(split_glb(gltf, &json));
    TRY(parse(gltf, json));
    TRY(check_demands(gltf));
    for (int list = 0; list < GLTF_LIST_COUNT; list++)
        TRY(index_list(gltf, (GltfList)list));
    return SPUME_OK;
}

void gltf_close(Gltf *gltf) {
    for (size_t i = 0; i < gltf->lists[GLTF_BUFFERS].count; i++)
        free(gltf->lists[GLTF_BUFFERS].items[i].data);
    for (int list = 0; list < GLTF_LIST_COUNT; list++)
        free(gltf->lists[list].items);
    cJSON_Delete(gltf->root);
}

static void put_uint32(char *bytes, size_t number) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (char)(number >> 8 * i);
}

/* A .glb keeps its headers, with new lengths, and what follows its JSON. */
spume_status gltf_print(const Gltf *gltf, Text *bytes) {
    const MeshFile *file = gltf->reading->file;
    size_t head = 0, tail = 0;
    if (strncmp(file->bytes, "glTF", 4) == 0) {
        head = GLB_HEADER + CHUNK_HEADER;
        size_t end = head + ((size_t)binary_uint32(file->bytes + GLB_HEADER) + 3) / 4 * 4;
        tail = end < file->size ? file->size - end : 0;
    }
    char *json = cJSON_PrintUnformatted(gltf->root);
    size_t padded = json ? (strlen(json) + 3) / 4 * 4 : 0, size = head + padded + tail;
    char *data = json ? malloc(size + 1) : NULL;
    if (data) {
        memcpy(data, file->bytes, head);
        text_format(data + head, padded + 1, "%-*s", (int)padded, json);
        memcpy(data + head + padded, file->bytes + file->size - tail, tail);
        *bytes = (Text){data, size, size + 1};
    }
    if (data && head > 0) {
        put_uint32(data + 8, size);
        put_uint32(data + GLB_HEADER, padded);
    }
    cJSON_free(json);
    return data ? SPUME_OK : OUT_OF_MEMORY(gltf->reading->error);
}

static bool is_size(const cJSON *json) {
    double number = cJSON_GetNumberValue(json);
    return number >= 0 && number <= UINT32_MAX && number == floor(number);
}

spume_status gltf_follow(Gltf *gltf, GltfList list, const cJSON *reference, GltfItem **item) {
    GltfItem *items = gltf->lists[list].items;
    size_t count = gltf->lists[list].count, index = 0;
    const char *key = cJSON_GetStringValue(reference);
    if (!key && !is_size(reference))
        return DAMAGED(gltf->reading, "a reference to one of its %s is missing, or is no index",
                       list_names[list]);
    if (!key)
        index = (size_t)reference->valuedouble;
    while (key && index < count &&
           !(items[index].json->string && strcmp(items[index].json->string, key) == 0))
        index++;
    if (index >= count)
        return key ? DAMAGED(gltf->reading, "its %s lack '%.60s'", list_names[list], key)
                   : DAMAGED(gltf->reading, "it refers to %s[%zu], and has only %zu of them",
                             list_names[list], index, count);
    *item = &items[index];
    return gltf_spend(gltf, key ? 1 + index / 16 : 1);
}

spume_status gltf_spend(Gltf *gltf, size_t steps) {
    gltf->steps += steps;
    if (gltf->steps > MAX_STEPS)
        return REJECT_AS(gltf->reading, SPUME_ERROR_LIMIT,
                         "it uses its nodes, joints or morph targets too many times over");
    return SPUME_OK;
}

spume_status gltf_size(const Gltf *gltf, const cJSON *object, const char *key, size_t *size) {
    const cJSON *json = member(object, key);
    if (json && !is_size(json))
        return DAMAGED(gltf->reading, "a '%s' is not a whole number of 32 bits", key);
    if (json)
        *size = (size_t)json->valuedouble;
    return SPUME_OK;
}

spume_status gltf_numbers(const Gltf *gltf, const cJSON *object, const char *key, int count,
                          double *numbers) {
    const cJSON *list = member(object, key);
    bool valid = cJSON_GetArraySize(list) == count;
    for (int i = 0; valid && i < count; i++) {
        numbers[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(list, i));
        valid = isfinite(numbers[i]);
    }
    return valid || !list ? SPUME_OK
                          : DAMAGED(gltf->reading, "a '%s' is not %d numbers", key, count);
}
