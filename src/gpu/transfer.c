/* Transfers between the host and the buffers that shaders use. Each goes through a staging buffer:
 * NVIDIA's driver moves a buffer that the host often reads or writes to the host's memory, where
 * shaders would reach it over the bus. */
#include "gpu/state.h"

#include <assert.h>
#include <string.h>

enum { PIECE_BYTES = 8 << 20 }; /* the most that is staged at once */

static size_t piece_of(size_t bytes) {
    return bytes < PIECE_BYTES ? bytes : PIECE_BYTES;
}

static void renew_staging(Gpu *gpu, int buffer, size_t bytes, const void *values, GLenum usage) {
    Buffer *staging = &gpu->buffers[buffer];
    if (!staging->name)
        gpu->gl->GenBuffers(1, &staging->name);
    gpu->gl->BindBuffer(GL_COPY_WRITE_BUFFER, staging->name);
    gpu->gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, values, usage);
    staging->bytes = bytes;
}

void gpu_copy(Gpu *gpu, const Buffer *from, size_t from_offset, const Buffer *to, size_t to_offset,
              size_t bytes) {
    gpu_barrier(gpu, (from->pending | to->pending) & GL_BUFFER_UPDATE_BARRIER_BIT);
    gpu->gl->BindBuffer(GL_COPY_READ_BUFFER, from->name);
    gpu->gl->BindBuffer(GL_COPY_WRITE_BUFFER, to->name);
    gpu->gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset,
                               (GLintptr)to_offset, (GLsizeiptr)bytes);
}

/* Each piece gets new storage, so that it need not wait for the copy of the last. */
void gpu_upload(Gpu *gpu, int buffer, size_t offset, size_t bytes, const void *values) {
    for (size_t done = 0; done < bytes; done += PIECE_BYTES) {
        size_t piece = piece_of(bytes - done);
        renew_staging(gpu, BUFFER_UPLOAD, piece, (const char *)values + done, GL_STREAM_DRAW);
        gpu_copy(gpu, &gpu->buffers[BUFFER_UPLOAD], 0, &gpu->buffers[buffer], offset + done, piece);
    }
}

static void stage(Gpu *gpu, int buffer, size_t offset, size_t bytes, int staging, size_t at,
                  size_t room) {
    if (gpu->buffers[staging].bytes < room)
        renew_staging(gpu, staging, room, NULL, GL_STREAM_READ);
    gpu_copy(gpu, &gpu->buffers[buffer], offset, &gpu->buffers[staging], at, bytes);
}

static void read_back(Gpu *gpu, int staging, size_t bytes, void *values) {
    gpu->gl->BindBuffer(GL_COPY_READ_BUFFER, gpu->buffers[staging].name);
    gpu->gl->GetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)bytes, values);
    gpu->base.usage.read_backs++;
}

void gpu_download(Gpu *gpu, int buffer, size_t offset, size_t bytes, void *values) {
    for (size_t done = 0; done < bytes; done += PIECE_BYTES) {
        size_t piece = piece_of(bytes - done);
        stage(gpu, buffer, offset + done, piece, BUFFER_DOWNLOAD, 0, piece);
        read_back(gpu, BUFFER_DOWNLOAD, piece, (char *)values + done);
    }
}

void gpu_request(Gpu *gpu, int buffer, size_t offset, size_t bytes, void *values) {
    Inbox *inbox = &gpu->inbox;
    assert(bytes <= INBOX_BYTES);
    if (inbox->count == MAX_DELIVERIES || inbox->bytes + bytes > INBOX_BYTES)
        gpu_deliver(gpu);
    stage(gpu, buffer, offset, bytes, BUFFER_INBOX, inbox->bytes, INBOX_BYTES);
    inbox->deliveries[inbox->count++] = (Delivery){values, bytes};
    inbox->bytes += bytes;
}

void gpu_deliver(Gpu *gpu) {
    Inbox *inbox = &gpu->inbox;
    read_back(gpu, BUFFER_INBOX, inbox->bytes, inbox->contents);
    const char *from = inbox->contents;
    for (size_t k = 0; k < inbox->count; from += inbox->deliveries[k++].bytes)
        memcpy(inbox->deliveries[k].to, from, inbox->deliveries[k].bytes);
    inbox->count = inbox->bytes = 0;
}
