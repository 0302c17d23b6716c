#include "app/viewer/session/snapshot.h"

#include "app/viewer/session/orbit.h"
#include "base/file.h"
#include "base/sized.h"
#include "base/system_folder.h"

#include <stdlib.h>
#include <string.h>

/* The notes come last, so a folder that has them is whole. */
typedef enum Part { PART_CHECKPOINT, PART_SCENE, PART_SAMPLES, PART_NOTES, PART_COUNT } Part;

enum { NOTES_VERSION = 1, LARGEST_NOTES = 1 << 20 };

static SnapshotFile file_of(const char *folder, Part part) {
    static const char *const names[PART_COUNT] = {"checkpoint.spume", "scene.yaml", "samples.bin",
                                                  "viewer.json"};
    SnapshotFile file;
    text_format(file.path, sizeof file.path, "%s/%s", folder, names[part]);
    return file;
}

bool snapshot_exists(const char *folder) {
    return system_path_kind(file_of(folder, PART_NOTES).path, NULL) == PATH_FILE;
}

SnapshotFile snapshot_scene(const char *folder) {
    return file_of(folder, PART_SCENE);
}

/* ---- Writing -------------------------------------------------------------------------------- */

static spume_status write_bytes(const char *path, const void *bytes, size_t size,
                                spume_error *error) {
    FileWriter *file;
    TRY(file_begin(path, true, &file, error));
    if (size > 0)
        file_write(file, bytes, size);
    return file_commit(file, error);
}

/* With its spacing spelled out, since thrown bodies could change the one that a count gives. */
static spume_status write_scene(const Session *session, const char *path, spume_error *error) {
    spume_scene *copy = NULL;
    TRY(spume_scene_save(spume_get_scene(session->sim), path, error));
    TRY(spume_scene_open(path, &copy, error));
    spume_status status =
        spume_scene_set_numbers(copy, "spacing", &session->settings.spacing, 1, error);
    if (status == SPUME_OK)
        status = spume_scene_save(copy, path, error);
    spume_scene_destroy(copy);
    return status;
}

static spume_status write_notes(const Session *session, const spume_view *look, const char *path,
                                spume_error *error) {
    cJSON *notes = look_describe(look);
    bool is_whole =
        cJSON_AddNumberToObject(notes, "version", NOTES_VERSION) &&
        cJSON_AddNumberToObject(notes, "has_camera",
                                !same_camera(&look->camera, &session->settings.camera)) &&
        cJSON_AddNumberToObject(notes, "thrown", (double)session->thrown) &&
        cJSON_AddNumberToObject(notes, "tool_speed", session->scale.speed) &&
        cJSON_AddNumberToObject(notes, "volume", session->scale.volume);
    journal_add_numbers(notes, "down", session->scale.down.at, 3);
    char *text = is_whole ? cJSON_Print(notes) : NULL;
    spume_status status =
        text ? write_bytes(path, text, strlen(text), error) : OUT_OF_MEMORY(error);
    cJSON_free(text);
    cJSON_Delete(notes);
    return status;
}

static spume_status write_parts(const Session *session, const spume_view *look, const char *folder,
                                spume_error *error) {
    const History *history = &session->history;
    TRY(spume_save(session->sim, file_of(folder, PART_CHECKPOINT).path, error));
    TRY(write_scene(session, file_of(folder, PART_SCENE).path, error));
    TRY(write_bytes(file_of(folder, PART_SAMPLES).path, history->values,
                    history->rows * history->width * sizeof(double), error));
    return write_notes(session, look, file_of(folder, PART_NOTES).path, error);
}

spume_status snapshot_write(const Session *session, const spume_view *look, const char *folder,
                            spume_error *error) {
    if (system_path_kind(folder, NULL) != PATH_NOTHING)
        return FAIL(error, SPUME_ERROR_WRITE, "%s: cannot write: it exists", folder);
    if (!system_make_folder(folder))
        return file_write_failed(folder, error);
    spume_status status = write_parts(session, look, folder, error);
    if (status == SPUME_OK)
        return SPUME_OK;
    for (Part part = 0; part < PART_COUNT; part++)
        system_remove(file_of(folder, part).path);
    system_remove_folder(folder);
    return status;
}

