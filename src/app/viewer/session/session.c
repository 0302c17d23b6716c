#include "app/viewer/session/session.h"

#include "base/system.h"

#include <stdlib.h>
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

spume_status session_do(Session *session, Task task, spume_error *error) {
    if (!session->stand_by)
        return task.work(task.argument, error);
    session->task = &task;
    spume_status status = session->stand_by(session->options.user, &task, error);
    session->task = NULL;
    session->changed = true;
    return status;
}

typedef struct Creation {
    const spume_scene *scene;
    const char *checkpoint;
    const spume_options *options;
    spume_sim *sim;
    History history;
} Creation;

static spume_status create(void *argument, spume_error *error) {
    Creation *made = argument;
    TRY(made->checkpoint
            ? spume_resume(made->scene, made->checkpoint, made->options, &made->sim, error)
            : spume_create(made->scene, made->options, &made->sim, error));
    return history_start(&made->history, made->sim, error);
}

static void drop_simulation(Session *session) {
    if (!session->replay.run)
        spume_destroy(session->sim);
    spume_run_destroy(session->replay.run);
    free(session->replay.frames);
    history_clear(&session->history);
    session->replay = (Replay){0};
    session->sim = NULL;
}

void session_adopt(Session *session, spume_sim *sim, History history) {
    drop_simulation(session);
    session->sim = sim;
    session->history = history;
    session->thrown = 0;
    session->shake_frequency = 0;
    if (session->blow_up.status != SPUME_OK)
        session->paused = false;
    session->blow_up.status = SPUME_OK;
    text_format(session->device, sizeof session->device, "%s", spume_get_device(sim));
    session_refresh(session);
    session->scale = measure(&session->settings);
}

spume_status session_start(Session *session, spume_scene *scene, const char *checkpoint,
                           spume_error *error) {
    Creation made = {scene, checkpoint, &session->options};
    spume_status status = session_do(session, (Task){"Loading", create, &made}, error);
    if (scene != session->scene)
        spume_scene_destroy(status == SPUME_OK ? session->scene : scene);
    if (status != SPUME_OK) {
        spume_destroy(made.sim);
        return status;
    }
    session->scene = scene;
    session_adopt(session, made.sim, made.history);
    return SPUME_OK;
}

void session_end(Session *session) {
    drop_simulation(session);
    spume_scene_destroy(session->scene);
    free(session->bodies);
    session->scene = NULL;
    session->bodies = NULL;
}

void session_pause(Session *session, bool paused) {
    if (session->paused == paused || session->blow_up.status != SPUME_OK)
        return;
    session->paused = paused;
    session->changed = true;
    session_log(session, session_entry(session, paused ? "pause" : "resume"));
}

static spume_status list_bodies(Session *session, spume_error *error) {
    size_t solids = session->settings.solids, first_thrown = solids - session->thrown;
    FreeBody *bodies = realloc(session->bodies, (solids + 1) * sizeof *bodies);
    session->body_count = 0;
    if (!bodies)
        return OUT_OF_MEMORY(error);
    session->bodies = bodies;
    for (size_t index = 0; index < solids; index++) {
        spume_solid solid;
        TRY(spume_get_solid(session->sim, (int)index, &solid, sizeof solid, error));
        if (solid.density == 0)
            continue;
        FreeBody *body = &bodies[session->body_count++];
        *body = (FreeBody){(int)index, solid.density};
        if (index < first_thrown)
            text_format(body->name, sizeof body->name, "%s", solid.name);
        else
            text_format(body->name, sizeof body->name, "thrown body %zu", 1 + index - first_thrown);
    }
    return SPUME_OK;
}

const FreeBody *session_chosen_body(const Session *session) {
    for (size_t k = 0; k < session->body_count; k++)
        if (session->bodies[k].index == session->chosen)
            return &session->bodies[k];
    return session->body_count > 0 ? session->bodies : NULL;
}

void session_refresh(Session *session) {
    spume_error error;
    spume_get_settings(session->sim, &session->settings, sizeof session->settings);
    spume_get_state(session->sim, &session->state, sizeof session->state);
    session_check(session, history_collect(&session->history, session->sim, &error), &error);
    session_check(session, list_bodies(session, &error), &error);
    session->revision++;
    session->changed = true;
}

typedef struct Change {
    spume_sim *sim;
    spume_scene *scene; /* NULL for what it lacks */
    const char *key, *value;
} Change;

static spume_status make_change(void *argument, spume_error *error) {
    const Change *change = argument;
    TRY(spume_set(change->sim, change->key, change->value, error));
    return change->scene ? spume_scene_set(change->scene, change->key, change->value, error)
                         : SPUME_OK;
}

static bool apply(Session *session, Change change) {
    spume_error error;
    const char *title = strcmp(change.key, "spacing") == 0 ? "Resampling" : "Changing";
    bool done = session_do(session, (Task){title, make_change, &change}, &error) == SPUME_OK;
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
    cJSON_AddStringToObject(entry, "key", change.key);
    cJSON_AddStringToObject(entry, "value", change.value ? change.value : "null");
    session_log(session, entry);
    return done;
}

bool session_set(Session *session, const char *key, const char *value) {
    return apply(session, (Change){session->sim, session->scene, key, value});
}

bool session_set_solid(Session *session, int solid, const char *key, double value) {
    char path[64];
    char text[32];
    text_format(path, sizeof path, "solids.%d.%s", solid, key);
    text_format(text, sizeof text, "%.6g", value);
    bool is_thrown = (size_t)solid + session->thrown >= session->settings.solids;
    return apply(session, (Change){session->sim, is_thrown ? NULL : session->scene, path, text});
}

VectorText session_vector(const Session *session, Vec vector, int digits) {
    VectorText written;
    if (session->settings.dimensions == 2)
        text_format(written.text, sizeof written.text, "[%.*g, %.*g]", digits, vector.x, digits,
                    vector.z);
    else
        text_format(written.text, sizeof written.text, "[%.*g, %.*g, %.*g]", digits, vector.x,
                    digits, vector.y, digits, vector.z);
    return written;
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
