#include "checkpoint/archive.h"

#include "base/system.h"

#include <string.h>
#include <zlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "checkpoints are little-endian");

static const char MAGIC[8] = {'S', 'P', 'U', 'M', 'E', 'C', 'K', 'P'};

typedef struct Header {
    char magic[8];
    uint32_t version, fingerprint;
} Header;

typedef struct Title {
    char name[NAME_BYTES];
    char type[4];
    uint32_t width;
    uint64_t count;
} Title;

static const struct {
    char name[4];
    size_t bytes;
} types[TYPE_COUNT] = {{"u8", 1}, {"u32", 4}, {"u64", 8}, {"f32", 4}, {"f64", 8}};

size_t type_bytes(Type type) {
    return types[type].bytes;
}

static void put(ArchiveWriter *writer, const void *data, size_t bytes) {
    file_write(writer->file, data, bytes);
    writer->checksum = crc32_z(writer->checksum, data, bytes);
}

spume_status archive_begin(ArchiveWriter *writer, const char *path, uint32_t fingerprint,
                           spume_error *error) {
    writer->checksum = 0;
    TRY(file_begin(path, true, &writer->file, error));
    Header header = {.version = FORMAT_VERSION, .fingerprint = fingerprint};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    put(writer, &header, sizeof header);
    return SPUME_OK;
}

void archive_put_title(ArchiveWriter *writer, const Array *array) {
    Title title = {.width = (uint32_t)array->width, .count = array->count};
    memcpy(title.name, array->name, strlen(array->name));
    memcpy(title.type, types[array->type].name, sizeof title.type);
    put(writer, &title, sizeof title);
}

void archive_put_rows(ArchiveWriter *writer, const Array *rows) {
    size_t bytes = rows->width * type_bytes(rows->type);
    size_t at_once = rows->stride == bytes ? rows->count : 1;
    for (size_t row = 0; row < rows->count; row += at_once)
        put(writer, (const char *)rows->values + row * rows->stride, at_once * bytes);
}

void archive_put(ArchiveWriter *writer, const Array *array) {
    archive_put_title(writer, array);
    archive_put_rows(writer, array);
}

spume_status archive_commit(ArchiveWriter *writer, spume_error *error) {
    uint32_t checksum = (uint32_t)writer->checksum;
    file_write(writer->file, &checksum, sizeof checksum);
    return file_commit(writer->file, error);
}

spume_status archive_damaged(const Archive *archive, const char *part, spume_error *error) {
    return FAIL(error, SPUME_ERROR_INPUT, "%s: the checkpoint is damaged: its %s is not valid",
                archive->path, part);
}

static spume_status check_envelope(Archive *archive, size_t bytes, spume_error *error) {
    Header header = {0};
    uint32_t checksum;
    if (bytes >= sizeof header + sizeof checksum)
        memcpy(&header, archive->data, sizeof header);
    if (memcmp(header.magic, MAGIC, sizeof MAGIC) != 0)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: this is no Spume checkpoint, or a damaged one",
                    archive->path);
    bytes -= sizeof checksum;
    memcpy(&checksum, archive->data + bytes, sizeof checksum);
    if (checksum != crc32_z(0, (const Bytef *)archive->data, bytes))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s: the checkpoint is damaged or cut short: its checksum does not match",
                    archive->path);
    if (header.version > FORMAT_VERSION)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s: the checkpoint has format %u, from a newer Spume; this one reads up to %d",
                    archive->path, header.version, FORMAT_VERSION);
    archive->version = header.version;
    archive->fingerprint = header.fingerprint;
    archive->body = archive->data + sizeof header;
    archive->body_bytes = bytes - sizeof header;
    return SPUME_OK;
}

void archive_list(Archive *archive, Array array) {
    if (archive->count < MAX_ARRAYS)
        archive->arrays[archive->count++] = array;
}

static spume_status list_arrays(Archive *archive, spume_error *error) {
    for (size_t at = 0; at < archive->body_bytes;) {
        Title title;
        if (archive->body_bytes - at < sizeof title)
            return archive_damaged(archive, "list of contents", error);
        memcpy(&title, archive->body + at, sizeof title);
        at += sizeof title;
        Array array = {.values = archive->body + at, .count = title.count, .width = title.width};
        memcpy(array.name, title.name, NAME_BYTES - 1);
        while (array.type < TYPE_COUNT && memcmp(title.type, types[array.type].name, 4) != 0)
            array.type++;
        array.stride = array.type < TYPE_COUNT ? array.width * type_bytes(array.type) : 0;
        if (array.stride == 0 || array.count > (archive->body_bytes - at) / array.stride)
            return archive_damaged(archive, "list of contents", error);
        archive_list(archive, array);
        at += array.count * array.stride;
    }
    return SPUME_OK;
}

spume_status archive_open(Archive *archive, const char *path, spume_error *error) {
    size_t bytes;
    archive->path = path;
    TRY(file_read(path, system_memory_bytes() / 2, &archive->data, &bytes, error));
    TRY(check_envelope(archive, bytes, error));
    return archive->version == FORMAT_VERSION ? list_arrays(archive, error) : SPUME_OK;
}

const Array *archive_find(const Archive *archive, const char *name) {
    for (size_t k = 0; k < archive->count; k++)
        if (strcmp(archive->arrays[k].name, name) == 0)
            return &archive->arrays[k];
    return NULL;
}

spume_status archive_get(const Archive *archive, const Array *wanted, bool is_needed,
                         spume_error *error) {
    const Array *found = archive_find(archive, wanted->name);
    if (!found && !is_needed)
        return SPUME_OK;
    if (!found || found->type != wanted->type || found->count != wanted->count ||
        found->width != wanted->width)
        return archive_damaged(archive, wanted->name, error);
    for (size_t row = 0; row < found->count; row++)
        memcpy((char *)wanted->values + row * wanted->stride,
               (const char *)found->values + row * found->stride,
               found->width * type_bytes(found->type));
    return SPUME_OK;
}
