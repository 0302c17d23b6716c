/* Queues a program. Barriers follow from what it binds. */
#include "gpu/state.h"

static const GLbitfield ALL_USES = GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                                   GL_UNIFORM_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                                   GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_COMMAND_BARRIER_BIT;

static void bind_blocks(Gpu *gpu, const Program *program) {
    GladGLContext *gl = gpu->gl;
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, gpu->buffers[BUFFER_PARAMS].name);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 1, gpu->buffers[BUFFER_BOUNDARY].name);
    GLuint report = gpu->buffers[BUFFER_REPORT].name;
    if (program->writes_report)
        gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, report);
    else
        gl->BindBufferBase(GL_UNIFORM_BUFFER, 2, report);
}

static void bind_buffers(Gpu *gpu, const Program *program, size_t slice) {
    GladGLContext *gl = gpu->gl;
    for (int k = 0; k < program->binding_count; k++) {
        const Binding *binding = &program->bindings[k];
        const Buffer *buffer = &gpu->buffers[binding->buffer];
        if (binding->buffer == BUFFER_LISTS)
            buffer += slice;
        if (binding->access == ACCESS_TEXTURE) {
            gl->ActiveTexture(GL_TEXTURE0 + binding->slot);
            gl->BindTexture(GL_TEXTURE_BUFFER, buffer->texture);
        } else {
            gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding->slot, buffer->name);
        }
    }
}

/* A read waits for earlier writes. A write also waits for earlier reads, so they leave the storage
 * bit pending. The first buffer of lists stands for them all. */
static void order_after_earlier_work(Gpu *gpu, const Program *program, bool is_planned) {
    Buffer *report = &gpu->buffers[BUFFER_REPORT];
    GLbitfield bits = report->pending & (program->writes_report ? GL_SHADER_STORAGE_BARRIER_BIT
                                                                : GL_UNIFORM_BARRIER_BIT);
    if (is_planned)
        bits |= gpu->buffers[BUFFER_PLAN].pending & GL_COMMAND_BARRIER_BIT;
    for (int k = 0; k < program->binding_count; k++) {
        const Binding *binding = &program->bindings[k];
        bits |= gpu->buffers[binding->buffer].pending &
                (binding->access == ACCESS_TEXTURE ? GL_TEXTURE_FETCH_BARRIER_BIT
                                                   : GL_SHADER_STORAGE_BARRIER_BIT);
    }
    gpu_barrier(gpu, bits);
    report->pending |= program->writes_report ? ALL_USES : GL_SHADER_STORAGE_BARRIER_BIT;
    if (is_planned)
        gpu->buffers[BUFFER_PLAN].pending |= GL_SHADER_STORAGE_BARRIER_BIT;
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
        if (buffer == FIELD_load || buffer >= BUFFER_TALLY)
            continue; /* small, or read only near a solid */
        if (buffer == BUFFER_LISTS)
            bytes += (uint64_t)(gpu->neighbours * (double)(items * element));
        else if (buffer < BUFFER_COUNTS || buffer == BUFFER_PLACES || buffer == BUFFER_SLOT_IDS)
            bytes += items * element;
        else
            bytes += gpu->buffers[buffer].bytes;
    }
    return bytes;
}

size_t gpu_longest_slice(const Gpu *gpu, int group, double pairs) {
    double timely = fmax(gpu->tuning.pairs / pairs / group, 1);
    return (size_t)fmin(timely, MAX_GROUPS) * (size_t)group;
}

static Launch in_even_slices(const Gpu *gpu, size_t items, int group, double pairs) {
    size_t slice = even_slice(items, gpu_longest_slice(gpu, group, pairs), (size_t)group);
    return (Launch){.items = items, .slice = slice, .pairs = pairs};
}

Launch gpu_launch(const Gpu *gpu, size_t items, int group) {
    return in_even_slices(gpu, items, group, 1);
}

Launch gpu_launch_over_neighbours(const Gpu *gpu, size_t items, bool uses_lists) {
    if (uses_lists)
        return (Launch){.items = items, .slice = gpu->list_stride, .pairs = gpu->neighbours};
    return in_even_slices(gpu, items, gpu->tuning.group, gpu->neighbours);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

GLuint gpu_groups_per_slice(Launch launch, int group) {
    return (GLuint)pieces_of(smaller(launch.items, launch.slice), (size_t)group);
}

/* The watchdog times whole submissions. */
static void make_room_in_submission(Gpu *gpu, double pairs) {
    if (gpu->unflushed_pairs > 0 && gpu->unflushed_pairs + pairs > gpu->tuning.pairs) {
        gpu->gl->Flush();
        gpu->unflushed_pairs = 0;
    }
    gpu->unflushed_pairs += pairs;
}

const Program *gpu_use(Gpu *gpu, int id) {
    const Program *program = gpu_program(gpu, id);
    if (program)
        gpu->gl->UseProgram(program->name);
    return program;
}

/* Slices write different items, or use atomics, so no barrier stands between them. */
uint64_t gpu_dispatch(Gpu *gpu, int id, Gate gate, Launch launch) {
    const Program *program = gpu_use(gpu, id);
    if (!program || !launch.items)
        return 0;
    GladGLContext *gl = gpu->gl;
    if (!gpu->is_busy)
        gl_timer_begin(gpu->busy_timer, &gpu->base.usage.busy_seconds);
    gpu->is_busy = true;
    bind_blocks(gpu, program);
    order_after_earlier_work(gpu, program, launch.is_planned);
    for (size_t first = 0; first < launch.items; first += launch.slice) {
        size_t items = smaller(launch.items - first, launch.slice);
        make_room_in_submission(gpu, launch.pairs * (double)items);
        bind_buffers(gpu, program, first / launch.slice);
        gl->Uniform3ui(0, (GLuint)first, gate, (GLuint)launch.items);
        if (launch.is_planned) {
            gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, gpu->buffers[BUFFER_PLAN].name);
            gl->DispatchComputeIndirect((GLintptr)(launch.plan_row * sizeof(GLuint[3])));
        } else {
            gl->DispatchCompute((GLuint)pieces_of(items, (size_t)program->group), 1, 1);
        }
        gpu->base.usage.dispatches++;
    }
    return bytes_moved(gpu, program, launch.items);
}
