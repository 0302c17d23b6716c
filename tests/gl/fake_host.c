#include "gl/fake_host.h"

#include "base/system_linux/egl.h"

const float host_view[16] = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, -0.1f, -0.05f, -0.5f, 1};
const float host_projection[16] = {3,  0, 0, 0,         0, 4, 0, 0, 0, 0, -10.1f / 9.9f,
                                   -1, 0, 0, -2 / 9.9f, 0};

FakeHost fake_host_open(void) {
    FakeHost host = {0};
    EXPECT_OK(spume_gl_open(SPUME_BEST_DEVICE, &host.context, &error));
    EXPECT_OK(gl_enter(host.context, &error));
    host.api = gl_api(host.context);
    spume_gl_loader loader = (spume_gl_loader)system_egl_function("eglGetProcAddress");
    EXPECT_OK(spume_gl_adopt(loader, &host.adopted, &error));
    return host;
}

void fake_host_close(FakeHost *host) {
    assert_int_equal(host->api->GetError(), GL_NO_ERROR);
    spume_gl_destroy(host->adopted);
    gl_leave(host->context);
    spume_gl_destroy(host->context);
}

static void attach(const GladGLContext *api, GLenum attachment, GLenum format, int samples) {
    GLuint buffer;
    api->GenRenderbuffers(1, &buffer);
    api->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    api->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, HOST_WIDTH, HOST_HEIGHT);
    api->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

GLuint fake_host_framebuffer(const FakeHost *host, GLenum color, GLenum depth, int samples) {
    const GladGLContext *api = host->api;
    GLuint framebuffer;
    api->GenFramebuffers(1, &framebuffer);
    api->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(api, GL_COLOR_ATTACHMENT0, color, samples);
    if (depth)
        attach(api,
               depth == GL_DEPTH24_STENCIL8 ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
               depth, samples);
    assert_int_equal(api->CheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    api->Viewport(0, 0, HOST_WIDTH, HOST_HEIGHT);
    return framebuffer;
}
