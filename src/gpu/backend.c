#include "gpu/state.h"

#include <stdlib.h>

_Static_assert(sizeof(Collider) == 15 * sizeof(Float4), "shaders/sim/colliders.glsl unpacks it");

static void forget_fence(Gpu *gpu) {
    if (gpu->fence)
        gpu->gl->DeleteSync(gpu->fence);
    gpu->fence = NULL;
}

static void end_of_queue(Gpu *gpu) {
    if (gpu->is_busy)
        gl_timer_end(gpu->busy_timer);
    gpu->is_busy = false;
}

static void destroy(Backend *backend) {
    Gpu *gpu = (Gpu *)backend;
    forget_fence(gpu);
    gl_timer_destroy(gpu->timer);
    gl_timer_destroy(gpu->busy_timer);
    gpu_forget_programs(gpu);
    for (int buffer = 0; buffer < BUFFER_COUNT; buffer++)
        gpu_release(gpu, &gpu->buffers[buffer]);
    free(gpu);
}

static spume_status set_volumes(Backend *backend, const float *values, size_t count,
                                spume_error *error) {
    Gpu *gpu = (Gpu *)backend;
    size_t limit = gpu_particle_limit(gpu->context);
    const spume_gl_info *info = gl_info(gpu->context);
    if (count > 4 * limit || count > info->texture_buffer_texels)
        return FAIL(error, SPUME_ERROR_LIMIT,
                    "the meshes need %zu distances, more than a buffer of %s holds; use a larger "
                    "spacing or the cpu backend",
                    count, info->renderer);
    Buffer kept = gpu->buffers[BUFFER_VOLUMES];
    gpu_allocate(gpu, BUFFER_VOLUMES, (count ? count : 1) * sizeof(float), count ? values : NULL);
    spume_status status = gl_check(gpu->context, "uploading the meshes", error);
    gpu_release(gpu, status == SPUME_OK ? &kept : &gpu->buffers[BUFFER_VOLUMES]);
    if (status != SPUME_OK)
        gpu->buffers[BUFFER_VOLUMES] = kept;
    return status;
}

static void set_params(Backend *backend, const Params *params) {
    Gpu *gpu = (Gpu *)backend;
    gpu->params = *params;
    gpu->params.list_stride = gpu->list_stride;
    gpu->params.list_rows = gpu->list_rows;
    gpu_upload(gpu, BUFFER_PARAMS, 0, sizeof gpu->params, &gpu->params);
}

static void set_scenery(Backend *backend, const Scenery *scenery) {
    Gpu *gpu = (Gpu *)backend;
    gpu_upload(gpu, BUFFER_BOUNDARY, 0, sizeof(Boundary), &scenery->boundary);
    gpu_upload(gpu, BUFFER_COLLIDERS, 0, scenery_collider_count(scenery) * sizeof(Collider),
               scenery->colliders);
    gpu_upload(gpu, BUFFER_ROWS, 0, scenery_word_count(scenery) * sizeof(uint), scenery->rows);
    gpu_upload(gpu, BUFFER_REPORT, offsetof(Control, wall_speed), sizeof(float),
               &scenery->top_speed);
}

static void set_control(Backend *backend, const Control *control) {
    Gpu *gpu = (Gpu *)backend;
    gpu->count = control->count;
    gpu_upload(gpu, BUFFER_REPORT, 0, sizeof *control, control);
}

static void write_field(Backend *backend, FieldId field, size_t first, size_t count,
                        const void *values) {
    gpu_upload((Gpu *)backend, (int)field, field_bytes(field, first), field_bytes(field, count),
               values);
}

static void read_field(Backend *backend, FieldId field, size_t first, size_t count, void *values) {
    gpu_download((Gpu *)backend, (int)field, field_bytes(field, first), field_bytes(field, count),
                 values);
}

static void read_later(Backend *backend, FieldId field, size_t first, size_t count, void *values) {
    gpu_request((Gpu *)backend, (int)field, field_bytes(field, first), field_bytes(field, count),
                values);
}

static void read_control_later(Backend *backend, Control *control) {
    gpu_request((Gpu *)backend, BUFFER_REPORT, 0, sizeof *control, control);
}

