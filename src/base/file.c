#include "base/file.h"

#include "base/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static spume_status too_large(const char *path, uint64_t limit, spume_error *error) {
    return FAIL(error, SPUME_ERROR_LIMIT, "%s: the file is larger than the limit of %g MiB", path,
                (double)limit / (1 << 20));
}

/* A pipe has no size to go by, so the buffer grows until a read falls short of it. */
static spume_status read_stream(FILE *stream, const char *path, size_t expected, uint64_t limit,
                                Text *bytes, spume_error *error) {
    for (size_t capacity = expected + 1; bytes->length == bytes->capacity; capacity *= 2) {
        char *data = realloc(bytes->data, capacity);
        if (!data)
            return OUT_OF_MEMORY(error);
        bytes->data = data;
        bytes->capacity = capacity;
        bytes->length += fread(data + bytes->length, 1, capacity - bytes->length, stream);
        if (bytes->length > limit)
            return too_large(path, limit, error);
    }
    if (ferror(stream))
        return FAIL(error, SPUME_ERROR_INPUT, "%s: cannot read: %s", path, strerror(errno));
    bytes->data[bytes->length] = '\0';
    return SPUME_OK;
}

spume_status file_read(const char *path, uint64_t limit, char **data, size_t *size,
                       spume_error *error) {
    *data = NULL;
    uint64_t expected = 0;
    if (system_path_kind(path, &expected) == PATH_FOLDER)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: is a folder, not a file", path);
    if (expected > limit)
        return too_large(path, limit, error);
    FILE *stream = system_open(path, "rb");
    if (!stream)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: cannot open: %s", path, strerror(errno));
    Text bytes = {0};
    spume_status status = read_stream(stream, path, (size_t)expected, limit, &bytes, error);
    fclose(stream);
    if (status != SPUME_OK)
        text_free(&bytes);
    *data = bytes.data;
    if (size)
        *size = bytes.length;
    return status;
}

struct FileWriter {
    Claim *claim; /* on the partial file */
    FILE *stream;
    Text path, partial_path;
    bool durable;
    int failure; /* the first errno */
};

static spume_status cannot_write(const char *path, const char *cause, spume_error *error) {
    return FAIL(error, SPUME_ERROR_WRITE, "%s: cannot write: %s", path, cause);
}

spume_status file_write_failed(const char *path, spume_error *error) {
    return cannot_write(path, strerror(errno), error);
}

static void writer_free(FileWriter *writer) {
    system_release_claim(writer->claim);
    text_free(&writer->path);
    text_free(&writer->partial_path);
    free(writer);
}

static spume_status writer_open(FileWriter *writer, const char *path, spume_error *error) {
    text_append(&writer->path, "%s", path);
    text_append(&writer->partial_path, "%s" FILE_PARTIAL_SUFFIX, path);
    if (writer->path.failed || writer->partial_path.failed)
        return OUT_OF_MEMORY(error);
    writer->claim = system_claim_file(writer->partial_path.data, true);
    if (!writer->claim)
        return file_write_failed(path, error);
    writer->stream = system_open(writer->partial_path.data, "wb");
    if (writer->stream)
        return SPUME_OK;
    spume_status status = file_write_failed(path, error);
    system_remove(writer->partial_path.data);
    return status;
}

spume_status file_begin(const char *path, bool durable, FileWriter **writer, spume_error *error) {
    *writer = NULL;
    PathKind kind = system_path_kind(path, NULL);
    if (kind == PATH_FOLDER)
        return cannot_write(path, "it is a folder", error);
    if (kind == PATH_STREAM)
        return cannot_write(path, "it is not an ordinary file", error);
    FileWriter *made = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    made->durable = durable || kind == PATH_FILE;
    spume_status status = writer_open(made, path, error);
    if (status == SPUME_OK)
        *writer = made;
    else
        writer_free(made);
    return status;
}

static void remember_failure(FileWriter *writer, bool ok) {
    if (!ok && !writer->failure)
        writer->failure = errno ? errno : EIO;
}

void file_write(FileWriter *writer, const void *data, size_t size) {
    if (size > 0 && !writer->failure)
        remember_failure(writer, fwrite(data, 1, size, writer->stream) == size);
}

spume_status file_commit(FileWriter *writer, spume_error *error) {
    if (writer->durable)
        remember_failure(writer, system_sync(writer->stream));
    remember_failure(writer, fclose(writer->stream) == 0);
    if (!writer->failure)
        remember_failure(writer, system_replace(writer->partial_path.data, writer->path.data));
    spume_status status = SPUME_OK;
    if (writer->failure) {
        status = cannot_write(writer->path.data, strerror(writer->failure), error);
        system_remove(writer->partial_path.data);
    }
    writer_free(writer);
    return status;
}

void file_abandon(FileWriter *writer) {
    if (!writer)
        return;
    fclose(writer->stream);
    system_remove(writer->partial_path.data);
    writer_free(writer);
}

spume_status file_try_writing(const char *path, spume_error *error) {
    FileWriter *writer = NULL;
    spume_error cause;
    if (file_begin(path, false, &writer, &cause) != SPUME_OK)
        return FAIL(error, SPUME_ERROR_INPUT, "%s", cause.message);
    file_abandon(writer);
    return SPUME_OK;
}