/* ---- Reading -------------------------------------------------------------------------------- */

typedef struct Notes {
    spume_view look;
    double version, has_camera, thrown;
    Scale scale; /* 0 where they do not say */
} Notes;

static spume_status read_members(const cJSON *json, const Arguments *arguments, const char *path,
                                 Notes *notes, spume_error *error) {
    TRY(json_read_numbers(json, "version", &notes->version, 1, 1e9, path, error));
    if (notes->version > NOTES_VERSION)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: a later version of Spume wrote this", path);
    TRY(json_read_numbers(json, "has_camera", &notes->has_camera, 1, 1, path, error));
    TRY(json_read_numbers(json, "thrown", &notes->thrown, 1, 1e9, path, error));
    TRY(json_read_numbers(json, "tool_speed", &notes->scale.speed, 1, 1e9, path, error));
    TRY(json_read_numbers(json, "volume", &notes->scale.volume, 1, 1e27, path, error));
    TRY(json_read_numbers(json, "down", notes->scale.down.at, 3, 1, path, error));
    return look_read(&notes->look, json, arguments, path, error);
}

static spume_status read_notes(const char *path, const Arguments *arguments, Notes *notes,
                               spume_error *error) {
    char *text = NULL;
    size_t size = 0;
    TRY(file_read(path, LARGEST_NOTES, &text, &size, error));
    const char *end = text;
    cJSON *json = cJSON_ParseWithOpts(text, &end, true);
    int line = 1;
    for (const char *letter = text; letter < end && *letter; letter++)
        line += *letter == '\n';
    spume_status status = cJSON_IsObject(json) ? read_members(json, arguments, path, notes, error)
                                               : FAIL(error, SPUME_ERROR_INPUT,
                                                      "%s:%d: this is no JSON object", path, line);
    cJSON_Delete(json);
    free(text);
    return status;
}

static spume_status read_samples(History *history, const char *path, spume_error *error) {
    char *bytes = NULL;
    size_t size = 0, row_bytes = history->width * sizeof(double);
    if (row_bytes == 0)
        return SPUME_OK;
    TRY(file_read(path, HISTORY_VALUES * sizeof(double), &bytes, &size, error));
    spume_status status = FAIL(error, SPUME_ERROR_INPUT, "%s: it ends within a row", path);
    if (size % row_bytes == 0) {
        history->rows = 0;
        status = history_append(history, (const double *)(void *)bytes, size / row_bytes, error);
    }
    free(bytes);
    return status;
}

/* A reset starts without the thrown bodies. */
static void take_over(Session *session, const Notes *notes) {
    while ((double)session->thrown < notes->thrown && session->thrown < session->settings.solids) {
        char key[32];
        text_format(key, sizeof key, "solids.%zu", session->settings.solids - ++session->thrown);
        spume_scene_set(session->scene, key, NULL, NULL);
    }
    if (notes->scale.speed > 0)
        session->scale.speed = notes->scale.speed;
    if (notes->scale.volume > 0)
        session->scale.volume = notes->scale.volume;
    if (vec_length(notes->scale.down) > 0)
        session->scale.down = vec_unit(notes->scale.down);
    session_refresh(session);
}

spume_status snapshot_open(Session *session, const char *folder, spume_scene *scene,
                           const Arguments *arguments, spume_view *look, bool *has_camera,
                           spume_error *error) {
    Notes notes = {.look = *look};
    spume_status status = read_notes(file_of(folder, PART_NOTES).path, arguments, &notes, error);
    if (status != SPUME_OK) {
        spume_scene_destroy(scene);
        return status;
    }
    TRY(session_start(session, scene, file_of(folder, PART_CHECKPOINT).path, error));
    take_over(session, &notes);
    *look = notes.look;
    *has_camera = notes.has_camera != 0;
    spume_error loss;
    if (read_samples(&session->history, file_of(folder, PART_SAMPLES).path, &loss) != SPUME_OK)
        session_say(session, true, "%s; the plots start from here", loss.message);
    return SPUME_OK;
}
