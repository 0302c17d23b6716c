#include "import/gltf/buffer.h"

#include "base/file.h"
#include "base/suggest.h"
#include "base/system.h"
#include "base/system_path.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* The place of a character among `digits`, or -1. */
static int digit_value(const char *digits, char digit) {
    const char *found = digit ? strchr(digits, digit) : NULL;
    return found ? (int)(found - digits) : -1;
}

/* In place. A '%' that starts no escape stands for itself, and so does '+'. */
static void decode_percents(char *text) {
    static const char hex[] = "0123456789abcdef";
    char *to = text;
    for (const char *from = text; *from; from++) {
        int high = *from == '%' ? digit_value(hex, ascii_lower(from[1])) : -1;
        int low = high >= 0 ? digit_value(hex, ascii_lower(from[2])) : -1;
        bool escape = low >= 0 && high + low > 0;
        *to++ = escape ? (char)(16 * high + low) : *from;
        from += escape ? 2 : 0;
    }
    *to = '\0';
}

static spume_status load_inline(const Gltf *gltf, const char *uri, GltfItem *buffer) {
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *start = strstr(uri, ";base64,");
    if (!start)
        return DAMAGED(gltf->reading, "the data of buffers[%zu] is not base64", buffer->index);
    if (!(buffer->data = text_copy(strchr(start, ',') + 1)))
        return OUT_OF_MEMORY(gltf->reading->error);
    decode_percents(buffer->data);
    unsigned bits = 0, bit_count = 0;
    for (const char *at = buffer->data; *at && *at != '='; at++) {
        int value = digit_value(base64, *at);
        if (value < 0 && strchr(" \r\n", *at))
            continue;
        if (value < 0)
            return DAMAGED(gltf->reading, "the data of buffers[%zu] is not base64", buffer->index);
        bits = bits << 6 | (unsigned)value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            buffer->data[buffer->size++] = (char)(bits >> bit_count);
        }
    }
    return SPUME_OK;
}

/* To free(), or NULL. Not every program encodes a name, so one that exists as written wins. */
static char *locate(const char *gltf_path, const char *uri) {
    int folder = system_path_is_absolute(uri) ? 0 : (int)(system_file_name(gltf_path) - gltf_path);
    Text path = {0};
    text_append(&path, "%.*s%s", folder, gltf_path, uri);
    if (path.data && system_path_kind(path.data, NULL) == PATH_NOTHING)
        decode_percents(path.data + folder);
    return path.data;
}

static spume_status read_linked(Gltf *gltf, const char *path, GltfItem *buffer) {
    spume_error cause;
    uint64_t size = 0;
    if (system_path_kind(path, &size) == PATH_STREAM)
        return REJECT(gltf->reading, "its buffer %s is not an ordinary file", path);
    if (gltf->linked_bytes + size > MAX_MESH_BYTES)
        return REJECT_AS(gltf->reading, SPUME_ERROR_LIMIT,
                         "with %s, its buffers are larger than the limit of %d MiB", path,
                         MAX_MESH_BYTES >> 20);
    if (file_read(path, MAX_MESH_BYTES, &buffer->data, &buffer->size, &cause) != SPUME_OK)
        return REJECT_AS(gltf->reading, cause.status, "its buffer %s", cause.message);
    gltf->linked_bytes += buffer->size;
    return SPUME_OK;
}

static spume_status load_linked(Gltf *gltf, const char *uri, GltfItem *buffer) {
    if (strstr(uri, "://"))
        return REJECT(gltf->reading, "its buffer is at %.200s, and only paths are followed", uri);
    char *path = locate(gltf->reading->file->path, uri);
    spume_status status =
        path ? read_linked(gltf, path, buffer) : OUT_OF_MEMORY(gltf->reading->error);
    free(path);
    return status;
}

/* NULL for the binary part of a .glb, which version 1 knows by its key. */
static const char *uri_of(const GltfItem *buffer) {
    const char *key = buffer->json->string;
    return key && strstr(key, "binary_glTF") ? NULL
                                             : cJSON_GetStringValue(member(buffer->json, "uri"));
}

static bool is_inline(const char *uri) {
    return strncmp(uri, "data:", 5) == 0;
}

spume_status gltf_view(Gltf *gltf, const cJSON *user, Bytes *bytes, size_t *stride) {
    GltfItem *view = NULL, *buffer = NULL;
    size_t offset = 0, length = 0;
    TRY(gltf_follow(gltf, GLTF_VIEWS, member(user, "bufferView"), &view));
    TRY(gltf_follow(gltf, GLTF_BUFFERS, member(view->json, "buffer"), &buffer));
    const char *uri = uri_of(buffer);
    if (uri && !buffer->data)
        TRY(is_inline(uri) ? load_inline(gltf, uri, buffer) : load_linked(gltf, uri, buffer));
    Bytes all = uri ? (Bytes){buffer->data, buffer->size} : gltf->chunk;
    TRY(gltf_size(gltf, view->json, "byteOffset", &offset));
    length = offset < all.size ? all.size - offset : 0;
    TRY(gltf_size(gltf, view->json, "byteLength", &length));
    if (!all.at || offset + length > all.size)
        return DAMAGED(gltf->reading, "bufferViews[%zu] needs %zu bytes of %.200s, which has %zu",
                       view->index, offset + length, uri && !is_inline(uri) ? uri : "its buffer",
                       all.size);
    *bytes = (Bytes){all.at + offset, length};
    return gltf_size(gltf, view->json, "byteStride", stride);
}

/* A buffer that cannot be read is an error only once a triangle needs it. */
static spume_status sum_buffers(Gltf *gltf, uint32_t *checksum) {
    for (size_t i = 0; i < gltf->lists[GLTF_BUFFERS].count; i++) {
        GltfItem *buffer = &gltf->lists[GLTF_BUFFERS].items[i];
        const char *uri = uri_of(buffer);
        if (!uri || is_inline(uri))
            continue;
        if (load_linked(gltf, uri, buffer) == SPUME_ERROR_MEMORY)
            return SPUME_ERROR_MEMORY;
        if (buffer->data)
            *checksum = (uint32_t)crc32_z(*checksum, (const Bytef *)buffer->data, buffer->size);
        *checksum += *checksum == 0;
    }
    return SPUME_OK;
}

spume_status gltf_sum_links(Reading *reading, uint32_t *checksum) {
    Gltf gltf;
    spume_status status = gltf_open(reading, &gltf);
    if (status == SPUME_OK)
        status = sum_buffers(&gltf, checksum);
    gltf_close(&gltf);
    return status;
}

static spume_status store_buffers(Gltf *gltf, LinkStore *store, void *user) {
    uint32_t checksum = 0;
    TRY(sum_buffers(gltf, &checksum));
    for (size_t i = 0; i < gltf->lists[GLTF_BUFFERS].count; i++) {
        const GltfItem *buffer = &gltf->lists[GLTF_BUFFERS].items[i];
        char uri[128];
        if (!buffer->data)
            continue;
        TRY(store(user, buffer->data, buffer->size, uri, sizeof uri));
        if (!cJSON_SetValuestring((cJSON *)member(buffer->json, "uri"), uri))
            return OUT_OF_MEMORY(gltf->reading->error);
    }
    return SPUME_OK;
}

spume_status gltf_relink(Reading *reading, LinkStore *store, void *user, Text *bytes) {
    Gltf gltf;
    spume_status status = gltf_open(reading, &gltf);
    if (status == SPUME_OK)
        status = store_buffers(&gltf, store, user);
    if (status == SPUME_OK)
        status = gltf_print(&gltf, bytes);
    gltf_close(&gltf);
    return status;
}