static bool is_idle(Backend *backend) {
    Gpu *gpu = (Gpu *)backend;
    if (!gpu->fence) {
        end_of_queue(gpu);
        gpu_request(gpu, BUFFER_REPORT, 0, sizeof gpu->report, &gpu->report);
        gpu->fence = gpu->gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    }
    return gpu->gl->ClientWaitSync(gpu->fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
}

static spume_status collect(Backend *backend, Control *control, spume_error *error) {
    Gpu *gpu = (Gpu *)backend;
    end_of_queue(gpu);
    if (!gpu->fence)
        gpu_request(gpu, BUFFER_REPORT, 0, sizeof gpu->report, &gpu->report);
    forget_fence(gpu);
    gpu_deliver(gpu);
    if (gpu->error.status != SPUME_OK)
        return FAIL(error, gpu->error.status, "%s", gpu->error.message);
    gl_timer_collect(gpu->timer);
    gl_timer_collect(gpu->busy_timer);
    TRY(gl_check(gpu->context, "simulating", error));
    *control = gpu->report.control;
    gpu->count = control->count;
    gpu_count_sorts(gpu, gpu->report.sorts_so_far);
    return SPUME_OK;
}

static uint64_t memory_bytes(Backend *backend) {
    uint64_t bytes = 0;
    for (int buffer = 0; buffer < BUFFER_COUNT; buffer++)
        bytes += ((Gpu *)backend)->buffers[buffer].bytes;
    return bytes;
}

static const BackendOps ops = {.destroy = destroy,
                               .reserve = gpu_reserve,
                               .set_volumes = set_volumes,
                               .set_params = set_params,
                               .set_scenery = set_scenery,
                               .set_control = set_control,
                               .write = write_field,
                               .read = read_field,
                               .read_later = read_later,
                               .read_control_later = read_control_later,
                               .sort = gpu_sort,
                               .run = gpu_run,
                               .is_idle = is_idle,
                               .collect = collect,
                               .memory_bytes = memory_bytes};

unsigned gpu_share_field(Backend *backend, FieldId field) {
    Gpu *gpu = (Gpu *)backend;
    gpu_await(gpu, (int)field, GL_ALL_BARRIER_BITS);
    gpu->buffers[field].pending |= GL_SHADER_STORAGE_BARRIER_BIT; /* it is about to be read */
    return gpu->buffers[field].name;
}

/* std140 rounds a block up to whole vectors. */
static size_t block_bytes(size_t bytes) {
    return (bytes + 15) / 16 * 16;
}

spume_status gpu_create(spume_gl *gl, unsigned options, int dimensions, double neighbours,
                        const Tuning *tuning, Backend **backend, spume_error *error) {
    Gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu)
        return OUT_OF_MEMORY(error);
    gpu->base = (Backend){.ops = &ops, .options = options};
    gpu->context = gl;
    gpu->gl = gl_api(gl);
    gpu->tuning = *tuning;
    gpu->dimensions = dimensions;
    gpu->neighbours = gpu_listed_neighbours(options, dimensions, neighbours, tuning);
    gpu->timer = gl_timer_create(gl);
    gpu->busy_timer = gl_timer_create(gl);
    if (!gpu->timer || !gpu->busy_timer) {
        destroy(&gpu->base);
        return OUT_OF_MEMORY(error);
    }
    gpu_allocate(gpu, BUFFER_TALLY, sizeof(uint) * 12 * BODY_SLOTS, NULL);
    gpu_allocate(gpu, BUFFER_MOVES, sizeof(int[MOVE_BOUNDS + 1]), NULL);
    gpu_allocate(gpu, BUFFER_PLAN, sizeof(GLuint[PLAN_ROWS][3]), NULL);
    gpu_allocate(gpu, BUFFER_COLLIDERS, sizeof(Collider[COLLIDER_SLOTS]), NULL);
    gpu_allocate(gpu, BUFFER_ROWS, sizeof((Scenery *)0)->rows, NULL);
    gpu_allocate(gpu, BUFFER_PARAMS, block_bytes(sizeof(Params)), NULL);
    gpu_allocate(gpu, BUFFER_BOUNDARY, block_bytes(sizeof(Boundary)), NULL);
    DeviceReport first = {.skin.widest = (float)tuning_skin(tuning, options)};
    gpu_allocate(gpu, BUFFER_REPORT, sizeof first, &first);
    *backend = &gpu->base;
    return SPUME_OK;
}
