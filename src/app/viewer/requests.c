/* Does what the frames have asked for, while the simulation is between slices. Frames go on during
 * a task and may ask for more, so each request is taken off before it is served. */
#include "app/viewer/viewer.h"

#include "app/viewer/session/replay.h"

/* The error of the scene that runs stays up until its file is mended. */
static void open_source(Viewer *viewer, const char *source) {
    Session *session = &viewer->session;
    spume_error error;
    if (opening_open(viewer, source, &error) == SPUME_OK)
        return;
    session_note_failure(session, &error);
    session_log_text(session, "scene_error", "message", error.message);
    if (source != viewer->watch.path) {
        session_say(session, true, "%s", error.message);
        return;
    }
    console_say(session->console, SPUME_NOTE_WARNING, "%s", error.message);
    session->scene_error = error;
    session->changed = true;
}

typedef struct CrossCheck {
    spume_sim *sim;
    Verdict verdict;
    bool ok;
} CrossCheck;

static void judge(void *user, const spume_comparison *row) {
    Verdict *verdict = user;
    double share = row->error == 0 ? 0 : row->error / row->tolerance;
    verdict->mismatches += !row->ok;
    if (verdict->rows++ > 0 && share <= verdict->worst)
        return;
    verdict->worst = share;
    text_format(verdict->worst_name, sizeof verdict->worst_name, "%s, %s", row->pass, row->field);
}

static spume_status cross_check(void *argument, spume_error *error) {
    CrossCheck *check = argument;
    return spume_verify(check->sim, false, judge, &check->verdict, &check->ok, error);
}

static spume_status verify(Viewer *viewer, spume_error *error) {
    Session *session = &viewer->session;
    CrossCheck check = {session->sim, {.time = session->state.time}};
    TRY(session_do(session, (Task){"Cross-checking against the reference", cross_check, &check},
                   error));
    const Verdict *verdict = &check.verdict;
    viewer->verdict = *verdict;
    session_say(session, !check.ok, "%s agrees with the reference in %d of %d comparisons",
                session->settings.backend, verdict->rows - verdict->mismatches, verdict->rows);
    cJSON *entry = session_entry(session, "verify");
    cJSON_AddBoolToObject(entry, "ok", check.ok);
    cJSON_AddNumberToObject(entry, "comparisons", verdict->rows);
    session_log(session, entry);
    return SPUME_OK;
}

static void serve(Viewer *viewer, spume_status (*work)(Viewer *, spume_error *)) {
    spume_error error;
    if (work(viewer, &error) == SPUME_OK)
        return;
    session_note_failure(&viewer->session, &error);
    session_say(&viewer->session, true, "%s", error.message);
}

static void serve_actions(Viewer *viewer, Action first, Action end) {
    static spume_status (*const works[ACTION_COUNT])(Viewer *, spume_error *) = {
        [ACTION_RESET] = opening_reset,
        [ACTION_VERIFY] = verify,
        [ACTION_SAVE_STATE] = saving_state,
        [ACTION_SAVE_SCENE] = saving_scene,
        [ACTION_EXPORT_PROBES] = saving_probes};
    for (Action action = first; action < end; action++) {
        bool is_asked = viewer->requests.actions[action];
        viewer->requests.actions[action] = false;
        if (is_asked && (action == ACTION_RESET || !viewer->session.replay.run))
            serve(viewer, works[action]);
    }
}

static const char *take(const char **request) {
    const char *taken = *request;
    *request = NULL;
    return taken;
}

static void change_simulation(Viewer *viewer) {
    Session *session = &viewer->session;
    Requests *requests = &viewer->requests;
    if (requests->method)
        session_set(session, "solver.method", take(&requests->method));
    if (requests->scheme)
        session_set(session, "solver.scheme", take(&requests->scheme));
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        Slider *slider = &requests->sliders[knob];
        slider->is_applied = slider->pending;
        slider->pending = false;
        if (slider->is_applied)
            knob_turn(session, knob, slider->position);
        slider->is_applied = false;
    }
}

static void write_files(Viewer *viewer) {
    Requests *requests = &viewer->requests;
    for (; requests->screenshots > 0 && !pace_wants_single(&viewer->pace); requests->screenshots--)
        serve(viewer, saving_screenshot);
    serve_actions(viewer, ACTION_SAVE_STATE, ACTION_COUNT);
    serve(viewer, recording_serve);
}

void requests_serve(Viewer *viewer) {
    Session *session = &viewer->session;
    if (viewer->requests.source)
        open_source(viewer, take(&viewer->requests.source));
    if (!session->replay.run)
        change_simulation(viewer);
    serve_actions(viewer, ACTION_RESET, ACTION_SAVE_STATE);
    if (session->replay.run)
        replay_follow(session);
    else
        tools_act(&viewer->tools, session, &viewer->view);
    write_files(viewer);
    spume_error error;
    session_check(session, meter_update(&viewer->meter, session, viewer->backdrop, &error), &error);
}

bool requests_want_files(const Viewer *viewer) {
    bool wanted = viewer->requests.screenshots > 0 || viewer->recording;
    for (Action action = ACTION_SAVE_STATE; action < ACTION_COUNT; action++)
        wanted |= viewer->requests.actions[action];
    return wanted;
}

void requests_finish(Viewer *viewer) {
    Session *session = &viewer->session;
    viewer->pace.frames = viewer->pace.steps = 0;
    viewer->requests.recording = false;
    if (!requests_want_files(viewer))
        return;
    while (session->busy) {
        window_wait(0.001);
        pace_poll(&viewer->pace, session);
    }
    write_files(viewer);
}
