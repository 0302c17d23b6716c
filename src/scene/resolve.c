#include "scene/stages.h"

#include <stdlib.h>

static spume_status run_stages(Reader *reader) {
    TRY(read_settings(reader));
    TRY(read_lists(reader));
    TRY(settle_spacing(reader));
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

static void free_solid(Solid *solid) {
    free(solid->name);
    free(solid->motion.rows);
    shape_free(&solid->shape);
}

void scene_destroy(Scene *scene) {
    if (!scene)
        return;
    free_solid(&scene->tank);
    for (size_t i = 0; i < scene->solid_count; i++)
        free_solid(&scene->solids[i]);
    for (size_t i = 0; i < scene->fluid_count; i++)
        shape_free(&scene->fluids[i].shape);
    for (size_t i = 0; i < scene->probe_count; i++)
        free(scene->probes[i].name);
    free(scene->fluids);
    free(scene->solids);
    free(scene->emitters);
    free(scene->drains);
    free(scene->probes);
    free(scene);
}
