/* One frame: its input, the picture, and the panel over it. */
#include "app/viewer/viewer.h"

#include "app/viewer/orbit.h"

/* Pixels that a software renderer draws while things move. */
static const double DRAFT_PIXELS = 640 * 360;

/* Unless the user says otherwise, it shows where it leaves half of the window free. */
bool frame_shows_panel(const Viewer *viewer) {
    bool fits = viewer->surface.width >= 2 * PANEL_WIDTH * viewer->surface.scale;
    return fits != viewer->panel_toggled;
}

static double covered_pixels(const Viewer *viewer) {
    double panel = (MARGIN + PANEL_WIDTH) * viewer->surface.scale;
    return frame_shows_panel(viewer) && panel < 0.6 * viewer->surface.width ? panel : 0;
}

spume_camera frame_camera(const Viewer *viewer) {
    spume_view beside = viewer->look;
    beside.width = (int)fmax(viewer->surface.width - covered_pixels(viewer), 1);
    beside.height = (int)fmax(viewer->surface.height, 1);
    spume_resolve_view(viewer->session.sim, &beside);
    return beside.camera;
}

void frame_update_view(Viewer *viewer) {
    spume_view *view = &viewer->view;
    *view = viewer->look;
    view->width = (int)fmax(viewer->surface.width, 1);
    view->height = (int)fmax(viewer->surface.height, 1);
    view->camera = frame_camera(viewer);
    orbit_pan(&view->camera, viewer->session.settings.dimensions,
              -covered_pixels(viewer) / 2 / view->height, 0);
    spume_resolve_view(viewer->session.sim, view);
}

static void begin_ui(Viewer *viewer, const Input *input, double seconds) {
    const Surface *surface = &viewer->surface;
    double scale = surface->scale;
    viewer->left_down =
        input->pressed == BUTTON_LEFT || (viewer->left_down && input->released != BUTTON_LEFT);
    ui_begin_frame(&(UiFrame){.size = {surface->width / scale, surface->height / scale},
                              .cursor = {input->cursor.x / scale, input->cursor.y / scale},
                              .scale = (float)scale,
                              .wheel = (float)input->wheel,
                              .seconds = (float)seconds,
                              .inside = input->inside && viewer->drag == DRAG_NONE,
                              .down = viewer->left_down && viewer->drag == DRAG_NONE});
}

static spume_status draw_picture(Viewer *viewer, bool draft, spume_error *error) {
    spume_view view = viewer->view;
    double share = fmin(SPUME_MAX_IMAGE_SIDE / fmax(view.width, view.height), 1);
    if (draft && viewer->software)
        share = fmin(share, sqrt(DRAFT_PIXELS / view.width / view.height));
    view.width = (int)fmax(round(view.width * share), 1);
    view.height = (int)fmax(round(view.height * share), 1);
    return spume_render(viewer->renderer, viewer->session.sim, &view, error);
}

static void log_layout(Viewer *viewer) {
    if (viewer->controls && !cJSON_Compare(viewer->controls, viewer->logged_controls, true)) {
        cJSON *entry = session_entry(&viewer->session, "layout");
        cJSON_AddItemReferenceToObject(entry, "controls", viewer->controls);
        session_log(&viewer->session, entry);
    }
    cJSON_Delete(viewer->logged_controls);
    viewer->logged_controls = viewer->controls;
    viewer->controls = NULL;
}

static void log_frame(Viewer *viewer, bool draft) {
    Session *session = &viewer->session;
    const spume_view *view = &viewer->view;
    Quat tank = aim_solid_pose(session, SPUME_TANK).rotation;
    cJSON *entry = session_entry(session, "frame");
    journal_add_numbers(entry, "size", (double[]){view->width, view->height}, 2);
    cJSON_AddNumberToObject(entry, "scale", viewer->surface.scale);
    cJSON_AddBoolToObject(entry, "still", !draft);
    cJSON *camera = cJSON_AddObjectToObject(entry, "camera");
    journal_add_numbers(camera, "position", view->camera.position, 3);
    journal_add_numbers(camera, "target", view->camera.target, 3);
    cJSON_AddNumberToObject(camera, "fov", view->camera.fov);
    journal_add_numbers(entry, "tank_rotation", (double[]){tank.x, tank.y, tank.z, tank.w}, 4);
    session_log(session, entry);
}

spume_status frame_draw(Viewer *viewer, double seconds, bool draft, spume_error *error) {
    viewer->surface = window_surface(viewer->window);
    Input input = window_take_input(viewer->window);
    if (viewer->surface.width < 1 || viewer->surface.height < 1)
        return SPUME_OK;
    begin_ui(viewer, &input, seconds);
    input_handle(viewer, &input);
    viewer->controls = viewer->session.journal.stream ? cJSON_CreateObject() : NULL;
    viewer->meter.wants_passes = false;
    if (frame_shows_panel(viewer))
        panel_draw(viewer);
    frame_update_view(viewer);
    overlay_draw(viewer);
    log_layout(viewer);

    window_begin_frame(viewer->window, viewer->surface);
    spume_status status = draw_picture(viewer, draft, error);
    ui_end_frame();
    TRY(status);
    TRY(window_end_frame(viewer->window, error));
    viewer->meter.frames++;
    log_frame(viewer, draft);
    return SPUME_OK;
}
