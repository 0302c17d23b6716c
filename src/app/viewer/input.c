/* What the keys and the mouse do. */
#include "app/viewer/viewer.h"

#include "app/viewer/session/orbit.h"
#include "app/viewer/session/replay.h"

static const double ZOOM_PER_NOTCH = 0.88;

enum { MOST_WAITING_STEPS = 8 }; /* so that a held key does not run on once it is let go */

void input_toggle_pause(Viewer *viewer) {
    Session *session = &viewer->session;
    if (session->replay.run && session->paused &&
        session->replay.wanted + 1 == session->replay.count)
        replay_seek(&session->replay, 0);
    session_pause(session, !session->paused);
}

static void skip_frames(Session *session, double count) {
    if (!session->replay.run)
        return;
    session_pause(session, true);
    replay_seek(&session->replay, (double)session->replay.wanted + count);
}

void input_step(Viewer *viewer, bool whole_frame) {
    int *waiting = whole_frame ? &viewer->pace.frames : &viewer->pace.steps;
    session_pause(&viewer->session, true);
    if (viewer->session.replay.run)
        skip_frames(&viewer->session, 1);
    else
        *waiting += *waiting < MOST_WAITING_STEPS;
}

/* Only with nothing left to close does it quit. */
static void escape(Viewer *viewer) {
    if (ui_close_list())
        return;
    viewer->quit = !viewer->help;
    viewer->help = false;
}

static void press_key(Viewer *viewer, const Input *input) {
    if (input->key >= '1' && input->key < '1' + TOOL_COUNT)
        viewer->tools.tool = (Tool)(input->key - '1');
    switch (input->key) {
    case ' ':
        input_toggle_pause(viewer);
        break;
    case KEY_RIGHT:
        input_step(viewer, !input->shift);
        break;
    case KEY_LEFT:
        skip_frames(&viewer->session, -1);
        break;
    case KEY_HOME:
        skip_frames(&viewer->session, -INFINITY);
        break;
    case KEY_END:
        skip_frames(&viewer->session, INFINITY);
        break;
    case 'P':
        viewer->plots_hidden = !viewer->plots_hidden;
        break;
    case 'V':
        viewer->requests.recording = !viewer->requests.recording;
        break;
    case 'R':
        viewer->requests.actions[ACTION_RESET] = true;
        break;
    case 'F':
        viewer->look.camera.fov = 0;
        break;
    case 'H':
        viewer->help = !viewer->help;
        break;
    case KEY_TAB:
        viewer->panel_toggled = !viewer->panel_toggled;
        break;
    case KEY_F12:
        viewer->requests.screenshots++;
        break;
    case KEY_ESCAPE:
        escape(viewer);
        break;
    default:
        break;
    }
}

static Drag drag_for(const Input *input, const Session *session) {
    int dimensions = session->settings.dimensions;
    if (input->pressed == BUTTON_RIGHT || (input->pressed == BUTTON_LEFT && input->control))
        return session->replay.run ? DRAG_NONE : DRAG_TOOL;
    return input->pressed == BUTTON_MIDDLE || input->shift || dimensions == 2 ? DRAG_PAN
                                                                              : DRAG_ORBIT;
}

/* From here on, the camera is the user's, and no longer frames the tank. */
static spume_camera *take_camera(Viewer *viewer) {
    viewer->look.camera = framing_camera(viewer);
    return &viewer->look.camera;
}

static void follow_drag(Viewer *viewer, Pixel to) {
    double right = (to.x - viewer->input.cursor.x) / viewer->resolved.height;
    double down = (to.y - viewer->input.cursor.y) / viewer->resolved.height;
    if (right == 0 && down == 0)
        return;
    if (viewer->drag == DRAG_ORBIT)
        orbit_turn(take_camera(viewer), -PI * right, PI * down);
    else if (viewer->drag == DRAG_PAN)
        orbit_pan(take_camera(viewer), viewer->session.settings.dimensions, -right, down);
    else if (viewer->drag == DRAG_TOOL)
        viewer->tools.gesture.at = to;
}

void input_handle(Viewer *viewer, const Input *input) {
    press_key(viewer, input);
    follow_drag(viewer, input->cursor);
    viewer->input = *input;
    if (viewer->drag != DRAG_NONE && input->released == viewer->drag_button) {
        if (viewer->drag == DRAG_TOOL)
            tools_release(&viewer->tools);
        viewer->drag = DRAG_NONE;
    }
    if (ui_wants_cursor() || !viewer->source)
        return;
    if (input->wheel != 0)
        orbit_zoom(take_camera(viewer), pow(ZOOM_PER_NOTCH, input->wheel),
                   viewer->session.scale.length);
    if (viewer->drag == DRAG_NONE && input->pressed != BUTTON_NONE) {
        viewer->drag = drag_for(input, &viewer->session);
        viewer->drag_button = input->pressed;
        if (viewer->drag == DRAG_TOOL)
            tools_press(&viewer->tools, input->cursor);
    }
}
