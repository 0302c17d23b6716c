/* spume view: opening, closing, and the loop that shares time between stepping and drawing. */
#include "app/viewer/viewer.h"

#include "app/setup.h"
#include "base/system.h"

#include <stdlib.h>

/* Wall seconds. */
static const double SLICE = 0.025; /* of stepping between frames, where real time is out of reach */
static const double POLL = 0.0005, IDLE = 0.1;

/* Dear ImGui takes this many frames to size and place what is new. */
enum { SETTLING_FRAMES = 3 };

typedef struct Clock {
    double drawn_at, draw_seconds;
    int frames_owed;
    bool notice_shown;
} Clock;

static void on_note(void *user, spume_note kind, const char *text) {
    Viewer *viewer = user;
    if (kind == SPUME_NOTE_WARNING)
        session_say(&viewer->session, true, "%s", text);
    else if (!viewer->session.sim)
        console_note(&viewer->app->console, kind, text);
}

/* Input only queues up here; answering the desktop keeps it from calling the window dead. */
static void on_progress(void *user, const char *task, double fraction) {
    console_progress(&((Viewer *)user)->app->console, task, fraction);
    window_wait(0);
}

static spume_status open_window(Viewer *viewer, spume_error *error) {
    const Value *size = &viewer->app->arguments.flag[FLAG_SIZE];
    TRY(window_open(size->given ? size->width : 1280, size->given ? size->height : 720, size->given,
                    &viewer->window, error));
    viewer->surface = window_surface(viewer->window);
    TRY(spume_gl_adopt(window_gl_function, &viewer->gl, error));
    spume_gl_info info;
    spume_gl_get_info(viewer->gl, &info, sizeof info);
    viewer->software = info.software;
    if (!ui_open())
        return FAIL(error, SPUME_ERROR_DEVICE, "Dear ImGui cannot use %s", info.renderer);
    return spume_renderer_create(viewer->gl, &viewer->renderer, error);
}

static spume_status start(Viewer *viewer, spume_error *error) {
    App *app = viewer->app;
    Session *session = &viewer->session;
    TRY(open_window(viewer, error));
    if (app->arguments.flag[FLAG_LOG].given)
        TRY(journal_open(&session->journal, app->arguments.flag[FLAG_LOG].text, error));
    session->console = &app->console;
    session->paused = app->arguments.flag[FLAG_PAUSED].given;
    session->options = setup_options(app, SPUME_BACKEND_AUTO);
    session->options.gl = viewer->gl;
    session->options.note = on_note;
    session->options.progress = on_progress;
    session->options.user = viewer;
    viewer->pace.rate = 1;
    viewer->tools.size = 0.5;
    viewer->first_source = app->arguments.operand ? app->arguments.operand : "dam_break";
    return requests_open(viewer, viewer->first_source, error);
}

static void finish(Viewer *viewer) {
    cJSON_Delete(viewer->logged_controls);
    tools_clear(&viewer->tools);
    session_end(&viewer->session);
    spume_renderer_destroy(viewer->renderer);
    spume_gl_destroy(viewer->gl);
    ui_close();
    window_close(viewer->window);
}

/* However slow drawing is, stepping gets as much time. */
static void step(Viewer *viewer, const Clock *clock) {
    if (!viewer->session.busy)
        pace_begin(&viewer->pace, &viewer->session, fmax(SLICE, clock->draw_seconds));
}

static spume_status draw(Viewer *viewer, Clock *clock, spume_error *error) {
    Session *session = &viewer->session;
    double now = system_seconds();
    double passed = fmin(fmax(now - clock->drawn_at, 1e-4), 1);
    bool moving = !session->paused || viewer->drag != DRAG_NONE;
    bool draft = moving || clock->frames_owed > 1;
    clock->frames_owed -= clock->frames_owed > 0;
    clock->drawn_at = now;
    TRY(frame_draw(viewer, passed, draft, error));
    clock->draw_seconds = fmin(system_seconds() - now, 0.5);
    return SPUME_OK;
}

/* A frame is drawn only when there is something new in it, so a paused window costs nothing. */
static bool frame_is_due(Viewer *viewer, Clock *clock) {
    Session *session = &viewer->session;
    double now = system_seconds();
    bool notice_shown = now < session->notice.at + NOTICE_SECONDS;
    if (window_has_news(viewer->window) || notice_shown != clock->notice_shown ||
        (session->changed && session->paused))
        clock->frames_owed = SETTLING_FRAMES;
    else if (session->changed && clock->frames_owed == 0)
        clock->frames_owed = 1;
    clock->notice_shown = notice_shown;
    session->changed = false;
    /* The gpu backend only advances while it is polled, so a frame waits a little for it. */
    double interval =
        session->busy && spume_get_gl(session->sim) ? 2 * SLICE : 0.9 * viewer->surface.period;
    return (clock->frames_owed > 0 || !session->paused) && now >= clock->drawn_at + interval &&
           (clock->frames_owed > 0 || !session->busy);
}

static spume_status run(Viewer *viewer, spume_error *error) {
    Session *session = &viewer->session;
    Clock clock = {0};
    while (!viewer->quit && !window_is_closing(viewer->window)) {
        pace_poll(&viewer->pace, session);
        if (watch_changed(&viewer->watch)) {
            viewer->requests.source = viewer->source;
            session->changed = true;
        }
        if (!session->busy)
            requests_serve(viewer);
        if (frame_is_due(viewer, &clock)) {
            /* A processor steps while the frame is drawn; a GPU would only do them in turn. */
            if (!spume_get_gl(session->sim))
                step(viewer, &clock);
            TRY(draw(viewer, &clock, error));
            step(viewer, &clock);
        } else if (pace_wants_single(&viewer->pace)) {
            step(viewer, &clock);
        }
        bool idle = session->paused && !session->busy && clock.frames_owed == 0 &&
                    !pace_wants_single(&viewer->pace);
        window_wait(idle ? IDLE : session->busy && spume_get_gl(session->sim) ? POLL / 10 : POLL);
    }
    session_log(session, session_entry(session, "quit"));
    return SPUME_OK;
}

spume_status command_view(App *app, spume_error *error) {
    Viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer)
        return OUT_OF_MEMORY(error);
    viewer->app = app;
    spume_status status = start(viewer, error);
    if (status == SPUME_OK)
        status = run(viewer, error);
    finish(viewer);
    spume_status logged = journal_close(&viewer->session.journal, status ? NULL : error);
    free(viewer);
    return status ? status : logged;
}
