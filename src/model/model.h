/* What stays the same while a scene runs. Passes and host code only read it. */
#ifndef SPUME_MODEL_MODEL_H
#define SPUME_MODEL_MODEL_H

#include "model/settings.h"

typedef struct Model {
    spume_scene *description;
    Scene *scene;
    float *volumes; /* all meshes' distances, in the order of their colliders */
    size_t volume_count;
    Settings settings; /* follows from the rest, and is derived again when more speed is expected */
} Model;

/* Resolves a copy of the description, but leaves the settings. What `previous` (which may be NULL)
 * has baked is taken from it. Free it after a failure too. */
spume_status model_resolve(Model *model, const spume_scene *description, const Model *previous,
                           const Listener *listener, spume_error *error);
void model_free(Model *model);

static inline bool model_has(const Model *model, unsigned option) {
    return settings_have(&model->settings, option);
}

/* The tank and the solids. */
static inline size_t model_body_count(const Model *model) {
    return 1 + model->scene->solid_count;
}

static inline const Shape *model_body_shape(const Model *model, size_t body) {
    return &scene_body(model->scene, body)->shape;
}

/* How many of the volumes are a shape's. */
size_t model_node_count(const Shape *shape);

#endif
