/* `spume view`. A frame reads the input and notes what it asks for; that is done once the
 * simulation is between two slices of steps. */
#ifndef SPUME_VIEWER_VIEWER_H
#define SPUME_VIEWER_VIEWER_H

#include "app/command.h"
#include "app/viewer/backdrop.h"
#include "app/viewer/meter.h"
#include "app/viewer/panel/ui.h"
#include "app/viewer/session/knobs.h"
#include "app/viewer/session/pace.h"
#include "app/viewer/session/tools/tools.h"
#include "app/viewer/session/watch.h"
#include "app/viewer/shelf.h"
#include "app/viewer/window.h"

/* In points. */
enum { PANEL_WIDTH = 310, MARGIN = 12, PLOT_HEIGHT = 116, TIMELINE_HEIGHT = 44, STRIP_GAP = 4 };

typedef struct Slider {
    double position;
    bool held, pending;
    bool is_applied; /* by the task under way */
} Slider;

typedef enum Action {
    ACTION_RESET,
    ACTION_VERIFY,
    /* Those from here on write files, so they are done even when the viewer quits. */
    ACTION_SAVE_STATE,
    ACTION_SAVE_SCENE,
    ACTION_EXPORT_PROBES,
    ACTION_COUNT
} Action;

/* Start it as {0}. The latest of each kind stands. */
typedef struct Requests {
    const char *source; /* one of the shelf's, to open */
    const char *scheme, *method;
    Slider sliders[KNOB_COUNT];
    bool actions[ACTION_COUNT];
    int screenshots;
    bool recording; /* whether there should be one */
} Requests;

typedef struct Verdict {
    int rows, mismatches; /* no rows: nothing has been checked */
    double time;
    double worst; /* error / tolerance */
    char worst_name[80];
} Verdict;

/* What a task's thread has to tell. */
typedef struct Waiting {
    _Atomic double progress; /* NaN if it has not said */
    Text notes;              /* its warnings, a line each */
    double began_at;
} Waiting;

typedef struct FileName {
    char text[160];
} FileName;

typedef struct Recording Recording;

typedef enum Drag { DRAG_NONE, DRAG_ORBIT, DRAG_PAN, DRAG_TOOL } Drag;
typedef enum Page { PAGE_PLAY, PAGE_LIQUID, PAGE_LOOK, PAGE_SAVE, PAGE_STATE, PAGE_COUNT } Page;

typedef struct Viewer {
    App *app;
    Window *window;
    spume_gl *gl;
    Backdrop *backdrop;

    Shelf shelf;
    const char *source; /* the one that runs */
    Watch watch;
    Session session;
    Pace pace;
    Tools tools;
    Meter meter;
    Requests requests;
    Verdict verdict;
    Waiting waiting;
    Recording *recording;

    Surface surface;
    spume_view look;     /* as chosen; its camera's fov is 0 while it frames the tank */
    spume_view resolved; /* for the part of the window that the panels leave */
    spume_view view;     /* as drawn: that part, widened to the window */
    double own_range[2]; /* of the colours, if the look has none */
    int picture_size;    /* of screenshots and videos, as an index of the panel's choices */
    Page page;
    bool panel_toggled, plots_hidden, help, quit;

    Input input; /* the last frame's */
    Drag drag;
    Button drag_button;
    bool left_down;
    double laid_out_at, lettered_scale;
    cJSON *controls, *logged_controls, *plots; /* the panels' layout, for the journal */
} Viewer;

/* framing.c; places are in points. */
bool framing_shows_panel(const Viewer *viewer);
bool framing_shows_timeline(const Viewer *viewer);
/* The number of plots side by side; 0 if none is shown. */
size_t framing_plots_across(const Viewer *viewer);
/* Along the bottom, for the time slider and the plots. It has no height without either. */
Rect framing_strip(const Viewer *viewer);
Rect framing_free_area(const Viewer *viewer);
/* The camera with its fov filled in. */
spume_camera framing_camera(const Viewer *viewer);
void framing_update_view(Viewer *viewer);

/* frame.c */
/* Handles all the input that waits. */
void frame_read_input(Viewer *viewer);
spume_status frame_draw(Viewer *viewer, spume_error *error);

/* waiting.c: the session's `stand_by`, and the library's callbacks. */
spume_status waiting_stand_by(void *user, const Task *task, spume_error *error);
void waiting_note(void *user, spume_note kind, const char *text);
void waiting_progress(void *user, const char *task, double fraction);

/* input.c */
void input_handle(Viewer *viewer, const Input *input);
void input_toggle_pause(Viewer *viewer);
void input_step(Viewer *viewer, bool whole_frame);

/* opening.c and requests.c need a session that is not busy. */
spume_status opening_open(Viewer *viewer, const char *source, spume_error *error);
spume_status opening_reset(Viewer *viewer, spume_error *error);
void requests_serve(Viewer *viewer);
/* Before quitting: writes the files that were asked for, and drops the rest. */
void requests_finish(Viewer *viewer);
bool requests_want_files(const Viewer *viewer);

/* saving.c */
enum { PICTURE_SIZES = 4 };
extern const char *const picture_size_names[PICTURE_SIZES];
/* "dam_break_001.png", or the first after it that is free. */
FileName saving_new_name(const Viewer *viewer, const char *ending);
/* Of screenshots and videos, which have no panel to keep clear of. */
spume_view saving_view(const Viewer *viewer);
spume_status saving_screenshot(Viewer *viewer, spume_error *error);
spume_status saving_scene(Viewer *viewer, spume_error *error);
spume_status saving_state(Viewer *viewer, spume_error *error);
spume_status saving_probes(Viewer *viewer, spume_error *error);

/* recording.c */
/* Starts or ends a video as the requests say, and adds the frame that is due. */
spume_status recording_serve(Viewer *viewer, spume_error *error);
/* Of the video so far. */
double recording_seconds(const Recording *recording);

/* panel/: the panel and its pages, the strip and its plots, and what lies over the picture. */
void panel_draw(Viewer *viewer);
void page_play(Viewer *viewer);
void page_liquid(Viewer *viewer);
void page_look(Viewer *viewer);
void page_save(Viewer *viewer);
void page_state(Viewer *viewer);
void strip_draw(Viewer *viewer);
/* Of the probe whose first column is this. */
void plot_draw(Viewer *viewer, size_t column, Rect place);
void overlay_draw(const Viewer *viewer);

#define NOTICE_SECONDS 6.0

#endif
