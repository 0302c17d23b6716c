#include "gl/gl.h"

#include "base/sized.h"
#include "gl/context.h"
#include "gl/ranking.h"

#include <stdlib.h>

/* GL keeps one flag per kind of error, but a lost context reports that without end. */
enum { MAX_ERROR_FLAGS = 16 };
enum { CONTEXT_LOST = 0x0507 }; /* an error of GL 4.5 */

static const char *copy_name(const GladGLContext *api, GLenum which, char name[GL_NAME_SIZE]) {
    const char *text = (const char *)api->GetString(which);
    text_format(name, GL_NAME_SIZE, "%s", text ? text : "unknown");
    return name;
}

static GLint64 get_limit(const GladGLContext *api, GLenum which) {
    GLint64 value = 0;
    api->GetInteger64v(which, &value);
    /* Some drivers keep sizes from 2 GiB up in a signed 32-bit integer. */
    return value < 0 ? (GLint64)(uint32_t)value : value;
}

static GLADapiproc load_function(void *loader, const char *name) {
    return (*(spume_gl_loader *)loader)(name);
}

/* Loads the current context's functions and limits. */
static spume_status inspect(spume_gl *gl, spume_gl_loader loader, spume_error *error) {
    GladGLContext *api = &gl->api;
    spume_gl_info *info = &gl->info;
    gladLoadGLContextUserPtr(api, load_function, &loader);
    if (!api->VERSION_1_0)
        return FAIL(error, SPUME_ERROR_DEVICE, "no GL context is current in this thread");
    info->renderer = copy_name(api, GL_RENDERER, gl->renderer);
    info->vendor = copy_name(api, GL_VENDOR, gl->vendor);
    info->version = copy_name(api, GL_VERSION, gl->version);
    if (!api->VERSION_4_3)
        return FAIL(error, SPUME_ERROR_DEVICE, "OpenGL 4.3 is needed, but %s has version %s",
                    info->renderer, info->version);

    info->kind = ranking_kind(info->renderer);
    info->software = info->kind == SPUME_GL_SOFTWARE;
    info->storage_block_bytes = get_limit(api, GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
    info->texture_buffer_texels = get_limit(api, GL_MAX_TEXTURE_BUFFER_SIZE);
    info->compute_storage_blocks = (int)get_limit(api, GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS);
    info->work_group_size = (int)get_limit(api, GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS);
    info->shared_memory_bytes = (int)get_limit(api, GL_MAX_COMPUTE_SHARED_MEMORY_SIZE);
    info->texture_size = (int)get_limit(api, GL_MAX_TEXTURE_SIZE);
    if (api->NVX_gpu_memory_info) {
        GLint kibibytes = 0;
        api->GetIntegerv(GL_GPU_MEMORY_INFO_TOTAL_AVAILABLE_MEMORY_NVX, &kibibytes);
        info->memory_bytes = (uint64_t)kibibytes * 1024;
    }
    return SPUME_OK;
}

static spume_status start_headless(spume_gl *gl, int device, spume_error *error) {
    TRY(headless_create(device, &gl->headless, error));
    TRY(gl_enter(gl, error));
    spume_status status = inspect(gl, headless_loader(gl->headless), error);
    gl_leave(gl);
    return status;
}

static spume_status start_adopted(spume_gl *gl, spume_gl_loader loader, spume_error *error) {
    gl->host = host_state_create();
    return gl->host ? inspect(gl, loader, error) : OUT_OF_MEMORY(error);
}

/* The host's context if there is a loader, and otherwise a new one on `device`. */
static spume_status create(spume_gl_loader loader, int device, spume_gl **created,
                           spume_error *error) {
    *created = NULL;
    spume_gl *gl = calloc(1, sizeof *gl);
    if (!gl)
        return OUT_OF_MEMORY(error);
    gl->references = 1;
    spume_status status =
        loader ? start_adopted(gl, loader, error) : start_headless(gl, device, error);
    if (status == SPUME_OK)
        *created = gl;
    else
        spume_gl_destroy(gl);
    return status;
}

/* EGL lists devices in no order of speed. If none works, the failure is device 0's. */
static spume_status open_best(spume_gl **best, spume_error *error) {
    spume_error first_failure;
    create(NULL, 0, best, &first_failure);
    int count = headless_device_count();
    for (int device = 1; device < count; device++) {
        spume_gl *candidate;
        if (create(NULL, device, &candidate, NULL) != SPUME_OK)
            continue;
        if (*best && !ranking_is_faster(&candidate->info, &(*best)->info)) {
            spume_gl_destroy(candidate);
        } else {
            spume_gl_destroy(*best);
            *best = candidate;
        }
    }
    return *best ? SPUME_OK : FAIL(error, first_failure.status, "%s", first_failure.message);
}

int spume_gl_device_count(void) {
    return headless_device_count();
}

spume_status spume_gl_open(int device, spume_gl **gl, spume_error *error) {
    return device == SPUME_BEST_DEVICE ? open_best(gl, error) : create(NULL, device, gl, error);
}

spume_status spume_gl_adopt(spume_gl_loader loader, spume_gl **gl, spume_error *error) {
    *gl = NULL;
    if (!loader)
        return FAIL(error, SPUME_ERROR_INPUT, "spume_gl_adopt() needs the host's function loader");
    return create(loader, 0, gl, error);
}

void spume_gl_destroy(spume_gl *gl) {
    if (!gl || --gl->references > 0)
        return;
    headless_destroy(gl->headless);
    free(gl->host);
    free(gl);
}

void spume_gl_get_info(const spume_gl *gl, spume_gl_info *info, size_t size) {
    sized_give(info, size, &gl->info, sizeof gl->info);
}

spume_gl *gl_retain(spume_gl *gl) {
    gl->references++;
    return gl;
}

GladGLContext *gl_api(spume_gl *gl) {
    return &gl->api;
}

const spume_gl_info *gl_info(const spume_gl *gl) {
    return &gl->info;
}

/* Clears the error flags, and returns `first` if that is an error, or else the first of them. */
static GLenum take_error(spume_gl *gl, GLenum first) {
    for (int i = 0; i < MAX_ERROR_FLAGS; i++) {
        GLenum code = gl->api.GetError();
        if (code == GL_NO_ERROR)
            break;
        gl->was_reset |= code == CONTEXT_LOST;
        first = first ? first : code;
    }
    return first;
}

bool gl_was_reset(spume_gl *gl) {
    if (!gl->was_reset && gl->api.GetGraphicsResetStatusARB)
        gl->was_reset = gl->api.GetGraphicsResetStatusARB() != GL_NO_ERROR;
    return gl->was_reset;
}

static spume_status report_reset(const spume_gl *gl, const char *doing, spume_error *error) {
    return FAIL(error, SPUME_ERROR_DEVICE,
                "%s was reset while %s, and has lost its memory; drivers do that when any "
                "program's work hangs or takes too long",
                gl->renderer, doing);
}

static spume_status enter_host(spume_gl *gl, spume_error *error) {
    take_error(gl, GL_NO_ERROR); /* the host's errors would pass for Spume's */
    if (gl_was_reset(gl))
        return report_reset(gl, "in use", error);
    if (!gl->api.GetString(GL_VERSION))
        return FAIL(error, SPUME_ERROR_DEVICE, "the adopted GL context is not current");
    host_state_suspend(gl->host, &gl->api);
    return SPUME_OK;
}

spume_status gl_enter(spume_gl *gl, spume_error *error) {
    if (gl->depth == 0)
        TRY(gl->host ? enter_host(gl, error) : headless_bind(gl->headless, error));
    gl->depth++;
    return SPUME_OK;
}

void gl_leave(spume_gl *gl) {
    if (--gl->depth > 0)
        return;
    if (gl->host) {
        gl->unreported = take_error(gl, gl->unreported);
        host_state_resume(gl->host, &gl->api);
    } else {
        headless_unbind(gl->headless);
    }
}

bool gl_host_target(const spume_gl *gl, HostTarget *target) {
    if (gl->host)
        *target = host_state_target(gl->host);
    return gl->host != NULL;
}

spume_status gl_check(spume_gl *gl, const char *doing, spume_error *error) {
    GLenum code = take_error(gl, gl->unreported);
    gl->unreported = GL_NO_ERROR;
    if (gl_was_reset(gl))
        return report_reset(gl, doing, error);
    if (code == GL_NO_ERROR)
        return SPUME_OK;
    if (code == GL_OUT_OF_MEMORY)
        return FAIL(error, SPUME_ERROR_LIMIT, "%s ran out of memory while %s", gl->renderer, doing);
    return FAIL(error, SPUME_ERROR_DEVICE, "%s reported GL error 0x%04x while %s", gl->renderer,
                code, doing);
}
