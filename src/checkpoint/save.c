#include "checkpoint/checkpoint.h"
#include "checkpoint/contents.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE = 65536 };

/* In pieces, so that saving needs no second copy of the particles. */
static void put_field(ArchiveWriter *writer, const State *state, FieldId field, void *piece) {
    size_t count = state->control.count;
    Array array = contents_of_field(field, piece, count);
    archive_put_title(writer, &array);
    for (size_t first = 0; first < count; first += PIECE) {
        array.count = count - first < PIECE ? count - first : PIECE;
        state->backend->ops->read(state->backend, field, first, array.count, piece);
        archive_put_rows(writer, &array);
    }
}

static spume_status write_all(const Model *model, State *state, void *piece, const char *path,
                              spume_error *error) {
    ArchiveWriter writer;
    TRY(archive_begin(&writer, path, model->scene->fingerprint, error));
    const char *scheme = scene_scheme_name(model->scene);
    archive_put(&writer, &(Array){"scheme", TYPE_U8, (void *)scheme, strlen(scheme), 1, 1});
    archive_put(&writer,
                &(Array){"linked_files", TYPE_U32, &model->scene->linked_fingerprint, 1, 1});
    archive_put(&writer,
                &(Array){"first_defaults", TYPE_U8, &model->description->has_first_defaults, 1, 1});
    Array arrays[MAX_ARRAYS];
    size_t count = contents_of(model, state, arrays);
    for (size_t k = 0; k < count; k++)
        archive_put(&writer, &arrays[k]);
    for (int field = 0; field < STATE_FIELDS; field++)
        if (field_exists((FieldId)field, model->settings.options))
            put_field(&writer, state, (FieldId)field, piece);
    spume_status status = device_check_reads(state->device, error);
    if (status == SPUME_OK)
        return archive_commit(&writer, error);
    file_abandon(writer.file);
    return status;
}

spume_status checkpoint_save(Engine *engine, const char *path, spume_error *error) {
    if (engine->state.control.fault)
        return FAIL(error, SPUME_ERROR_UNSTABLE, "%s: a simulation that has blown up is not saved",
                    path);
    void *piece = malloc(PIECE * sizeof(Float4));
    spume_status status = piece ? write_all(&engine->model, &engine->state, piece, path, error)
                                : OUT_OF_MEMORY(error);
    free(piece);
    return status;
}
