#include "render/host_scene.h"

/* Of the bound draw framebuffer; 0 where it has no such attachment. */
static GLint describe(const GladGLContext *api, GLenum attachment, GLenum property) {
    GLint value = GL_NONE;
    api->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                             GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &value);
    if (value != GL_NONE)
        api->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, property, &value);
    return value;
}

/* Resolving a multisampled buffer may not change its format, so the copy takes the same one. */
static GLenum color_format(const GladGLContext *api, GLenum attachment) {
    GLint bits = describe(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    bool alpha = describe(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    if (describe(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return bits == 11 ? GL_R11F_G11F_B10F : bits == 16 ? GL_RGBA16F : GL_RGBA32F;
    if (describe(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB)
        return GL_SRGB8_ALPHA8;
    return bits == 10 ? GL_RGB10_A2 : bits == 16 ? GL_RGBA16 : alpha ? GL_RGBA8 : GL_RGB8;
}

/* Depth is only ever copied between equal formats. */
static GLenum depth_format(const GladGLContext *api, bool window) {
    GLenum depth = window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    GLenum stencil = window ? GL_STENCIL : GL_STENCIL_ATTACHMENT;
    GLint bits = describe(api, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    bool stencilled = describe(api, stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (bits == 0)
        return GL_NONE;
    if (describe(api, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return stencilled ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    if (bits == 24)
        return stencilled ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    return bits == 16 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT32;
}

spume_status host_scene_find(spume_gl *gl, HostScene *scene, spume_error *error) {
    const GladGLContext *api = gl_api(gl);
    *scene = (HostScene){0};
    if (!gl_host_target(gl, &scene->target))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "only a context from spume_gl_adopt() has a framebuffer to draw into; "
                    "spume_render_image() works with any");
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, scene->target.framebuffer);
    GLint buffer = GL_NONE;
    api->GetIntegerv(GL_DRAW_BUFFER0, &buffer);
    if (buffer == GL_NONE ||
        api->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "the bound draw framebuffer is incomplete or has no colour buffer");

    scene->color_buffer = buffer == GL_BACK    ? GL_BACK_LEFT
                          : buffer == GL_FRONT ? GL_FRONT_LEFT
                                               : buffer;
    GLenum color = color_format(api, scene->color_buffer);
    scene->formats =
        (Formats){{color, [DEPTH_SLOT] = depth_format(api, scene->target.framebuffer == 0)}};
    if (color != GL_R11F_G11F_B10F && color != GL_RGBA16F && color != GL_RGBA32F)
        scene->features = FEATURE_SRGB_TARGET | (color == GL_SRGB8_ALPHA8 ? 0 : FEATURE_SRGB_SCENE);
    return SPUME_OK;
}

void host_scene_copy(const HostScene *scene, Canvas *canvas) {
    const GladGLContext *api = canvas->api;
    const HostTarget *from = &scene->target;
    Formats formats = scene->formats;
    GLbitfield buffers = GL_COLOR_BUFFER_BIT | (formats.of[DEPTH_SLOT] ? GL_DEPTH_BUFFER_BIT : 0);
    if (!formats.of[DEPTH_SLOT]) /* with no depth, all of the picture is behind the liquid */
        formats.of[DEPTH_SLOT] = GL_DEPTH_COMPONENT24;

    canvas_begin_phase(canvas, PHASE_SCENE);
    canvas_target_as(canvas, TARGET_SCENE, (Size){from->width, from->height}, formats);
    canvas_clear(canvas, TARGET_SCENE);
    GLint read_buffer;
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    api->GetIntegerv(GL_READ_BUFFER, &read_buffer);
    api->ReadBuffer(scene->color_buffer);
    api->BlitFramebuffer(from->x, from->y, from->x + from->width, from->y + from->height, 0, 0,
                         from->width, from->height, buffers, GL_NEAREST);
    api->ReadBuffer(read_buffer);
    canvas_expose(canvas, TARGET_SCENE);
    canvas_end_phase(canvas);
}
