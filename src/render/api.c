/* The public functions that draw a simulation, or relate a picture to it. */
#include "base/sized.h"
#include "render/camera.h"
#include "render/renderer.h"

/* On success, the renderer's context has been entered. */
static spume_status enter(spume_renderer *renderer, spume_sim *sim, Subject *subject,
                          spume_error *error) {
    spume_gl *gl = renderer_gl(renderer);
    TRY(gl_enter(gl, error));
    subject->sim = sim;
    subject->tank = subject_pose(subject, SPUME_TANK);
    sim_stage(sim, &subject->stage);
    spume_status status =
        spume_get_buffers(sim, gl, &subject->particles, sizeof subject->particles, error);
    if (status != SPUME_OK)
        gl_leave(gl);
    return status;
}

static spume_status leave(spume_renderer *renderer, spume_status status) {
    gl_leave(renderer_gl(renderer));
    return status;
}

spume_status spume_render_image(spume_renderer *renderer, spume_sim *sim, const spume_view *view,
                                uint8_t *pixels, size_t capacity, spume_error *error) {
    spume_view taken = renderer_take_view(view);
    Subject subject;
    TRY(enter(renderer, sim, &subject, error));
    return leave(renderer, renderer_image(renderer, &subject, &taken, pixels, capacity, error));
}

spume_status spume_render(spume_renderer *renderer, spume_sim *sim, const spume_view *view,
                          spume_error *error) {
    spume_view taken = renderer_take_view(view);
    Subject subject;
    TRY(enter(renderer, sim, &subject, error));
    return leave(renderer, renderer_window(renderer, &subject, &taken, error));
}

spume_status spume_render_liquid(spume_renderer *renderer, spume_sim *sim, const spume_view *view,
                                 const float view_matrix[16], const float projection_matrix[16],
                                 spume_error *error) {
    spume_view taken = renderer_take_view(view);
    Subject subject;
    TRY(enter(renderer, sim, &subject, error));
    return leave(renderer, renderer_liquid(renderer, &subject, &taken, view_matrix,
                                           projection_matrix, error));
}

void spume_resolve_view(const spume_sim *sim, spume_view *view) {
    spume_view taken = renderer_take_view(view);
    Stage stage;
    sim_stage(sim, &stage);
    taken.camera = camera_resolve(&stage, &taken);
    if (taken.color != SPUME_COLOR_NONE)
        color_range(&stage, &taken, &taken.color_min, &taken.color_max);
    taken.size = view->size;
    memcpy(view, &taken, taken.size < sizeof taken ? taken.size : sizeof taken);
}

void spume_pixel_ray(const spume_sim *sim, const spume_view *view, double x, double y,
                     double origin[3], double direction[3]) {
    spume_view taken = renderer_take_view(view);
    Stage stage;
    sim_stage(sim, &stage);
    Vec from;
    Vec towards;
    camera_ray(&stage, &taken, x, y, &from, &towards);
    memcpy(origin, from.at, sizeof from.at);
    memcpy(direction, towards.at, sizeof towards.at);
}

bool spume_project(const spume_sim *sim, const spume_view *view, const double point[3],
                   double pixel[2]) {
    spume_view taken = renderer_take_view(view);
    Stage stage;
    sim_stage(sim, &stage);
    return camera_project(&stage, &taken, vec(point[0], point[1], point[2]), pixel);
}
