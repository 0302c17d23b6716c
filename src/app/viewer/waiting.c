/* A task gets a thread, and with it the library and its GL context. Meanwhile the window answers,
 * with the last picture and what the session has copied of the simulation. */
#include "app/viewer/viewer.h"

#include "base/system_program.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Wall seconds. Most tasks are over before a frame is missed. */
static const double PATIENCE = 0.1, REDRAW = 0.1, POLL = 0.001;

typedef struct Worker {
    const Task *task;
    Window *window;
    spume_error result;
    atomic_bool done;
} Worker;

static void work(void *argument) {
    Worker *worker = argument;
    window_use(worker->window, CONTEXT_LIBRARY);
    worker->result.status = worker->task->work(worker->task->argument, &worker->result);
    window_use(worker->window, CONTEXT_NONE);
    atomic_store(&worker->done, true);
}

void waiting_note(void *user, spume_note kind, const char *text) {
    Viewer *viewer = user;
    if (kind != SPUME_NOTE_WARNING && !viewer->session.sim)
        console_note(&viewer->app->console, kind, text);
    else if (kind == SPUME_NOTE_WARNING && viewer->session.task)
        text_append(&viewer->waiting.notes, "%s\n", text);
    else if (kind == SPUME_NOTE_WARNING)
        session_say(&viewer->session, true, "%s", text);
}

void waiting_progress(void *user, const char *task, double fraction) {
    Viewer *viewer = user;
    console_progress(&viewer->app->console, task, fraction);
    atomic_store(&viewer->waiting.progress, fraction);
}

static void tell_notes(Viewer *viewer) {
    Text *notes = &viewer->waiting.notes;
    for (size_t at = 0; at < notes->length;) {
        size_t length = strcspn(notes->data + at, "\n");
        session_say(&viewer->session, true, "%.*s", (int)length, notes->data + at);
        at += length + 1;
    }
    text_free(notes);
    *notes = (Text){0};
}

/* The library's work cannot be called off, and exit() would tear the driver down under it. */
static void abandon(Viewer *viewer) {
    session_log(&viewer->session, session_entry(&viewer->session, "quit"));
    system_end_if_ctrl_c();
    _Exit(EXIT_SUCCESS);
}

static void keep_window_alive(Viewer *viewer, const Worker *worker) {
    double drawn_at = -INFINITY;
    while (!atomic_load(&worker->done)) {
        window_wait(POLL);
        if (system_seconds() < viewer->waiting.began_at + PATIENCE)
            continue;
        viewer->quit |= window_is_closing(viewer->window) || system_interrupted();
        if (viewer->quit && !worker->task->writes && !requests_want_files(viewer))
            abandon(viewer);
        bool is_stale = window_take_damage(viewer->window) || window_has_input(viewer->window);
        if (system_seconds() < drawn_at + (is_stale ? viewer->surface.period : REDRAW))
            continue;
        drawn_at = system_seconds();
        window_show(viewer->window, NULL);
        frame_read_input(viewer);
        spume_error error;
        if (frame_draw(viewer, &error) != SPUME_OK)
            session_note_failure(&viewer->session, &error);
    }
}

spume_status waiting_stand_by(void *user, const Task *task, spume_error *error) {
    Viewer *viewer = user;
    Worker worker = {task, viewer->window};
    viewer->waiting.began_at = system_seconds();
    atomic_store(&viewer->waiting.progress, NAN);
    window_use(viewer->window, CONTEXT_NONE);
    Thread *thread = thread_start(work, &worker);
    if (thread) {
        keep_window_alive(viewer, &worker);
        thread_join(thread);
    } else {
        error_set(&worker.result, SPUME_ERROR_MEMORY, "cannot start a thread to work on");
    }
    window_use(viewer->window, CONTEXT_LIBRARY);
    tell_notes(viewer);
    if (worker.result.status != SPUME_OK && error)
        *error = worker.result;
    return worker.result.status;
}
