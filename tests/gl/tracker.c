#include "gl/tracker.h"

#include "harness/expect.h"

#include <stdlib.h>

enum { MAX_NAMES = 8192, MAX_RESOURCES = 40, LABEL_SIZE = 48, VERTEX_ATTRIBUTES = 16 };

/* Something that a program reads or writes through a binding point. */
typedef struct Resource {
    GLbitfield use; /* the barrier bit that makes a shader's write visible to it */
    GLint binding;
    bool written;
} Resource;

typedef struct Interface {
    char label[LABEL_SIZE];
    Resource resources[MAX_RESOURCES];
    int count;
} Interface;

typedef enum EventKind {
    USE,
    READ_BY_KERNEL,
    WRITE_BY_KERNEL,
    HOST_TRANSFER,
    BARRIER,
    DELETION
} EventKind;

typedef struct Event {
    EventKind kind;
    GLuint buffer;
    GLbitfield bits;
    char command[LABEL_SIZE];
} Event;

/* The dispatch that was the last command, if one was. */
typedef struct Slice {
    GLuint program, end; /* its items end here */
    size_t first_event, end_event;
} Slice;

static GladGLContext real;
static Slice last_slice;
static Interface interfaces[MAX_NAMES];
static Event *events;
static size_t event_count, event_capacity, barrier_count;
static int most_storage_blocks;

static void record(EventKind kind, GLuint buffer, GLbitfield bits, const char *command) {
    assert_in_range(buffer, 0, MAX_NAMES - 1);
    if (event_count == event_capacity) {
        event_capacity = 2 * event_capacity + 1024;
        Event *grown = realloc(events, event_capacity * sizeof *events);
        assert_non_null(grown);
        events = grown;
    }
    Event *event = &events[event_count++];
    *event = (Event){.kind = kind, .buffer = buffer, .bits = bits};
    text_format(event->command, sizeof event->command, "%s", command);
}

static GLuint get(GLenum name) {
    GLint value = 0;
    real.GetIntegerv(name, &value);
    return value;
}

/* ---- Programs ------------------------------------------------------------------------------- */

static GLint property(GLuint program, GLenum interface, GLint index, GLenum which) {
    GLint value = 0;
    real.GetProgramResourceiv(program, interface, index, 1, &which, 1, NULL, &value);
    return value;
}

static GLint resource_count(GLuint program, GLenum interface) {
    GLint count = 0;
    real.GetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return count;
}

/* GL does not say which blocks are read-only, so the source must. Any other counts as written. */
static bool is_read_only(GLuint program, GLint block) {
    static char source[1 << 18];
    char name[LABEL_SIZE];
    char declaration[2 * LABEL_SIZE];
    GLuint shader;
    real.GetProgramResourceName(program, GL_SHADER_STORAGE_BLOCK, block, sizeof name, NULL, name);
    real.GetAttachedShaders(program, 1, NULL, &shader);
    real.GetShaderSource(shader, sizeof source, NULL, source);
    text_format(declaration, sizeof declaration, "readonly buffer %s ", name);
    return strstr(source, declaration) != NULL;
}

static void add_resource(Interface *interface, Resource resource) {
    assert_in_range(interface->count, 0, MAX_RESOURCES - 1);
    interface->resources[interface->count++] = resource;
}

static void inspect(GLuint program, Interface *interface) {
    GLint blocks = resource_count(program, GL_SHADER_STORAGE_BLOCK);
    for (GLint i = 0; i < blocks; i++) {
        GLint binding = property(program, GL_SHADER_STORAGE_BLOCK, i, GL_BUFFER_BINDING);
        add_resource(interface,
                     (Resource){GL_SHADER_STORAGE_BARRIER_BIT, binding, !is_read_only(program, i)});
        int needed = binding >= blocks ? binding + 1 : blocks;
        most_storage_blocks = needed > most_storage_blocks ? needed : most_storage_blocks;
    }
    for (GLint i = 0; i < resource_count(program, GL_UNIFORM_BLOCK); i++)
        add_resource(interface,
                     (Resource){GL_UNIFORM_BARRIER_BIT,
                                property(program, GL_UNIFORM_BLOCK, i, GL_BUFFER_BINDING), false});
    for (GLint i = 0; i < resource_count(program, GL_UNIFORM); i++) {
        GLint type = property(program, GL_UNIFORM, i, GL_TYPE);
        if (type != GL_SAMPLER_BUFFER && type != GL_INT_SAMPLER_BUFFER &&
            type != GL_UNSIGNED_INT_SAMPLER_BUFFER)
            continue;
        GLint unit = 0;
        real.GetUniformiv(program, property(program, GL_UNIFORM, i, GL_LOCATION), &unit);
        add_resource(interface, (Resource){GL_TEXTURE_FETCH_BARRIER_BIT, unit, false});
    }
}

