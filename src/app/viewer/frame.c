/* One frame: its input, the picture, and the panel over it. */
#include "app/viewer/viewer.h"

#include "app/viewer/session/orbit.h"
#include "base/system.h"

/* Dear ImGui takes this many passes to size and place what is new. */
enum { SETTLING_PASSES = 2 };

static void begin_ui(Viewer *viewer, const Input *input) {
    double seconds = fmin(fmax(system_seconds() - viewer->laid_out_at, 1e-5), 1);
    viewer->laid_out_at = system_seconds();
    const Surface *surface = &viewer->surface;
    double scale = surface->scale;
    if (scale != viewer->lettered_scale) {
        Context before = window_use(viewer->window, CONTEXT_WINDOW);
        ui_load_fonts((float)scale);
        window_use(viewer->window, before);
        viewer->lettered_scale = scale;
    }
    viewer->left_down =
        input->pressed == BUTTON_LEFT || (viewer->left_down && input->released != BUTTON_LEFT);
    ui_begin_frame(&(UiFrame){.size = {surface->width / scale, surface->height / scale},
                              .cursor = {input->cursor.x / scale, input->cursor.y / scale},
                              .wheel = (float)input->wheel,
                              .seconds = (float)seconds,
                              .inside = input->inside && viewer->drag == DRAG_NONE,
                              .down = viewer->left_down && viewer->drag == DRAG_NONE});
}

/* One pass of the interface, to be ended by ui_end_frame(). */
static void lay_out(Viewer *viewer, const Input *input) {
    begin_ui(viewer, input);
    input_handle(viewer, input);
    cJSON_Delete(viewer->controls);
    viewer->controls = viewer->session.journal.stream ? cJSON_CreateObject() : NULL;
    cJSON_Delete(viewer->plots);
    viewer->plots = viewer->session.journal.stream ? cJSON_CreateObject() : NULL;
    viewer->meter.wants_passes = false;
    if (framing_shows_panel(viewer))
        panel_draw(viewer);
    strip_draw(viewer);
    framing_update_view(viewer);
    overlay_draw(viewer);
}

static void lay_out_again(Viewer *viewer) {
    lay_out(viewer, &(Input){.cursor = viewer->input.cursor,
                             .inside = viewer->input.inside,
                             .pressed = BUTTON_NONE,
                             .released = BUTTON_NONE});
}

static void settle(Viewer *viewer) {
    for (int pass = 0; pass < SETTLING_PASSES; pass++) {
        lay_out_again(viewer);
        ui_end_frame(false);
    }
}

void frame_read_input(Viewer *viewer) {
    viewer->surface = window_surface(viewer->window);
    while (window_has_input(viewer->window) && !viewer->quit) {
        Input input = window_take_input(viewer->window);
        lay_out(viewer, &input);
        ui_end_frame(false);
        if (input.released != BUTTON_NONE) /* the next click may be on what this one opened */
            settle(viewer);
        if (!viewer->session.busy && !viewer->session.task)
            requests_serve(viewer);
    }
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

static void log_frame(Viewer *viewer) {
    Session *session = &viewer->session;
    if (session->task) {
        cJSON *entry = session_entry(session, "waiting");
        cJSON_AddStringToObject(entry, "task", session->task->title);
        cJSON_AddBoolToObject(entry, "help", viewer->help);
        session_log(session, entry);
        return;
    }
    const spume_view *view = &viewer->view;
    Pose tank = aim_solid_pose(session, SPUME_TANK);
    Quat turn = tank.rotation;
    cJSON *entry = session_entry(session, "frame");
    journal_add_numbers(entry, "size", (double[]){view->width, view->height}, 2);
    cJSON_AddNumberToObject(entry, "scale", viewer->surface.scale);
    cJSON_AddBoolToObject(entry, "draft", backdrop_is_draft(viewer->backdrop));
    cJSON_AddBoolToObject(entry, "busy", session->busy);
    cJSON_AddBoolToObject(entry, "help", viewer->help);
    cJSON_AddItemReferenceToObject(entry, "plots", viewer->plots);
    cJSON *camera = cJSON_AddObjectToObject(entry, "camera");
    journal_add_numbers(camera, "position", view->camera.position, 3);
    journal_add_numbers(camera, "target", view->camera.target, 3);
    cJSON_AddNumberToObject(camera, "fov", view->camera.fov);
    journal_add_numbers(entry, "tank_rotation", (double[]){turn.x, turn.y, turn.z, turn.w}, 4);
    journal_add_numbers(entry, "tank_position", tank.position.at, 3);
    session_log(session, entry);
}

spume_status frame_draw(Viewer *viewer, spume_error *error) {
    if (viewer->surface.minimised)
        return SPUME_OK;
    settle(viewer);
    if (!viewer->session.task)
        TRY(backdrop_update(viewer->backdrop, &viewer->session, &viewer->view, error));
    Context before = window_use(viewer->window, CONTEXT_WINDOW);
    backdrop_show(viewer->backdrop, viewer->surface.width, viewer->surface.height);
    lay_out_again(viewer);
    ui_end_frame(true);
    window_swap(viewer->window);
    spume_status status = backdrop_check(viewer->backdrop, error);
    window_use(viewer->window, before);
    viewer->meter.frames++;
    log_layout(viewer);
    log_frame(viewer);
    return status;
}
