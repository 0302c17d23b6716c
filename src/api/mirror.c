/* GL buffers to draw from: the gpu backend's own where possible, else copies. */
#include "api/sim.h"
#include "base/sized.h"
#include "gl/gl.h"
#include "gpu/gpu.h"

static void release_buffers(Mirror *mirror) {
    if (mirror->gl && gl_enter(mirror->gl, NULL) == SPUME_OK) {
        gl_api(mirror->gl)->DeleteBuffers(DRAWN_FIELDS, mirror->buffers);
        gl_leave(mirror->gl);
    }
    spume_gl_destroy(mirror->gl);
    mirror->gl = NULL;
}

void mirror_free(Mirror *mirror) {
    release_buffers(mirror);
    particles_free(&mirror->particles);
}

/* Dye is the last of them. */
static int drawn_fields(const spume_sim *sim) {
    return sim->shown.dyed ? DRAWN_FIELDS : BASIC_FIELDS;
}

/* From the backend's buffers if they are in the same context, else from mirror->particles. */
static spume_status fill_buffers(spume_sim *sim, spume_gl *gl, spume_error *error) {
    Mirror *mirror = &sim->mirror;
    if (mirror->gl != gl)
        release_buffers(mirror);
    TRY(gl_enter(gl, error));
    GladGLContext *api = gl_api(gl);
    if (!mirror->gl) {
        mirror->gl = gl_retain(gl);
        api->GenBuffers(DRAWN_FIELDS, mirror->buffers);
    }
    bool on_device = gl == sim->device.gl && !sim->busy;
    for (int k = 0; k < drawn_fields(sim); k++) {
        FieldId field = (FieldId)k;
        GLsizeiptr bytes = (GLsizeiptr)field_bytes(field, sim->shown.state.particles);
        api->BindBuffer(GL_COPY_WRITE_BUFFER, mirror->buffers[field]);
        api->BufferData(GL_COPY_WRITE_BUFFER, bytes,
                        on_device ? NULL : mirror->particles.field[field],
                        on_device ? GL_STREAM_COPY : GL_STREAM_DRAW);
        if (on_device) {
            api->BindBuffer(GL_COPY_READ_BUFFER,
                            gpu_share_field(sim->engine->state.backend, field));
            api->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes);
        }
    }
    spume_status status = gl_check(gl, "copying the particles to draw them", error);
    mirror->version = status == SPUME_OK ? sim->version : 0;
    gl_leave(gl);
    return status;
}

/* Through a buffer of its own, since NVIDIA's driver moves one that is read into host memory. */
static void read_staged(const GladGLContext *api, GLuint buffer, size_t bytes, void *values) {
    GLuint staging = 0;
    api->GenBuffers(1, &staging);
    api->BindBuffer(GL_COPY_READ_BUFFER, buffer);
    api->BindBuffer(GL_COPY_WRITE_BUFFER, staging);
    api->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, NULL, GL_STREAM_READ);
    api->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)bytes);
    api->GetBufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)bytes, values);
    api->DeleteBuffers(1, &staging);
}

/* The finished state, from the backend, or from the copies on its device while it moves on. */
static spume_status download(spume_sim *sim, spume_error *error) {
    Mirror *mirror = &sim->mirror;
    size_t count = sim->shown.state.particles;
    TRY(particles_reserve(&mirror->particles, count, error));
    TRY(sim->busy ? device_enter(&sim->device, error) : sim_enter_to_read(sim, error));
    for (int k = 0; k < drawn_fields(sim); k++) {
        FieldId field = (FieldId)k;
        void *values = mirror->particles.field[field];
        if (sim->busy)
            read_staged(gl_api(mirror->gl), mirror->buffers[field], field_bytes(field, count),
                        values);
        else
            sim->engine->state.backend->ops->read(sim->engine->state.backend, field, 0, count,
                                                  values);
    }
    spume_status status = device_check_reads(&sim->device, error);
    mirror->particles_version = status == SPUME_OK ? sim->version : 0;
    return sim_leave(sim, false, status);
}

spume_status mirror_hold(spume_sim *sim, spume_error *error) {
    bool draws_elsewhere = sim->mirror.gl && sim->mirror.gl != sim->device.gl;
    if (sim->device.gl && !draws_elsewhere)
        return fill_buffers(sim, sim->device.gl, error);
    return download(sim, error);
}

static spume_status find_buffers(spume_sim *sim, spume_gl *gl, unsigned *names,
                                 spume_error *error) {
    Mirror *mirror = &sim->mirror;
    if (gl == sim->device.gl && !sim->busy) {
        TRY(sim_enter_to_read(sim, error));
        for (int field = 0; field < drawn_fields(sim); field++)
            names[field] = gpu_share_field(sim->engine->state.backend, (FieldId)field);
        return sim_leave(sim, false, SPUME_OK);
    }
    if (mirror->gl != gl || mirror->version != sim->version) {
        if (mirror->particles_version != sim->version)
            TRY(download(sim, error));
        TRY(fill_buffers(sim, gl, error));
    }
    memcpy(names, mirror->buffers, sizeof mirror->buffers);
    return SPUME_OK;
}

spume_status spume_get_buffers(spume_sim *sim, spume_gl *gl, spume_buffers *buffers, size_t size,
                               spume_error *error) {
    if (!gl)
        return FAIL(error, SPUME_ERROR_INPUT, "buffers need a GL context");
    unsigned names[DRAWN_FIELDS] = {0};
    TRY(find_buffers(sim, gl, names, error));
    Vec origin = sim->engine->state.progress.origin;
    spume_buffers ours = {.count = sim->shown.state.particles,
                          .origin = {origin.x, origin.y, origin.z},
                          .position = names[FIELD_position],
                          .velocity = names[FIELD_velocity],
                          .density = names[FIELD_density],
                          .pressure = names[FIELD_pressure],
                          .id = names[FIELD_id],
                          .dye = sim->shown.dyed ? names[FIELD_dye] : 0};
    sized_give(buffers, size, &ours, sizeof ours);
    return SPUME_OK;
}