static const Interface *current_interface(void) {
    GLuint program = get(GL_CURRENT_PROGRAM);
    assert_in_range(program, 1, MAX_NAMES - 1);
    Interface *interface = &interfaces[program];
    if (!interface->label[0]) {
        real.GetObjectLabel(GL_PROGRAM, program, sizeof interface->label, NULL, interface->label);
        assert_true(interface->label[0]);
        inspect(program, interface);
    }
    return interface;
}

static GLuint buffer_of(const Resource *resource) {
    GLint buffer = 0;
    if (resource->use == GL_TEXTURE_FETCH_BARRIER_BIT) {
        GLenum active = get(GL_ACTIVE_TEXTURE);
        real.ActiveTexture(GL_TEXTURE0 + resource->binding);
        real.GetTexLevelParameteriv(GL_TEXTURE_BUFFER, 0, GL_TEXTURE_BUFFER_DATA_STORE_BINDING,
                                    &buffer);
        real.ActiveTexture(active);
    } else {
        real.GetIntegeri_v(resource->use == GL_UNIFORM_BARRIER_BIT
                               ? GL_UNIFORM_BUFFER_BINDING
                               : GL_SHADER_STORAGE_BUFFER_BINDING,
                           resource->binding, &buffer);
    }
    return buffer;
}

static bool is_recorded(EventKind kind, GLuint buffer, size_t since) {
    for (size_t e = since; e < event_count; e++)
        if (events[e].kind == kind && events[e].buffer == buffer)
            return true;
    return false;
}

/* First every use is checked against earlier commands; then this one's effects begin. Its part in
 * the record starts at `since`. */
static void record_program(bool kernel, size_t since) {
    const Interface *interface = current_interface();
    GLuint buffers[MAX_RESOURCES] = {0};
    for (int i = 0; i < interface->count; i++) {
        const Resource *resource = &interface->resources[i];
        buffers[i] = buffer_of(resource);
        if (!buffers[i])
            fail_msg("%s has nothing at binding %d", interface->label, resource->binding);
        if (is_recorded(READ_BY_KERNEL, buffers[i], since))
            buffers[i] = 0;
        else
            record(USE, buffers[i], resource->use, interface->label);
    }
    for (int i = 0; i < interface->count; i++)
        if (buffers[i] && interface->resources[i].written)
            record(WRITE_BY_KERNEL, buffers[i], 0, interface->label);
    for (int i = 0; kernel && i < interface->count; i++)
        if (buffers[i])
            record(READ_BY_KERNEL, buffers[i], 0, interface->label);
}

/* A dispatch that directly follows one of the same program, and starts at a later item than that
 * one has, is another slice of the same command. A kernel's uniform `launch` gives the first. */
static void record_kernel(GLuint groups, GLuint arguments) {
    GLuint program = get(GL_CURRENT_PROGRAM);
    GLuint launch[4] = {0};
    GLint location = real.GetUniformLocation(program, "launch");
    if (location >= 0)
        real.GetUniformuiv(program, location, launch);
    GLint group[3] = {0};
    real.GetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, group);
    bool continues = program == last_slice.program && event_count == last_slice.end_event &&
                     launch[0] > 0 && launch[0] >= last_slice.end;
    size_t since = continues ? last_slice.first_event : event_count;
    if (arguments)
        record(USE, arguments, GL_COMMAND_BARRIER_BIT, "an indirect dispatch");
    record_program(true, since);
    if (arguments)
        record(READ_BY_KERNEL, arguments, 0, "an indirect dispatch");
    last_slice = (Slice){program, launch[0] + groups * (GLuint)group[0], since, event_count};
}

