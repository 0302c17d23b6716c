/* `spume view`. A frame reads the input and notes what it asks for; that is done once the
 * simulation is between two slices of steps. */
#ifndef SPUME_VIEWER_VIEWER_H
#define SPUME_VIEWER_VIEWER_H

#include "app/command.h"
#include "app/viewer/backdrop.h"
#include "app/viewer/meter.h"
#include "app/viewer/session/knobs.h"
#include "app/viewer/session/pace.h"
#include "app/viewer/session/tools.h"
#include "app/viewer/session/watch.h"
#include "app/viewer/ui.h"
#include "app/viewer/window.h"

/* In points. */
enum { PANEL_WIDTH = 310, MARGIN = 12 };

typedef struct Slider {
    double position;
    bool held, pending;
} Slider;

/* Start it as {0}. The latest of each kind stands. */
typedef struct Requests {
    const char *source; /* a scene to open */
    const char *scheme, *method;
    Slider sliders[KNOB_COUNT];
    int screenshots;
    bool reset, verify, save;
} Requests;

typedef struct Verdict {
    int rows, mismatches; /* no rows: nothing has been checked */
    double time;
    double worst; /* error / tolerance */
    char worst_name[80];
} Verdict;

typedef enum Drag { DRAG_NONE, DRAG_ORBIT, DRAG_PAN, DRAG_TOOL } Drag;

typedef struct Viewer {
    App *app;
    Window *window;
    spume_gl *gl;
    Backdrop *backdrop;

    const char *first_source, *source; /* the command line's scene, and the one that runs */
    Watch watch;
    Session session;
    Pace pace;
    Tools tools;
    Meter meter;
    Requests requests;
    Verdict verdict;

    Surface surface;
    spume_view look;  /* the style, and the camera, whose fov is 0 while it frames the tank */
    spume_view view;  /* as drawn: the window's size, with the camera moved clear of the panel */
    int picture_size; /* a screenshot's size, as an index of the panel's choices */
    bool panel_toggled, help, quit;

    Input input; /* the last frame's */
    Drag drag;
    Button drag_button;
    bool left_down;
    double laid_out_at;
    cJSON *controls, *logged_controls; /* the panel's layout, for the journal */
} Viewer;

/* framing.c */
bool framing_shows_panel(const Viewer *viewer);
/* The camera with its fov filled in, for the part of the window beside the panel. */
spume_camera framing_camera(const Viewer *viewer);
void framing_update_view(Viewer *viewer);

/* frame.c */
/* Handles all the input that waits. */
void frame_read_input(Viewer *viewer);
spume_status frame_draw(Viewer *viewer, spume_error *error);

/* input.c */
void input_handle(Viewer *viewer, const Input *input);
void input_set_paused(Viewer *viewer, bool paused);
void input_step(Viewer *viewer, bool whole_frame);

/* requests.c; the first two need a session that is not busy. */
spume_status requests_open(Viewer *viewer, const char *source, spume_error *error);
void requests_serve(Viewer *viewer);
/* Before quitting: writes the files that were asked for, and drops the rest. */
void requests_finish(Viewer *viewer);
/* What to show before a request that may take a while; NULL if none waits. */
const char *requests_slow_task(const Requests *requests);

/* saving.c */
enum { PICTURE_SIZES = 4 };
extern const char *const picture_size_names[PICTURE_SIZES];
spume_status saving_screenshot(Viewer *viewer, spume_error *error);
spume_status saving_scene(Viewer *viewer, spume_error *error);

/* panel.c, plots.c and overlay.c */
void panel_draw(Viewer *viewer);
void plots_draw_probes(const Session *session);
void plots_draw_passes(const char *title, const Passes *passes);
void overlay_draw(const Viewer *viewer);

#define NOTICE_SECONDS 6.0

#endif
