/* Queues passes. Barriers follow from what each program binds. */
#include "gpu/state.h"

static const GLbitfield ALL_USES = GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                                   GL_UNIFORM_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                                   GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_COMMAND_BARRIER_BIT;

/* Drivers reset a GPU whose dispatch takes two seconds. This many pairs take a tenth of that at a
 * third of a billion pairs a second, which integrated GPUs exceed. */
static const double PAIRS_PER_DISPATCH = 64e6;

static void bind(Gpu *gpu, const Program *program) {
    GladGLContext *gl = gpu->gl;
    gl->UseProgram(program->name);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, gpu->buffers[BUFFER_PARAMS].name);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 1, gpu->buffers[BUFFER_BOUNDARY].name);
    GLuint report = gpu->buffers[BUFFER_REPORT].name;
    if (program->writes_report)
        gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, report);
    else
        gl->BindBufferBase(GL_UNIFORM_BUFFER, 2, report);
    for (int k = 0; k < program->binding_count; k++) {
        const Binding *binding = &program->bindings[k];
        const Buffer *buffer = &gpu->buffers[binding->buffer];
        if (binding->access == ACCESS_TEXTURE) {
            gl->ActiveTexture(GL_TEXTURE0 + binding->slot);
            gl->BindTexture(GL_TEXTURE_BUFFER, buffer->texture);
        } else {
            gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding->slot, buffer->name);
        }
    }
}

/* A read waits for earlier writes. A write also waits for earlier reads, so they leave the storage
 * bit pending. */
static void order_after_earlier_work(Gpu *gpu, const Program *program) {
    Buffer *report = &gpu->buffers[BUFFER_REPORT];
    GLbitfield bits = report->pending & (program->writes_report ? GL_SHADER_STORAGE_BARRIER_BIT
                                                                : GL_UNIFORM_BARRIER_BIT);
    for (int k = 0; k < program->binding_count; k++) {
        const Binding *binding = &program->bindings[k];
        bits |= gpu->buffers[binding->buffer].pending &
                (binding->access == ACCESS_TEXTURE ? GL_TEXTURE_FETCH_BARRIER_BIT
                                                   : GL_SHADER_STORAGE_BARRIER_BIT);
    }
    gpu_barrier(gpu, bits);
    report->pending |= program->writes_report ? ALL_USES : GL_SHADER_STORAGE_BARRIER_BIT;
    for (int k = 0; k < program->binding_count; k++)
        gpu->buffers[program->bindings[k].buffer].pending |=
            program->bindings[k].access == ACCESS_WRITE ? ALL_USES : GL_SHADER_STORAGE_BARRIER_BIT;
}

/* As if each bound buffer crossed the memory bus once: the least that a pass can move. */
static uint64_t bytes_moved(const Gpu *gpu, const Program *program, size_t items) {
    uint64_t bytes = 0;
    for (int k = 0; k < program->binding_count; k++) {
        int buffer = program->bindings[k].buffer;
        size_t element = gpu_buffer_type(buffer).element_bytes;
        if (buffer == BUFFER_LISTS)
            bytes += (uint64_t)(gpu->neighbours * (double)(items * element));
        else if (buffer < BUFFER_COUNTS || buffer == BUFFER_PLACES || buffer == BUFFER_SLOT_IDS)
            bytes += items * element;
        else if (buffer != BUFFER_VOLUMES)
            bytes += gpu->buffers[buffer].bytes;
    }
    return bytes;
}

static void dispatch(Gpu *gpu, int id, Gate gate, size_t items) {
    const Program *program = gpu_program(gpu, id);
    if (!program)
        return;
    if (!gpu->is_busy)
        gl_timer_begin(gpu->busy_timer, &gpu->base.usage.busy_seconds);
    gpu->is_busy = true;
    bind(gpu, program);
    size_t group = (size_t)program->group;
    size_t most = (size_t)fmin(PAIRS_PER_DISPATCH / gpu->neighbours / (double)group, 65535) * group;
    for (size_t first = 0; first < items; first += most) {
        size_t slice = items - first < most ? items - first : most;
        order_after_earlier_work(gpu, program);
        gpu->gl->Uniform3ui(0, (GLuint)first, gate, (GLuint)items);
        gpu->gl->DispatchCompute((GLuint)((slice + group - 1) / group), 1, 1);
        gpu->base.usage.dispatches++;
        gpu->unflushed += slice;
        if (gpu->unflushed >= most) { /* the watchdog times whole submissions */
            gpu->gl->Flush();
            gpu->unflushed = 0;
        }
    }
    gpu->base.usage.bytes_moved += bytes_moved(gpu, program, items);
}

static void start_timing(Gpu *gpu, int timing) {
    if (gpu->base.profiling) {
        gl_timer_begin(gpu->timer, &gpu->base.usage.seconds[timing]);
        gpu->base.usage.calls[timing]++;
    }
}

static void end_timing(Gpu *gpu) {
    if (gpu->base.profiling)
        gl_timer_end(gpu->timer);
}

void gpu_swap_sorted(Gpu *gpu) {
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        if (!field_is_carried(field, gpu->base.options))
            continue;
        Buffer unsorted = gpu->buffers[field];
        gpu->buffers[field] = gpu->buffers[BUFFER_SORTED + field];
        gpu->buffers[BUFFER_SORTED + field] = unsorted;
    }
}

void gpu_sort(Backend *backend, Gate gate, bool fresh) {
    (void)fresh;
    Gpu *gpu = (Gpu *)backend;
    size_t scanners = ((size_t)gpu->params.key_mask + 1) / SCAN_KEYS;
    start_timing(gpu, TIMING_SORT);
    dispatch(gpu, PROGRAM_COUNT_CELLS, gate, gpu->count);
    dispatch(gpu, PROGRAM_SCAN_BLOCKS, gate, scanners);
    dispatch(gpu, PROGRAM_SCAN_CELLS, gate, scanners);
    dispatch(gpu, PROGRAM_SCATTER, gate, gpu->count);
    dispatch(gpu, PROGRAM_REORDER, gate, gpu->count);
    end_timing(gpu);
    /* If the gate was shut, it stays so for all that is queued, and `collect` undoes the swap. */
    gpu_swap_sorted(gpu);
    gpu->sorts++;
    if (gpu->list_rows) {
        start_timing(gpu, TIMING_SEARCH);
        dispatch(gpu, PROGRAM_SEARCH, gate, gpu->count);
        end_timing(gpu);
    }
}

void gpu_run(Backend *backend, PassId pass, Gate gate, size_t points) {
    Gpu *gpu = (Gpu *)backend;
    start_timing(gpu, (int)pass);
    dispatch(gpu, (int)pass, gate, pass_is_over_points(pass) ? points : gpu->count);
    if (passes[pass].finish != FINISH_NONE)
        dispatch(gpu, PROGRAM_FINISH + (int)pass, gate, 1);
    end_timing(gpu);
}
