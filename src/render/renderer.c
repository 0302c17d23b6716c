#include "render/renderer.h"

#include "base/sized.h"
#include "render/picture.h"

#include <stdlib.h>

struct spume_renderer {
    Canvas canvas;
    Solids solids;
};

static const char *const phase_names[PHASE_COUNT] = {
    [PHASE_SHADOWS] = "shadows",     [PHASE_DEPTH] = "depth",         [PHASE_SMOOTH] = "smooth",
    [PHASE_OUTLINE] = "outline",     [PHASE_THICKNESS] = "thickness", [PHASE_SCENE] = "scene",
    [PHASE_PARTICLES] = "particles", [PHASE_SHADE] = "shade",         [PHASE_SPRAY] = "spray",
    [PHASE_PAINT] = "paint",         [PHASE_GLASS] = "glass",         [PHASE_PRESENT] = "present",
};

spume_status spume_renderer_create(spume_gl *gl, spume_renderer **renderer, spume_error *error) {
    *renderer = NULL;
    if (!gl)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "a renderer needs a context from spume_gl_open() or spume_gl_adopt()");
    TRY(gl_enter(gl, error));
    *renderer = calloc(1, sizeof **renderer);
    if (*renderer)
        canvas_create(&(*renderer)->canvas, gl_retain(gl));
    gl_leave(gl);
    return *renderer ? SPUME_OK : OUT_OF_MEMORY(error);
}

void spume_renderer_destroy(spume_renderer *renderer) {
    if (!renderer)
        return;
    spume_gl *gl = renderer_gl(renderer);
    /* A host's context that has gone took its objects with it. */
    if (gl_enter(gl, NULL) == SPUME_OK) {
        solids_destroy(&renderer->solids, &renderer->canvas);
        canvas_destroy(&renderer->canvas);
        gl_leave(gl);
    }
    spume_gl_destroy(gl);
    free(renderer);
}

spume_gl *renderer_gl(const spume_renderer *renderer) {
    return renderer->canvas.gl;
}

spume_view renderer_take_view(const spume_view *view) {
    spume_view taken = {.width = 1280, .height = 720};
    sized_take(&taken, sizeof taken, view);
    taken.size = sizeof taken;
    return taken;
}

void spume_default_view(spume_view *view, size_t size) {
    spume_view defaults = renderer_take_view(NULL);
    defaults.size = size;
    sized_give(view, size, &defaults, sizeof defaults);
}

static spume_status check_look(const spume_view *view, spume_error *error) {
    if ((unsigned)view->style > SPUME_STYLE_NONE || (unsigned)view->color > SPUME_COLOR_DENSITY ||
        (unsigned)view->quality > SPUME_QUALITY_BASIC ||
        (unsigned)view->background > SPUME_BACKGROUND_TRANSPARENT ||
        (unsigned)view->section > SPUME_SECTION_Z)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "the view's style, color, quality, background or section is unknown; start "
                    "from spume_default_view()");
    if (!isfinite(view->color_max - view->color_min))
        return FAIL(error, SPUME_ERROR_INPUT, "the view's colour range must be finite");
    if (!isfinite(view->section_at))
        return FAIL(error, SPUME_ERROR_INPUT, "the place of the view's section must be finite");
    for (int c = 0; c < 3; c++)
        if (!(view->background_color[c] >= 0 && view->background_color[c] <= 1))
            return FAIL(error, SPUME_ERROR_INPUT,
                        "the view's background_color must be from 0 to 1");
    return SPUME_OK;
}

static spume_status check_view(const spume_view *view, spume_error *error) {
    if (view->width < 1 || view->height < 1)
        return FAIL(error, SPUME_ERROR_INPUT, "a picture of %d x %d pixels is empty", view->width,
                    view->height);
    if (view->width > SPUME_MAX_IMAGE_SIDE || view->height > SPUME_MAX_IMAGE_SIDE)
        return FAIL(error, SPUME_ERROR_LIMIT,
                    "a picture of %d x %d pixels is too large; the limit is %d a side", view->width,
                    view->height, SPUME_MAX_IMAGE_SIDE);
    const spume_camera *camera = &view->camera;
    double distance = 0;
    for (int axis = 0; axis < 3; axis++)
        distance = hypot(distance, camera->position[axis] - camera->target[axis]);
    if (!(camera->fov >= 0 && camera->fov < 180))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "the camera's fov is %g; it must be from 0 to under 180 degrees", camera->fov);
    if (camera->fov > 0 && !(distance > 0 && isfinite(distance)))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "the camera's position and target must be finite and differ");
    return check_look(view, error);
}

spume_status renderer_image(spume_renderer *renderer, const Subject *subject,
                            const spume_view *view, uint8_t *pixels, size_t capacity,
                            spume_error *error) {
    TRY(check_view(view, error));
    size_t bytes = (size_t)4 * view->width * view->height;
    if (!pixels || capacity < bytes)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "a picture of %d x %d pixels needs %zu bytes, not %zu", view->width,
                    view->height, bytes, pixels ? capacity : 0);
    TRY(solids_update(&renderer->solids, &renderer->canvas, &subject->stage, error));
    Frame frame = frame_create(subject, view);
    Picture picture = {&renderer->canvas, &renderer->solids, subject, view, &frame};
    return picture_to_pixels(&picture, pixels, error);
}

spume_status renderer_window(spume_renderer *renderer, const Subject *subject,
                             const spume_view *view, spume_error *error) {
    HostScene host;
    TRY(check_view(view, error));
    TRY(host_scene_find(renderer_gl(renderer), &host, error));
    TRY(solids_update(&renderer->solids, &renderer->canvas, &subject->stage, error));
    Frame frame = frame_create(subject, view);
    Picture picture = {&renderer->canvas, &renderer->solids, subject, view, &frame};
    return picture_to_host(&picture, &host, error);
}

spume_status renderer_liquid(spume_renderer *renderer, const Subject *subject,
                             const spume_view *view, const float view_matrix[16],
                             const float projection_matrix[16], spume_error *error) {
    HostScene host;
    TRY(check_look(view, error));
    TRY(host_scene_find(renderer_gl(renderer), &host, error));
    if (host.target.width < 1 || host.target.height < 1) /* a minimised window */
        return SPUME_OK;
    Frame frame = frame_create(subject, view);
    TRY(frame_use_matrices(&frame, subject, view, &host.target, view_matrix, projection_matrix,
                           error));
    Picture picture = {&renderer->canvas, &renderer->solids, subject, view, &frame};
    return picture_into_scene(&picture, &host, error);
}

spume_status spume_renderer_profile(spume_renderer *renderer, bool on, spume_error *error) {
    Canvas *canvas = &renderer->canvas;
    TRY(gl_enter(canvas->gl, error));
    gl_timer_destroy(canvas->timer);
    canvas->timer = on ? gl_timer_create(canvas->gl) : NULL;
    gl_leave(canvas->gl);
    if (!on)
        return SPUME_OK;
    memset(canvas->seconds, 0, sizeof canvas->seconds);
    memset(canvas->calls, 0, sizeof canvas->calls);
    return canvas->timer ? SPUME_OK : OUT_OF_MEMORY(error);
}

bool spume_renderer_get_timing(const spume_renderer *renderer, size_t index, spume_timing *timing,
                               size_t size) {
    const Canvas *canvas = &renderer->canvas;
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        if (canvas->calls[phase] > 0 && index-- == 0) {
            spume_timing found = {phase_names[phase], canvas->seconds[phase], canvas->calls[phase]};
            sized_give(timing, size, &found, sizeof found);
            return true;
        }
    return false;
}
