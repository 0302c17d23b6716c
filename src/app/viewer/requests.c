/* Does what the frames have asked for, while the simulation is between slices. */
#include "app/viewer/viewer.h"

#include "app/setup.h"
#include "app/viewer/session/orbit.h"
#include "base/system_path.h"

static void begin_anew(Viewer *viewer, const char *event) {
    Session *session = &viewer->session;
    tools_clear(&viewer->tools);
    meter_restart(&viewer->meter, session);
    viewer->verdict.rows = 0;
    framing_update_view(viewer);
    cJSON *entry = session_entry(session, event);
    cJSON_AddStringToObject(entry, "scene", viewer->source);
    cJSON_AddStringToObject(entry, "backend", session->settings.backend);
    session_log(session, entry);
}

static bool same_viewpoint(const spume_settings *a, const spume_settings *b) {
    return a->dimensions == b->dimensions && same_point(a->tank_min, b->tank_min) &&
           same_point(a->tank_max, b->tank_max) && same_camera(&a->camera, &b->camera);
}

spume_status requests_open(Viewer *viewer, const char *source, spume_error *error) {
    Session *session = &viewer->session;
    spume_settings before = session->settings;
    Watch watch = watch_start(source); /* before reading, so that no change slips between */
    spume_scene *scene = NULL;
    TRY(source == viewer->first_source ? setup_scene(viewer->app, source, &scene, error)
                                       : spume_scene_open(source, &scene, error));
    TRY(session_start(session, scene, error));
    if (!viewer->source)
        viewer->look = setup_view(viewer->app, session->sim);
    else if (source != viewer->source || !same_viewpoint(&before, &session->settings))
        viewer->look.camera = session->settings.camera;
    viewer->source = source;
    viewer->watch = watch;
    session->scene_error.status = SPUME_OK;
    char title[256];
    text_format(title, sizeof title, "Spume - %s", system_file_name(source));
    window_show(viewer->window, title);
    begin_anew(viewer, "load");
    return SPUME_OK;
}

/* The error of the scene that runs stays up until its file is mended. */
static void open_scene(Viewer *viewer, const char *source) {
    Session *session = &viewer->session;
    spume_error error;
    if (requests_open(viewer, source, &error) == SPUME_OK)
        return;
    session_note_failure(session, &error);
    session_log_text(session, "scene_error", "message", error.message);
    if (source != viewer->source) {
        session_say(session, true, "%s", error.message);
        return;
    }
    console_say(session->console, SPUME_NOTE_WARNING, "%s", error.message);
    session->scene_error = error;
    session->changed = true;
}

static spume_status reset(Viewer *viewer, spume_error *error) {
    Session *session = &viewer->session;
    Vec down = session->scale.down;
    TRY(session_start(session, session->scene, error));
    session->scale.down = down; /* gravity may have been turned down to nothing */
    begin_anew(viewer, "reset");
    return SPUME_OK;
}

static void judge(void *user, const spume_comparison *row) {
    Verdict *verdict = user;
    double share = row->error == 0 ? 0 : row->error / row->tolerance;
    verdict->mismatches += !row->ok;
    if (verdict->rows++ > 0 && share <= verdict->worst)
        return;
    verdict->worst = share;
    text_format(verdict->worst_name, sizeof verdict->worst_name, "%s, %s", row->pass, row->field);
}

static spume_status verify(Viewer *viewer, spume_error *error) {
    Session *session = &viewer->session;
    Verdict *verdict = &viewer->verdict;
    bool ok = false;
    *verdict = (Verdict){.time = session->state.time};
    TRY(spume_verify(session->sim, false, judge, verdict, &ok, error));
    session_say(session, !ok, "%s agrees with the reference in %d of %d comparisons",
                session->settings.backend, verdict->rows - verdict->mismatches, verdict->rows);
    cJSON *entry = session_entry(session, "verify");
    cJSON_AddBoolToObject(entry, "ok", ok);
    cJSON_AddNumberToObject(entry, "comparisons", verdict->rows);
    session_log(session, entry);
    return SPUME_OK;
}

static void serve(Viewer *viewer, bool *asked, spume_status (*work)(Viewer *, spume_error *)) {
    spume_error error;
    if (*asked && work(viewer, &error) != SPUME_OK) {
        session_note_failure(&viewer->session, &error);
        session_say(&viewer->session, true, "%s", error.message);
    }
    *asked = false;
}

void requests_serve(Viewer *viewer) {
    Session *session = &viewer->session;
    Requests *requests = &viewer->requests;
    if (requests->source)
        open_scene(viewer, requests->source);
    if (requests->method)
        session_set(session, "solver.method", requests->method);
    if (requests->scheme)
        session_set(session, "solver.scheme", requests->scheme);
    requests->source = requests->scheme = requests->method = NULL;
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        Slider *slider = &requests->sliders[knob];
        if (slider->pending)
            knob_turn(session, knob, slider->position);
        slider->pending = false;
    }
    serve(viewer, &requests->reset, reset);
    tools_act(&viewer->tools, session, &viewer->view);
    serve(viewer, &requests->verify, verify);
    for (; requests->screenshots > 0 && !pace_wants_single(&viewer->pace); requests->screenshots--)
        serve(viewer, &(bool){true}, saving_screenshot);
    serve(viewer, &requests->save, saving_scene);
    spume_error error;
    session_check(session, meter_update(&viewer->meter, session, viewer->backdrop, &error), &error);
}

void requests_finish(Viewer *viewer) {
    for (int k = 0; k < viewer->requests.screenshots; k++)
        serve(viewer, &(bool){true}, saving_screenshot);
    serve(viewer, &viewer->requests.save, saving_scene);
}

const char *requests_slow_task(const Requests *requests) {
    if (requests->source)
        return "Loading…";
    if (requests->sliders[KNOB_PARTICLES].pending)
        return "Resampling…";
    return requests->verify ? "Cross-checking against the reference…" : NULL;
}
