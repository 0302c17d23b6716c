#include "app/viewer/backdrop.h"

#include "app/viewer/session/look.h"
#include "app/viewer/session/orbit.h"
#include "base/system.h"

#include <glad/gl.h>
#include <stdlib.h>

static const double DRAFT_PIXELS = 640 * 360;
static const double DRAFT_SECONDS = 0.3;

struct Backdrop {
    GladGLContext api;
    spume_renderer *renderer;
    GLuint color;
    GLuint framebuffer, shown_framebuffer; /* contexts share no framebuffers */
    GLsync last_use;
    bool software;

    /* What it holds. */
    spume_view view;
    uint64_t revision, pictures;
    bool is_draft;
    double drawn_at;
};

spume_status backdrop_create(spume_gl *gl, spume_gl_loader loader, Backdrop **backdrop,
                             spume_error *error) {
    Backdrop *made = *backdrop = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    spume_gl_info info;
    spume_gl_get_info(gl, &info, sizeof info);
    made->software = info.software;
    gladLoadGLContext(&made->api, loader);
    made->api.GenFramebuffers(1, &made->framebuffer);
    made->api.GenRenderbuffers(1, &made->color);
    return spume_renderer_create(gl, &made->renderer, error);
}

void backdrop_destroy(Backdrop *backdrop) {
    if (!backdrop)
        return;
    spume_renderer_destroy(backdrop->renderer);
    backdrop->api.DeleteFramebuffers(1, &backdrop->framebuffer);
    backdrop->api.DeleteRenderbuffers(1, &backdrop->color);
    backdrop->api.DeleteSync(backdrop->last_use);
    free(backdrop);
}

spume_renderer *backdrop_renderer(const Backdrop *backdrop) {
    return backdrop->renderer;
}

static bool same_view(const spume_view *a, const spume_view *b) {
    return a->width == b->width && a->height == b->height && look_equals(a, b);
}

/* A GPU may run two contexts' commands in any order, so each waits for the other's last use. */
static void begin_use(Backdrop *backdrop) {
    if (backdrop->last_use)
        backdrop->api.WaitSync(backdrop->last_use, 0, GL_TIMEOUT_IGNORED);
}

static void end_use(Backdrop *backdrop) {
    backdrop->api.DeleteSync(backdrop->last_use);
    backdrop->last_use = backdrop->api.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    backdrop->api.Flush();
}

static spume_status render(Backdrop *backdrop, const Session *session, const spume_view *view,
                           bool may_draft, spume_error *error) {
    const GladGLContext *api = &backdrop->api;
    begin_use(backdrop);
    api->BindFramebuffer(GL_FRAMEBUFFER, backdrop->framebuffer);
    if (view->width != backdrop->view.width || view->height != backdrop->view.height) {
        api->BindRenderbuffer(GL_RENDERBUFFER, backdrop->color);
        api->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, view->width, view->height);
        api->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                     backdrop->color);
    }
    api->Viewport(0, 0, view->width, view->height);
    TRY(backdrop_check(backdrop, error));

    double draft = sqrt(DRAFT_PIXELS / view->width / view->height);
    backdrop->is_draft = may_draft && backdrop->software && draft < 0.9;
    spume_view sized = view_scaled(view, backdrop->is_draft ? draft : 1);
    TRY(spume_render(backdrop->renderer, session->sim, &sized, error));
    end_use(backdrop);
    backdrop->view = *view;
    backdrop->revision = session->revision;
    backdrop->pictures++;
    backdrop->drawn_at = system_seconds();
    return SPUME_OK;
}

spume_status backdrop_update(Backdrop *backdrop, const Session *session, const spume_view *view,
                             spume_error *error) {
    bool stale = backdrop->revision != session->revision || !same_view(&backdrop->view, view);
    if (stale || backdrop_wants_refining(backdrop, session))
        TRY(render(backdrop, session, view, stale, error));
    return backdrop_check(backdrop, error);
}

void backdrop_show(Backdrop *backdrop, int width, int height) {
    const GladGLContext *api = &backdrop->api;
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (backdrop->pictures == 0) {
        api->ClearBufferfv(GL_COLOR, 0, (const float[]){0.19f, 0.21f, 0.25f, 1});
        return;
    }
    if (!backdrop->shown_framebuffer)
        api->GenFramebuffers(1, &backdrop->shown_framebuffer);
    begin_use(backdrop);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, backdrop->shown_framebuffer);
    /* Only by attaching it anew is a context sure to see what another has done to it. */
    api->FramebufferRenderbuffer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                 backdrop->color);
    api->BlitFramebuffer(0, 0, backdrop->view.width, backdrop->view.height, 0, 0, width, height,
                         GL_COLOR_BUFFER_BIT, GL_NEAREST);
    api->FramebufferRenderbuffer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 0);
    end_use(backdrop);
}

bool backdrop_is_draft(const Backdrop *backdrop) {
    return backdrop->is_draft;
}

bool backdrop_wants_refining(const Backdrop *backdrop, const Session *session) {
    return backdrop->is_draft && session->paused && !session->busy &&
           system_seconds() > backdrop->drawn_at + DRAFT_SECONDS;
}

uint64_t backdrop_pictures(const Backdrop *backdrop) {
    return backdrop->pictures;
}

spume_status backdrop_check(const Backdrop *backdrop, spume_error *error) {
    const GladGLContext *api = &backdrop->api;
    if (api->GetGraphicsResetStatusARB && api->GetGraphicsResetStatusARB() != GL_NO_ERROR)
        return FAIL(error, SPUME_ERROR_DEVICE, "the GPU was reset while drawing the window");
    GLenum code = api->GetError();
    if (code != GL_NO_ERROR)
        return FAIL(error, SPUME_ERROR_DEVICE, "GL error 0x%04x while drawing the window", code);
    return SPUME_OK;
}
