#include "model/model.h"

#include <stdlib.h>
#include <string.h>

/* Backends fetch up to four distances in a row at once, where they may need only the first two. */
enum { VOLUME_PADDING = 2 };

size_t model_node_count(const Shape *shape) {
    const int *size = shape->grid.size;
    return shape->kind == SHAPE_MESH ? (size_t)size[0] * (size_t)size[1] * (size_t)size[2] : 0;
}

static spume_status collect_volumes(Model *model, spume_error *error) {
    size_t total = VOLUME_PADDING;
    for (size_t k = 0; k < model_body_count(model); k++)
        total += model_node_count(model_body_shape(model, k));
    if (total > INT32_MAX)
        return description_fail(model->description, "solids", error, SPUME_ERROR_LIMIT,
                                "the meshes need %zu distances, and %d fit; use a larger spacing",
                                total, INT32_MAX);
    model->volumes = calloc(total, sizeof(float));
    if (!model->volumes)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < model_body_count(model); k++) {
        const Shape *shape = model_body_shape(model, k);
        if (model_node_count(shape))
            memcpy(model->volumes + model->volume_count, shape->grid.values,
                   model_node_count(shape) * sizeof(float));
        model->volume_count += model_node_count(shape);
    }
    model->volume_count += VOLUME_PADDING;
    return SPUME_OK;
}

spume_status model_resolve(Model *model, const spume_scene *description, const Model *previous,
                           const Listener *listener, spume_error *error) {
    TRY(description_copy(description, &model->description, error));
    TRY(scene_resolve(description, previous ? previous->scene : NULL, listener, &model->scene,
                      error));
    return collect_volumes(model, error);
}

void model_free(Model *model) {
    free(model->volumes);
    scene_destroy(model->scene);
    spume_scene_destroy(model->description);
}
