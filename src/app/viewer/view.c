/* spume view: opening, closing, and the loop that shares time between stepping and drawing. */
#include "app/viewer/viewer.h"

#include "app/setup.h"
#include "app/viewer/session/replay.h"
#include "base/system_program.h"

#include <stdlib.h>

/* Wall seconds. */
static const double SLICE = 0.025; /* of stepping between frames, where real time is out of reach */
static const double LONGEST_SLICE = 0.5;
static const double POLL = 0.0005, IDLE = 0.1;

typedef struct Clock {
    double drawn_at, draw_seconds;
    bool notice_shown;
} Clock;

static spume_status open_window(Viewer *viewer, spume_error *error) {
    const Value *size = &viewer->app->arguments.flag[FLAG_SIZE];
    TRY(window_open(size->given ? size->width : 1280, size->given ? size->height : 720, size->given,
                    &viewer->window, error));
    viewer->surface = window_surface(viewer->window);
    TRY(spume_gl_adopt(window_gl_function, &viewer->gl, error));
    TRY(backdrop_create(viewer->gl, window_gl_function, &viewer->backdrop, error));
    window_use(viewer->window, CONTEXT_WINDOW);
    bool has_ui = ui_open();
    window_use(viewer->window, CONTEXT_LIBRARY);
    if (!has_ui)
        return FAIL(error, SPUME_ERROR_DEVICE, "Dear ImGui cannot load its OpenGL functions");
    return SPUME_OK;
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
    session->options.note = waiting_note;
    session->options.progress = waiting_progress;
    session->options.user = viewer;
    session->stand_by = waiting_stand_by;
    viewer->look = setup_look(app);
    viewer->pace.rate = 1;
    viewer->tools.size = 0.5;
    TRY(shelf_fill(&viewer->shelf, app->arguments.operand ? app->arguments.operand : "dam_break",
                   error));
    return opening_open(viewer, viewer->shelf.sources[0], error);
}

static void finish(Viewer *viewer) {
    cJSON_Delete(viewer->controls);
    cJSON_Delete(viewer->logged_controls);
    cJSON_Delete(viewer->plots);
    shelf_clear(&viewer->shelf);
    tools_clear(&viewer->tools);
    session_end(&viewer->session);
    backdrop_destroy(viewer->backdrop);
    spume_gl_destroy(viewer->gl);
    window_use(viewer->window, CONTEXT_WINDOW);
    ui_close();
    window_close(viewer->window);
}

/* The gpu backend only advances while it is polled. */
static bool needs_polling(const Session *session) {
    return session->busy && spume_get_gl(session->sim);
}

/* However slow drawing is, stepping gets as much time. */
static void step(Viewer *viewer, const Clock *clock) {
    if (!viewer->session.busy && !viewer->session.replay.run && !viewer->quit)
        pace_begin(&viewer->pace, &viewer->session, fmax(SLICE, clock->draw_seconds),
                   tools_longest_slice(&viewer->tools, &viewer->session));
}

/* A processor steps while the frame is drawn; a GPU would only do the two in turn. */
static spume_status take_frame(Viewer *viewer, Clock *clock, spume_error *error) {
    clock->drawn_at = system_seconds();
    frame_read_input(viewer);
    if (viewer->quit)
        return SPUME_OK;
    if (!spume_get_gl(viewer->session.sim))
        step(viewer, clock);
    viewer->session.changed = false;
    double start = system_seconds();
    TRY(frame_draw(viewer, error));
    double seconds = fmin(system_seconds() - start, LONGEST_SLICE);
    clock->draw_seconds = fmax(seconds, 0.8 * clock->draw_seconds); /* some only draw the panel */
    step(viewer, clock);
    if (viewer->session.replay.run)
        replay_play(&viewer->session, viewer->pace.rate);
    return SPUME_OK;
}

/* Only what is new is drawn, so a paused window costs nothing. */
static bool wants_frame(Viewer *viewer, Clock *clock) {
    Session *session = &viewer->session;
    bool notice_shown = system_seconds() < session->notice.at + NOTICE_SECONDS;
    session->changed |= window_take_damage(viewer->window) || notice_shown != clock->notice_shown;
    clock->notice_shown = notice_shown;
    return session->changed || window_has_input(viewer->window) ||
           (!viewer->surface.minimised && backdrop_wants_refining(viewer->backdrop, session)) ||
           (!session->busy && (!session->paused || pace_wants_single(&viewer->pace)));
}

static spume_status run(Viewer *viewer, spume_error *error) {
    Session *session = &viewer->session;
    Clock clock = {0};
    const spume_error *failure = &session->device_failure;
    while (!viewer->quit && !window_is_closing(viewer->window) && !system_interrupted() &&
           !failure->status) {
        pace_poll(&viewer->pace, session);
        if (watch_changed(&viewer->watch))
            viewer->requests.source = viewer->source;
        if (!session->busy)
            requests_serve(viewer);
        double interval = needs_polling(session) ? 2 * SLICE : 0.9 * viewer->surface.period;
        bool wanted = wants_frame(viewer, &clock);
        if (wanted && system_seconds() >= clock.drawn_at + interval)
            TRY(take_frame(viewer, &clock, error));
        double poll = fmax(POLL, system_shortest_wait());
        window_wait(needs_polling(session) ? POLL / 10 : wanted || session->busy ? poll : IDLE);
    }
    return failure->status;
}

spume_status command_view(App *app, spume_error *error) {
    Viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer)
        return OUT_OF_MEMORY(error);
    viewer->app = app;
    spume_status status = start(viewer, error);
    if (status == SPUME_OK) {
        status = run(viewer, error);
        requests_finish(viewer); /* a video is worth keeping after a failure too */
    }
    if (status == SPUME_OK)
        session_log(&viewer->session, session_entry(&viewer->session, "quit"));
    const spume_error *failure = &viewer->session.device_failure;
    if (failure->status) /* whatever failed after it only follows from it */
        status = FAIL(error, failure->status, "%s", failure->message);
    finish(viewer);
    spume_status logged = journal_close(&viewer->session.journal, status ? NULL : error);
    free(viewer);
    return status ? status : logged;
}
