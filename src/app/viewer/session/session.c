#include "app/viewer/session/session.h"

#include "base/system.h"

#include <string.h>

static Scale measure(const spume_settings *settings) {
    Vec sides = vec_sub(vec_from(settings->tank_max), vec_from(settings->tank_min));
    Vec gravity = vec_from(settings->gravity);
    double tank = sides.x * (settings->dimensions == 3 ? sides.y : 1) * sides.z;
    double liquid = (double)settings->particles * settings->particle_mass / settings->density;
    return (Scale){.length = pow(tank, 1.0 / settings->dimensions),
                   .speed = settings->expected_speed,
                   .volume = liquid > 0 ? liquid : tank / 10,
                   .down = vec_length(gravity) > 0 ? vec_unit(gravity) : vec(0, 0, -1)};
}

spume_status session_start(Session *session, spume_scene *scene, spume_error *error) {
    spume_sim *sim = NULL;
    spume_status status = spume_create(scene, &session->options, &sim, error);
    if (scene != session->scene)
        spume_scene_destroy(status == SPUME_OK ? session->scene : scene);
    TRY(status);
    spume_destroy(session->sim);
    history_clear(&session->history);
    session->scene = scene;
    session->sim = sim;
    if (session->blow_up.status != SPUME_OK)
        session->paused = false;
    session->blow_up.status = SPUME_OK;
    session_refresh(session);
    session->scale = measure(&session->settings);
    return SPUME_OK;
}

void session_end(Session *session) {
    spume_destroy(session->sim);
    spume_scene_destroy(session->scene);
    history_clear(&session->history);
    session->sim = NULL;
    session->scene = NULL;
}

void session_refresh(Session *session) {
    spume_error error;
    spume_get_settings(session->sim, &session->settings, sizeof session->settings);
    spume_get_state(session->sim, &session->state, sizeof session->state);
    session_check(session, history_collect(&session->history, session->sim, &error), &error);
    session->revision++;
    session->changed = true;
}

bool session_set(Session *session, const char *key, const char *value) {
    spume_error error;
    bool done = spume_set(session->sim, key, value, &error) == SPUME_OK &&
                spume_scene_set(session->scene, key, value, &error) == SPUME_OK;
    session_refresh(session);
    /* The tools keep up with gravity that has been turned up. */
    Scale *scale = &session->scale;
    double gravity = vec_length(vec_from(session->settings.gravity));
    scale->speed = fmax(scale->speed, sqrt(gravity * scale->length / 2));
    if (!done) {
        session_note_failure(session, &error);
        session_say(session, true, "%s", error.message);
    }
    cJSON *entry = session_entry(session, done ? "set" : "refused");
    cJSON_AddStringToObject(entry, "key", key);
    cJSON_AddStringToObject(entry, "value", value);
    session_log(session, entry);
    return done;
}

void session_note_failure(Session *session, const spume_error *error) {
    if (error->status == SPUME_ERROR_DEVICE && session->device_failure.status == SPUME_OK)
        session->device_failure = *error;
}

bool session_check(Session *session, spume_status status, const spume_error *error) {
    if (status == SPUME_ERROR_UNSTABLE) {
        session->blow_up = *error;
        session->paused = session->changed = true;
        console_say(session->console, SPUME_NOTE_WARNING, "%s", error->message);
        session_log_text(session, "blow_up", "message", error->message);
    } else if (status != SPUME_OK) {
        session_note_failure(session, error);
        session_say(session, true, "%s", error->message);
    }
    return status == SPUME_OK;
}

void session_say(Session *session, bool bad, const char *format, ...) {
    Notice notice = {.bad = bad, .at = system_seconds()};
    va_list values;
    va_start(values, format);
    text_vformat(notice.text, sizeof notice.text, format, values);
    va_end(values);
    if (strcmp(notice.text, session->notice.text) != 0)
        console_say(session->console, bad ? SPUME_NOTE_WARNING : SPUME_NOTE_INFO, "%s",
                    notice.text);
    session_log_text(session, bad ? "warning" : "note", "message", notice.text);
    session->notice = notice;
    session->changed = true;
}

cJSON *session_entry(const Session *session, const char *event) {
    cJSON *entry = journal_begin(&session->journal, event);
    cJSON_AddNumberToObject(entry, "time", session->state.time);
    cJSON_AddNumberToObject(entry, "steps", (double)session->state.steps);
    cJSON_AddNumberToObject(entry, "particles", (double)session->state.particles);
    cJSON_AddNumberToObject(entry, "solids", (double)session->settings.solids);
    cJSON_AddNumberToObject(entry, "max_speed", session->state.max_speed);
    cJSON_AddNumberToObject(entry, "compression", session->state.compression);
    cJSON_AddBoolToObject(entry, "paused", session->paused);
    return entry;
}

void session_log(Session *session, cJSON *entry) {
    journal_write(&session->journal, entry);
}

void session_log_text(Session *session, const char *event, const char *name, const char *text) {
    cJSON *entry = session_entry(session, event);
    cJSON_AddStringToObject(entry, name, text);
    session_log(session, entry);
}
