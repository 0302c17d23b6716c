/* Transfers between the host and the buffers that shaders use. Each goes through a staging buffer:
 * NVIDIA's driver moves a buffer that the host often reads or writes to the host's memory, where
 * shaders would reach it over the bus. */
#include "gpu/state.h"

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

void gpu_stage(Gpu *gpu, int buffer, size_t offset, size_t bytes) {
    if (gpu->buffers[BUFFER_DOWNLOAD].bytes < bytes)
        renew_staging(gpu, BUFFER_DOWNLOAD, bytes, NULL, GL_STREAM_READ);
    gpu_copy(gpu, &gpu->buffers[buffer], offset, &gpu->buffers[BUFFER_DOWNLOAD], 0, bytes);
}

void gpu_read_staged(Gpu *gpu, size_t bytes, void *values) {
    gpu->gl->BindBuffer(GL_COPY_READ_BUFFER, gpu->buffers[BUFFER_DOWNLOAD].name);
    gpu->gl->GetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)bytes, values);
    gpu->base.usage.read_backs++;
}

void gpu_download(Gpu *gpu, int buffer, size_t offset, size_t bytes, void *values) {
    for (size_t done = 0; done < bytes; done += PIECE_BYTES) {
        size_t piece = piece_of(bytes - done);
        gpu_stage(gpu, buffer, offset + done, piece);
        gpu_read_staged(gpu, piece, (char *)values + done);
    }
}
