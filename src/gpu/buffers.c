/* Buffers: their sizes, their transfers, and the barriers that they wait for. */
#include "gpu/state.h"

BufferType gpu_buffer_type(int buffer) {
    if (buffer < BUFFER_COUNTS) {
        FieldId field = (FieldId)(buffer % FIELD_COUNT);
        if (field == FIELD_id)
            return (BufferType){"id", "uint", GL_R32UI, 4};
        return fields[field].width == 4 ? (BufferType){fields[field].name, "vec4", GL_RGBA32F, 16}
                                        : (BufferType){fields[field].name, "float", GL_R32F, 4};
    }
    static const BufferType others[BUFFER_COUNT - BUFFER_COUNTS] = {
        {"counts", "uint", GL_R32UI, 4},      {"starts", "uint", GL_R32UI, 4},
        {"block_sums", "uint", GL_R32UI, 4},  {"places", "uvec2", GL_RG32UI, 8},
        {"slot_ids", "uint", GL_R32UI, 4},    {"lists", "uint", GL_R32UI, 4},
        {"partials", "vec4", GL_RGBA32F, 16}, {"tally", "uint", GL_R32UI, 4},
        {"volumes", "float", GL_R32F, 4}};
    return others[buffer - BUFFER_COUNTS];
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

static Buffer make_buffer(Gpu *gpu, int index, size_t bytes, const void *values) {
    GladGLContext *gl = gpu->gl;
    Buffer buffer = {.bytes = bytes};
    gl->GenBuffers(1, &buffer.name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer.name);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, values,
                   index >= BUFFER_PARAMS ? GL_DYNAMIC_DRAW : GL_DYNAMIC_COPY);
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
    gpu->buffers[buffer] = make_buffer(gpu, buffer, bytes, values);
}

void gpu_upload(Gpu *gpu, int buffer, size_t offset, size_t bytes, const void *values) {
    gpu_await(gpu, buffer, GL_BUFFER_UPDATE_BARRIER_BIT);
    gpu->gl->BindBuffer(GL_COPY_WRITE_BUFFER, gpu->buffers[buffer].name);
    gpu->gl->BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, values);
}

void gpu_download(Gpu *gpu, int buffer, size_t offset, size_t bytes, void *values) {
    gpu_await(gpu, buffer, GL_BUFFER_UPDATE_BARRIER_BIT);
    gpu->gl->BindBuffer(GL_COPY_READ_BUFFER, gpu->buffers[buffer].name);
    gpu->gl->GetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, values);
    gpu->base.usage.read_backs++;
}

/* The most elements of that size that one buffer can offer, as a block and as a texture. */
static size_t element_limit(spume_gl *gl, size_t element_bytes) {
    const spume_gl_info *info = gl_info(gl);
    uint64_t in_block = info->storage_block_bytes / element_bytes;
    return (size_t)(in_block < info->texture_buffer_texels ? in_block
                                                           : info->texture_buffer_texels);
}

size_t gpu_particle_limit(spume_gl *gl) {
    return element_limit(gl, sizeof(Float4));
}

static uint rows_for(double neighbours) {
    return (uint)(1.4 * neighbours) + 2;
}

double gpu_bytes_per_particle(unsigned options, double neighbours) {
    return (double)fields_bytes_per_particle(options) + 60 + 4.0 * rows_for(neighbours);
}

static size_t elements_for(const Gpu *gpu, int buffer, size_t capacity, size_t keys, uint rows) {
    FieldId field = (FieldId)(buffer % FIELD_COUNT);
    if (buffer < BUFFER_SORTED)
        return field_exists(field, gpu->base.options) ? field_length(field, capacity) : 0;
    if (buffer < BUFFER_COUNTS)
        return field_is_carried(field, gpu->base.options) ? capacity : 0;
    switch (buffer) {
    case BUFFER_COUNTS:
    case BUFFER_STARTS:
        return keys + 1;
    case BUFFER_BLOCK_SUMS:
        return keys / SCAN_GROUP / SCAN_KEYS;
    case BUFFER_LISTS:
        return capacity * rows;
    case BUFFER_PARTIALS:
        return capacity / (size_t)gpu->tuning.group + 1;
    default:
        return capacity;
    }
}

static void copy_particles(Gpu *gpu, FieldId field, const Buffer *to) {
    gpu_await(gpu, (int)field, GL_BUFFER_UPDATE_BARRIER_BIT);
    gpu->gl->BindBuffer(GL_COPY_READ_BUFFER, gpu->buffers[field].name);
    gpu->gl->BindBuffer(GL_COPY_WRITE_BUFFER, to->name);
    gpu->gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                               (GLsizeiptr)field_bytes(field, gpu->count));
}

spume_status gpu_reserve(Backend *backend, size_t capacity, size_t key_count, spume_error *error) {
    Gpu *gpu = (Gpu *)backend;
    uint rows = rows_for(gpu->neighbours);
    if (gpu->tuning.neighbours != NEIGHBOURS_LIST ||
        capacity * rows > element_limit(gpu->context, sizeof(uint)))
        rows = 0;

    Buffer fresh[BUFFER_TALLY] = {0};
    for (int buffer = 0; buffer < BUFFER_TALLY; buffer++) {
        size_t elements = elements_for(gpu, buffer, capacity, key_count, rows);
        if (elements)
            fresh[buffer] =
                make_buffer(gpu, buffer, elements * gpu_buffer_type(buffer).element_bytes, NULL);
    }
    spume_status status = gl_check(gpu->context, "making room for the particles", error);
    for (int buffer = 0; buffer < BUFFER_TALLY; buffer++) {
        if (status != SPUME_OK) {
            gpu_release(gpu, &fresh[buffer]);
            continue;
        }
        if (buffer < FIELD_COUNT && gpu->count &&
            field_is_carried((FieldId)buffer, backend->options))
            copy_particles(gpu, (FieldId)buffer, &fresh[buffer]);
        gpu_release(gpu, &gpu->buffers[buffer]);
        gpu->buffers[buffer] = fresh[buffer];
    }
    TRY(status);
    if (!rows != !gpu->list_rows)
        gpu_forget_programs(gpu);
    gpu->capacity = capacity;
    gpu->list_rows = rows;
    return SPUME_OK;
}
