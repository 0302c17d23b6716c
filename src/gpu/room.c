/* How large the buffers are for a number of particles. */
#include "gpu/state.h"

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

double gpu_listed_neighbours(unsigned options, int dimensions, double neighbours,
                             const Tuning *tuning) {
    return neighbours * pow(1 + tuning_skin(tuning, options), dimensions);
}

static uint rows_for(double neighbours) {
    return (uint)(1.4 * neighbours) + 2;
}

double gpu_bytes_per_particle(unsigned options, int dimensions, double neighbours,
                              const Tuning *tuning) {
    uint rows = rows_for(gpu_listed_neighbours(options, dimensions, neighbours, tuning));
    return (double)fields_bytes_per_particle(options) + 60 + 4.0 * rows;
}

/* What the buffers' sizes follow from. */
typedef struct Room {
    size_t capacity, keys;
    uint list_stride, list_rows;
} Room;

/* The lists are cut into slices of particles, each within one dispatch and one buffer: Intel's
 * buffer textures, for one, end at the lists of about two million. */
static Room room_for(const Gpu *gpu, size_t capacity, size_t keys) {
    size_t group = (size_t)gpu->tuning.group;
    uint rows = rows_for(gpu->neighbours);
    size_t fitting = element_limit(gpu->context, sizeof(uint)) / rows / group * group;
    size_t timely = gpu_longest_slice(gpu, gpu->tuning.group, gpu->neighbours);
    size_t most = fitting < timely ? fitting : timely;
    if (gpu->tuning.neighbours != NEIGHBOURS_LIST || capacity > most * MAX_LIST_BUFFERS)
        return (Room){capacity, keys, 0, 0};
    return (Room){capacity, keys, (uint)even_slice(capacity, most, group), rows};
}

static size_t elements_for(const Gpu *gpu, int buffer, Room room) {
    FieldId field = (FieldId)(buffer % FIELD_COUNT);
    if (buffer < BUFFER_UNSORTED)
        return field_exists(field, gpu->base.options) ? field_length(field, room.capacity) : 0;
    if (buffer < BUFFER_COUNTS)
        return field_is_carried(field, gpu->base.options) ? room.capacity : 0;
    if (gpu_holds_lists(buffer)) {
        size_t first = (size_t)(buffer - BUFFER_LISTS) * room.list_stride;
        return first < room.capacity ? (size_t)room.list_stride * room.list_rows : 0;
    }
    size_t partials = pieces_of(room.capacity, (size_t)gpu->tuning.group);
    switch (buffer) {
    case BUFFER_COUNTS:
    case BUFFER_STARTS:
        return room.keys + 1;
    case BUFFER_BLOCK_SUMS:
        return room.keys / SCAN_GROUP / SCAN_KEYS;
    case BUFFER_PARTIALS:
        return partials;
    case BUFFER_SUBTOTALS:
        return pieces_of(partials, PARTIALS_PER_SPAN);
    default:
        return room.capacity;
    }
}

spume_status gpu_reserve(Backend *backend, size_t capacity, size_t key_count, spume_error *error) {
    Gpu *gpu = (Gpu *)backend;
    Room room = room_for(gpu, capacity, key_count);
    Buffer fresh[BUFFER_TALLY] = {0};
    for (int buffer = 0; buffer < BUFFER_TALLY; buffer++) {
        size_t elements = elements_for(gpu, buffer, room);
        if (elements)
            fresh[buffer] = gpu_make_buffer(gpu, buffer,
                                            elements * gpu_buffer_type(buffer).element_bytes, NULL);
    }
    spume_status status = gl_check(gpu->context, "making room for the particles", error);
    for (int buffer = 0; buffer < BUFFER_TALLY; buffer++) {
        if (status != SPUME_OK) {
            gpu_release(gpu, &fresh[buffer]);
            continue;
        }
        if (buffer < FIELD_COUNT && gpu->count &&
            field_is_carried((FieldId)buffer, backend->options))
            gpu_copy(gpu, &gpu->buffers[buffer], 0, &fresh[buffer], 0,
                     field_bytes((FieldId)buffer, gpu->count));
        gpu_release(gpu, &gpu->buffers[buffer]);
        gpu->buffers[buffer] = fresh[buffer];
    }
    TRY(status);
    if (!room.list_rows != !gpu->list_rows)
        gpu_forget_programs(gpu);
    gpu->list_stride = room.list_stride;
    gpu->list_rows = room.list_rows;
    return SPUME_OK;
}
