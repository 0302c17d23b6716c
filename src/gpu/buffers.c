/* Buffers: their types, and the barriers that they wait for. */
#include "gpu/state.h"

BufferType gpu_buffer_type(int buffer) {
    if (buffer < BUFFER_COUNTS) {
        FieldId field = (FieldId)(buffer % FIELD_COUNT);
        if (field == FIELD_id)
            return (BufferType){"id", "uint", GL_R32UI, 4};
        return fields[field].width == 4 ? (BufferType){fields[field].name, "vec4", GL_RGBA32F, 16}
                                        : (BufferType){fields[field].name, "float", GL_R32F, 4};
    }
    static const BufferType others[BUFFER_PARAMS] = {
        [BUFFER_COUNTS] = {"counts", "uint", GL_R32UI, 4},
        [BUFFER_STARTS] = {"starts", "uint", GL_R32UI, 4},
        [BUFFER_BLOCK_SUMS] = {"block_sums", "uint", GL_R32UI, 4},
        [BUFFER_PLACES] = {"places", "uvec2", GL_RG32UI, 8},
        [BUFFER_SLOT_IDS] = {"slot_ids", "uint", GL_R32UI, 4},
        [BUFFER_PARTIALS] = {"partials", "vec4", GL_RGBA32F, 16},
        [BUFFER_SUBTOTALS] = {"subtotals", "vec4", GL_RGBA32F, 16},
        [BUFFER_LISTS] = {"lists", "uint", GL_R32UI, 4},
        [BUFFER_TALLY] = {"tally", "uint", GL_R32UI, 4},
        [BUFFER_MOVES] = {"moves", "int", GL_R32I, 4},
        [BUFFER_PLAN] = {"plan", "uint", GL_R32UI, 4},
        [BUFFER_VOLUMES] = {"volumes", "float", GL_R32F, 4},
        [BUFFER_COLLIDERS] = {"colliders", "uvec4", GL_RGBA32UI, 16},
        [BUFFER_ROWS] = {"rows", "uint", GL_R32UI, 4}};
    return others[gpu_holds_lists(buffer) ? BUFFER_LISTS : buffer];
}

void gpu_barrier(Gpu *gpu, GLbitfield bits) {
    if (!bits)
        return;
    gpu->gl->MemoryBarrier(bits);
    gpu->base.usage.barriers++;
    for (int buffer = 0; buffer < BUFFER_COUNT; buffer++)
        gpu->buffers[buffer].pending &= ~bits;
}

void gpu_await(Gpu *gpu, int buffer, GLbitfield bits) {
    gpu_barrier(gpu, gpu->buffers[buffer].pending & bits);
}

void gpu_release(Gpu *gpu, Buffer *buffer) {
    gpu->gl->DeleteTextures(1, &buffer->texture);
    gpu->gl->DeleteBuffers(1, &buffer->name);
    *buffer = (Buffer){0};
}

Buffer gpu_make_buffer(Gpu *gpu, int index, size_t bytes, const void *values) {
    GladGLContext *gl = gpu->gl;
    Buffer buffer = {.bytes = bytes};
    gl->GenBuffers(1, &buffer.name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer.name);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, values, GL_DYNAMIC_COPY);
    const GLuint zero = 0;
    if (!values)
        gl->ClearBufferData(GL_COPY_WRITE_BUFFER, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, &zero);
    if (index < BUFFER_PARAMS) {
        gl->GenTextures(1, &buffer.texture);
        gl->BindTexture(GL_TEXTURE_BUFFER, buffer.texture);
        gl->TexBuffer(GL_TEXTURE_BUFFER, gpu_buffer_type(index).format, buffer.name);
    }
    return buffer;
}

void gpu_allocate(Gpu *gpu, int buffer, size_t bytes, const void *values) {
    gpu->buffers[buffer] = gpu_make_buffer(gpu, buffer, bytes, values);
}