static void record_draw(void) {
    for (GLuint attribute = 0; attribute < VERTEX_ATTRIBUTES; attribute++) {
        GLint enabled = 0;
        GLint buffer = 0;
        real.GetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
        real.GetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &buffer);
        if (enabled)
            record(USE, buffer, GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT, current_interface()->label);
    }
    record_program(false, event_count);
}

static GLuint record_transfer(GLenum target, const char *command) {
    GLenum binding = target == GL_ARRAY_BUFFER            ? GL_ARRAY_BUFFER_BINDING
                     : target == GL_UNIFORM_BUFFER        ? GL_UNIFORM_BUFFER_BINDING
                     : target == GL_SHADER_STORAGE_BUFFER ? GL_SHADER_STORAGE_BUFFER_BINDING
                                                          : target; /* the copy targets' own */
    record(USE, get(binding), GL_BUFFER_UPDATE_BARRIER_BIT, command);
    return get(binding);
}

/* ---- The wrapped functions ------------------------------------------------------------------ */

static void GLAD_API_PTR dispatch(GLuint x, GLuint y, GLuint z) {
    record_kernel(x, 0);
    real.DispatchCompute(x, y, z);
}

static void GLAD_API_PTR dispatch_indirect(GLintptr offset) {
    GLuint groups = 0;
    real.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT); /* for this look, and so not in the record */
    real.GetBufferSubData(GL_DISPATCH_INDIRECT_BUFFER, offset, sizeof groups, &groups);
    record_kernel(groups, get(GL_DISPATCH_INDIRECT_BUFFER_BINDING));
    real.DispatchComputeIndirect(offset);
}

/* Nothing reads the pictures, so a draw is only recorded. */
static void GLAD_API_PTR draw(GLenum mode, GLint first, GLsizei count) {
    (void)mode, (void)first, (void)count;
    record_draw();
}

static void GLAD_API_PTR draw_instanced(GLenum mode, GLint first, GLsizei count,
                                        GLsizei instances) {
    (void)instances;
    draw(mode, first, count);
}

static void GLAD_API_PTR barrier(GLbitfield bits) {
    barrier_count++;
    record(BARRIER, 0, bits, "");
    real.MemoryBarrier(bits);
}

static void GLAD_API_PTR read_back(GLenum target, GLintptr offset, GLsizeiptr size, void *data) {
    record(HOST_TRANSFER, record_transfer(target, "a read-back"), 0, "a read-back");
    real.GetBufferSubData(target, offset, size, data);
}

static void GLAD_API_PTR upload(GLenum target, GLintptr offset, GLsizeiptr size, const void *data) {
    record(HOST_TRANSFER, record_transfer(target, "an upload"), 0, "an upload");
    real.BufferSubData(target, offset, size, data);
}

static void GLAD_API_PTR copy(GLenum from, GLenum to, GLintptr from_offset, GLintptr to_offset,
                              GLsizeiptr size) {
    record_transfer(from, "a copy");
    record_transfer(to, "a copy");
    real.CopyBufferSubData(from, to, from_offset, to_offset, size);
}

static void GLAD_API_PTR clear(GLenum target, GLenum as, GLenum format, GLenum type,
                               const void *data) {
    record_transfer(target, "a clear");
    real.ClearBufferData(target, as, format, type, data);
}

static void GLAD_API_PTR delete_buffers(GLsizei count, const GLuint *buffers) {
    for (GLsizei i = 0; i < count; i++)
        record(DELETION, buffers[i], 0, "");
    real.DeleteBuffers(count, buffers);
}

static void GLAD_API_PTR link_program(GLuint program) {
    assert_in_range(program, 1, MAX_NAMES - 1);
    interfaces[program] = (Interface){0};
    real.LinkProgram(program);
}

