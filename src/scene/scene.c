#include "scene/scene.h"

#include "base/sized.h"

#include <stdlib.h>

static void free_solid(Solid *solid) {
    free(solid->name);
    free(solid->motion.rows);
    free(solid->motion.wave.harmonics);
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
    for (int channel = 0; channel < CAMERA_CHANNELS; channel++)
        free(scene->camera_motion.knots[channel]);
    for (size_t i = 0; i < scene->emitter_count; i++) {
        free(scene->emitters[i].rates.rows);
        free(scene->emitters[i].motion.rows);
        free(scene->emitters[i].inlet.sites);
    }
    free(scene->acceleration.rows);
    free(scene->outlets);
    free(scene->absorbers);
    free(scene->files);
    free(scene->fluids);
    free(scene->solids);
    free(scene->emitters);
    free(scene->drains);
    free(scene->probes);
    free(scene);
}

bool scene_has_dye(const Scene *scene) {
    bool found = false;
    for (size_t i = 0; i < scene->fluid_count; i++)
        found |= scene->fluids[i].dye != NO_DYE;
    for (size_t i = 0; i < scene->emitter_count; i++)
        found |= scene->emitters[i].dye != NO_DYE;
    return found;
}

Vec scene_body_color(const Scene *scene, size_t body) {
    static const Vec glass = {.at = {0.985, 0.99, 0.99}}, stone = {.at = {0.80, 0.74, 0.66}};
    static const Vec toys[] = {{.at = {0.90, 0.33, 0.22}},
                               {.at = {0.95, 0.72, 0.20}},
                               {.at = {0.42, 0.68, 0.33}},
                               {.at = {0.62, 0.42, 0.72}}};
    const Solid *solid = scene_body(scene, body);
    if (solid->color.x >= 0)
        return solid->color;
    if (solid->opacity < 1)
        return glass;
    bool moves = solid->density > 0 || solid->motion.kind != MOTION_NONE;
    return moves ? toys[(body - 1) % COUNT_OF(toys)] : stone;
}

Vec scene_gravity(const Scene *scene, double time) {
    return vec_sub(scene->gravity, series_at(&scene->acceleration, time));
}

bool scene_changes_after(const Scene *scene, double time) {
    for (size_t i = 0; i < scene->emitter_count; i++)
        if (motion_goes_on(&scene->emitters[i].motion, time))
            return true;
    const Series *table = &scene->acceleration;
    return table->count > 0 && time < table->rows[table->count - 1].time;
}

bool scene_is_driven(const Scene *scene) {
    for (size_t i = 0; i < scene->solid_count; i++)
        if (scene->solids[i].joint.drive != 0)
            return true;
    return vec_length(scene->period) > 0;
}

Vec scene_recurrence(const Scene *scene, Bounds bounds) {
    Vec period = scene->period;
    for (int axis = 0; axis < 3; axis++)
        if (bounds_size(bounds).at[axis] > period.at[axis] - scene->spacing / 100)
            period.at[axis] = 0;
    return period;
}

double emitter_volume_by(const Emitter *emitter, double time) {
    if (time <= emitter->start || emitter->rate == 0)
        return 0;
    if (emitter->rates.count == 0)
        return emitter->rate * (time - emitter->start);
    return series_sum_by(&emitter->rates, time) - series_sum_by(&emitter->rates, emitter->start);
}

double emitter_time_of(const Emitter *emitter, double volume) {
    if (emitter->rate == 0)
        return INFINITY;
    if (emitter->rates.count == 0)
        return emitter->start + volume / emitter->rate;
    double before = series_sum_by(&emitter->rates, emitter->start);
    return fmax(series_time_of(&emitter->rates, before + volume), emitter->start);
}
