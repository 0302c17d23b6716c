#include "schema/resolve.h"

#include "schema/stages.h"

#include <stdlib.h>

static spume_status run_stages(Reader *reader) {
    TRY(read_settings(reader));
    TRY(read_lists(reader));
    carry_to_start(reader);
    TRY(settle_spacing(reader));
    TRY(fit_to_shapes(reader));
    TRY(read_camera(reader));
    TRY(review_scene(reader));
    reader->scene->fingerprint = fingerprint_scene(reader);
    return SPUME_OK;
}

spume_status scene_resolve(const spume_scene *description, const Scene *previous,
                           const Listener *listener, Scene **scene, spume_error *error) {
    Reader reader = {.description = description,
                     .previous = previous,
                     .listener = listener,
                     .error = error,
                     .scene = calloc(1, sizeof(Scene)),
                     .parts = calloc(MAX_PARTS, sizeof(Part))};
    spume_status status = reader.scene && reader.parts ? run_stages(&reader) : OUT_OF_MEMORY(error);
    parts_free(&reader);
    free(reader.parts);
    if (status != SPUME_OK)
        scene_destroy(reader.scene);
    *scene = status == SPUME_OK ? reader.scene : NULL;
    return status;
}