void tracker_start(spume_gl *gl) {
    GladGLContext *api = gl_api(gl);
    real = *api;
    tracker_stop();
    api->DispatchCompute = dispatch;
    api->DispatchComputeIndirect = dispatch_indirect;
    api->DrawArrays = draw;
    api->DrawArraysInstanced = draw_instanced;
    api->MemoryBarrier = barrier;
    api->GetBufferSubData = read_back;
    api->BufferSubData = upload;
    api->CopyBufferSubData = copy;
    api->ClearBufferData = clear;
    api->DeleteBuffers = delete_buffers;
    api->LinkProgram = link_program;
    /* Other ways to use a buffer would go unseen, so they crash until they are wrapped too. */
    api->MapBuffer = NULL;
    api->MapBufferRange = NULL;
    api->ClearBufferSubData = NULL;
    api->BindImageTexture = NULL;
    api->DrawArraysIndirect = NULL;
    api->DrawElements = NULL;
    api->DrawElementsInstanced = NULL;
}

void tracker_stop(void) {
    free(events);
    events = NULL;
    event_count = event_capacity = barrier_count = 0;
    most_storage_blocks = 0;
    last_slice = (Slice){0};
}

/* ---- The rules ------------------------------------------------------------------------------ */

/* A shader's write is visible to a kind of use only after a barrier with that bit. And a shader's
 * write may overtake an earlier kernel's read, unless a storage barrier stands between them. */
typedef struct Pending {
    GLbitfield unseen_by;
    const char *writer, *reader;
} Pending;

static const char *describe(const Event *event, const char *verb, const char *earlier) {
    static char text[256];
    text_format(text, sizeof text,
                "%s uses buffer %u (barrier bit 0x%x) with no barrier since %s %s it",
                event->command, event->buffer, event->bits, earlier, verb);
    return text;
}

static void pass_barrier(Pending *buffers, size_t count, GLbitfield bits) {
    for (size_t buffer = 0; buffer < count; buffer++) {
        buffers[buffer].unseen_by &= ~bits;
        if (bits & GL_SHADER_STORAGE_BARRIER_BIT)
            buffers[buffer].reader = NULL;
    }
}

const char *tracker_find_hazard(Omission omission) {
    static Pending buffers[MAX_NAMES];
    memset(buffers, 0, sizeof buffers);
    size_t barriers = 0;
    size_t known = 0;
    for (size_t e = 0; e < event_count; e++) {
        const Event *event = &events[e];
        Pending *pending = &buffers[event->buffer];
        known = event->buffer < known ? known : event->buffer + 1;
        if (event->kind == USE && (pending->unseen_by & event->bits))
            return describe(event, "wrote", pending->writer);
        if (event->kind == WRITE_BY_KERNEL && pending->reader)
            return describe(event, "read", pending->reader);
        if (event->kind == WRITE_BY_KERNEL)
            *pending = (Pending){.unseen_by = GL_ALL_BARRIER_BITS, .writer = event->command};
        if (event->kind == READ_BY_KERNEL)
            pending->reader = event->command;
        if (event->kind == DELETION)
            *pending = (Pending){0};
        if (event->kind == BARRIER && ++barriers != omission.barrier)
            pass_barrier(buffers, known, event->bits & ~omission.bits);
    }
    return NULL;
}

const char *tracker_find_unstaged_transfer(void) {
    static Pending buffers[MAX_NAMES]; /* the host's last transfer stands as the writer */
    static char text[256];
    memset(buffers, 0, sizeof buffers);
    for (size_t e = 0; e < event_count; e++) {
        const Event *event = &events[e];
        Pending *buffer = &buffers[event->buffer];
        if (event->kind == HOST_TRANSFER)
            buffer->writer = event->command;
        if (event->kind == READ_BY_KERNEL)
            buffer->reader = event->command;
        if (event->kind == DELETION)
            *buffer = (Pending){0};
        if (buffer->writer && buffer->reader) {
            text_format(text, sizeof text, "%s touches buffer %u, which %s uses", buffer->writer,
                        event->buffer, buffer->reader);
            return text;
        }
    }
    return NULL;
}

size_t tracker_barrier_count(void) {
    return barrier_count;
}

int tracker_most_storage_blocks(void) {
    return most_storage_blocks;
}
