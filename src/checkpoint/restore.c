#include "checkpoint/checkpoint.h"
#include "checkpoint/contents.h"
#include "checkpoint/format_1.h"
#include "sim/fill.h"

#include <stdlib.h>
#include <string.h>

/* How the run that wrote a checkpoint read its scene. */
typedef struct Reading {
    bool is_fast, has_first_defaults;
    bool has_former_keys; /* those that a built-in scene had then */
} Reading;

/* It is made anew, since the spacing for a number of particles depends on the scheme. */
static spume_status create_as_read(const Engine *present, Reading reading, Engine **engine,
                                   spume_error *error) {
    spume_scene *edited;
    TRY(description_copy(present->model.description, &edited, error));
    edited->has_first_defaults = reading.has_first_defaults;
    spume_status status =
        reading.is_fast ? spume_scene_set(edited, "solver.scheme", "fast", error) : SPUME_OK;
    if (status == SPUME_OK && reading.has_former_keys)
        status = format_1_restore_keys(edited, error);
    if (status == SPUME_OK)
        status = engine_create(present->state.device, edited, NULL, NULL, engine, error);
    spume_scene_destroy(edited);
    return status;
}

/* A run continues under the scheme and the defaults that it began with, whatever they have become.
 * A checkpoint that names no scheme is of the fast one. */
static spume_status create_engine(const Engine *present, const Archive *archive,
                                  const Listener *listener, Engine **engine, spume_error *error) {
    const Scene *scene = present->model.scene;
    const Array *name = archive_find(archive, "scheme");
    char scheme[16] = "fast";
    if (name)
        text_format(scheme, sizeof scheme, "%.*s", (int)fmin((double)name->count, sizeof scheme),
                    (const char *)name->values);
    uint8_t first_defaults = archive->version == 1;
    TRY(archive_get(archive, &(Array){"first_defaults", TYPE_U8, &first_defaults, 1, 1}, false,
                    error));
    Reading reading = {strcmp(scheme, "fast") == 0, first_defaults != 0};
    bool is_same = strcmp(scheme, scene_scheme_name(scene)) == 0;
    if (is_same && archive->fingerprint == scene->fingerprint &&
        reading.has_first_defaults == present->model.description->has_first_defaults)
        return engine_create(present->state.device, present->model.description, present, NULL,
                             engine, error);
    if (!is_same && (!reading.is_fast || scene->solver.scheme != SCHEME_UNSET))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s: the checkpoint was written under the scheme '%s', and the simulation has "
                    "'%s'; start it with no solver.scheme",
                    archive->path, scheme, scene_scheme_name(scene));
    for (int attempt = 0; attempt <= reading.is_fast; attempt++) {
        reading.has_former_keys = attempt > 0;
        TRY(create_as_read(present, reading, engine, error));
        if ((*engine)->model.scene->fingerprint == archive->fingerprint) {
            if (!is_same)
                tell(listener, SPUME_NOTE_INFO,
                     "%s continues under the fast scheme, which wrote it", archive->path);
            return SPUME_OK;
        }
        engine_destroy(*engine);
        *engine = NULL;
    }
    return FAIL(error, SPUME_ERROR_INPUT,
                "%s: the checkpoint is of another scene; only duration, output, camera, looks "
                "and spacing may differ",
                archive->path);
}

static spume_status check_linked_files(const Archive *archive, const Scene *scene,
                                       spume_error *error) {
    uint32_t linked = scene->linked_fingerprint;
    TRY(archive_get(archive, &(Array){"linked_files", TYPE_U32, &linked, 1, 1}, false, error));
    if (linked == scene->linked_fingerprint)
        return SPUME_OK;
    return FAIL(error, SPUME_ERROR_INPUT,
                "%s: the checkpoint is of another scene: a file that a mesh refers to, such as a "
                "glTF's .bin, has changed",
                archive->path);
}

static spume_status read_state(const Archive *archive, const Model *model, State *state,
                               spume_error *error) {
    Progress *progress = &state->progress;
    *progress = (Progress){0};
    for (size_t column = 0; column < MAX_COLUMNS; column++)
        state->tallies[column] = tally_empty();
    for (size_t body = 0; body < model_body_count(model); body++)
        bodies_state(state->bodies, body)->lag = (Lag){0};
    Array arrays[MAX_ARRAYS];
    size_t count = contents_of(model, state, arrays);
    for (size_t k = 0; k < count; k++)
        TRY(archive_get(archive, &arrays[k], strcmp(arrays[k].name, "bodies.position") == 0,
                        error));
    if (!(progress->time >= 0 && progress->spacing > 0 && progress->step_scale > 0) ||
        !isfinite(progress->time + progress->speed_floor + vec_length(progress->origin)))
        return archive_damaged(archive, "progress", error);
    return SPUME_OK;
}

/* A field that is newer than the checkpoint starts as zero. */
static spume_status read_particles(const Archive *archive, const State *state, Particles *particles,
                                   spume_error *error) {
    const Array *ids = archive_find(archive, contents_of_field(FIELD_id, NULL, 0).name);
    size_t count = ids ? ids->count : 0;
    TRY(particles_reserve(particles, count, error));
    for (int field = 0; field < STATE_FIELDS; field++) {
        Array array = contents_of_field((FieldId)field, particles->field[field], count);
        TRY(archive_get(archive, &array, field < BASIC_FIELDS, error));
    }
    particles->count = count;
    for (size_t i = 0; i < count; i++)
        if (particles->id[i] >= state->progress.next_id)
            return archive_damaged(archive, "particles.id", error);
    return SPUME_OK;
}

static spume_status continue_from(Archive *archive, Engine *engine, Particles *particles,
                                  const Listener *listener, spume_error *error) {
    const Model *model = &engine->model;
    State *state = &engine->state;
    if (archive->version < FORMAT_VERSION)
        TRY(format_1_list(archive, model->scene, error));
    TRY(check_linked_files(archive, model->scene, error));
    TRY(read_state(archive, model, state, error));
    TRY(engine_derive_settings(engine, NULL, error));
    /* Tables were joined by straight lines then. */
    for (size_t body = 0; archive->version == 1 && body < model_body_count(model); body++)
        bodies_rejoin(state->bodies, body, state->progress.time,
                      model->settings.expected_speed / 10);
    TRY(read_particles(archive, state, particles, error));
    if (state->progress.spacing != model->scene->spacing)
        return engine_convert(engine, particles, listener, error);
    /* The room to grow is kept if it fits this device. */
    if (state_check_count(model, state, (double)state->progress.capacity, NULL) != SPUME_OK)
        state->progress.capacity = 0;
    return engine_load(engine, particles, error);
}

spume_status checkpoint_restore(const Engine *present, const char *path, const Listener *listener,
                                Engine **engine, spume_error *error) {
    Archive archive = {0};
    Particles particles = {0};
    *engine = NULL;
    spume_status status = archive_open(&archive, path, error);
    if (status == SPUME_OK)
        status = create_engine(present, &archive, listener, engine, error);
    if (status == SPUME_OK)
        status = continue_from(&archive, *engine, &particles, listener, error);
    free(archive.data);
    particles_free(&particles);
    return status;
}
