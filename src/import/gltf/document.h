/* The JSON of a glTF file, of version 1 or 2, and the lists in it. */
#ifndef SPUME_IMPORT_GLTF_DOCUMENT_H
#define SPUME_IMPORT_GLTF_DOCUMENT_H

#include "import/reading.h"

#include <cJSON.h>

typedef enum GltfList {
    GLTF_SCENES,
    GLTF_NODES,
    GLTF_MESHES,
    GLTF_SKINS,
    GLTF_ACCESSORS,
    GLTF_VIEWS,
    GLTF_BUFFERS,
    GLTF_LIST_COUNT
} GltfList;

typedef struct Bytes {
    const char *at;
    size_t size;
} Bytes;

typedef struct GltfItem {
    const cJSON *json;
    size_t index;
    char *data; /* of a buffer, once it is loaded */
    size_t size;
    const struct GltfItem *parent; /* of a node */
} GltfItem;

typedef struct Gltf {
    Reading *reading;
    cJSON *root;
    Bytes chunk; /* the binary part of a .glb */
    struct {
        GltfItem *items;
        size_t count;
    } lists[GLTF_LIST_COUNT];
    size_t linked_bytes; /* read from other files so far */
    size_t steps;        /* see gltf_spend() */
} Gltf;

/* To close, even after a failure. */
spume_status gltf_open(Reading *reading, Gltf *gltf);
void gltf_close(Gltf *gltf);
/* The file, with its JSON as it is now. `bytes` starts as {0}. */
spume_status gltf_print(const Gltf *gltf, Text *bytes);

/* The item that `reference` names: by its index, or in version 1 by its key. */
spume_status gltf_follow(Gltf *gltf, GltfList list, const cJSON *reference, GltfItem **item);
/* Counts work, of which a small file that uses its parts many times over can ask for any amount. */
spume_status gltf_spend(Gltf *gltf, size_t steps);

/* These two leave the result alone if the key is absent. */
spume_status gltf_size(const Gltf *gltf, const cJSON *object, const char *key, size_t *size);
spume_status gltf_numbers(const Gltf *gltf, const cJSON *object, const char *key, int count,
                          double *numbers);

/* These two give NULL where there is none, or `object` is NULL. */
static inline const cJSON *member(const cJSON *object, const char *key) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(found) ? NULL : found;
}

static inline const cJSON *extension(const cJSON *object, const char *name) {
    return member(member(object, "extensions"), name);
}

#endif
