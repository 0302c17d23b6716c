#include "scene/scene.h"

#include <stdlib.h>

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
    for (size_t i = 0; i < scene->file_count; i++)
        free(scene->files[i].path);
    free(scene->files);
    free(scene->fluids);
    free(scene->solids);
    free(scene->emitters);
    free(scene->drains);
    free(scene->probes);
    free(scene);
}
