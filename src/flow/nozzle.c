#include "flow/nozzle.h"

static size_t site_count(const Model *model, const Emitter *emitter) {
    const Scene *scene = model->scene;
    if (emitter->is_inlet)
        return emitter->inlet.site_count;
    double area = emitter_area(emitter, scene->dimensions);
    return (size_t)fmax(fmin(ceil(area * scene->spacing / model->settings.volume - 1e-6), 1e9), 1);
}

Nozzle nozzle_of(const Model *model, const State *state, size_t index) {
    const Emitter *emitter = &model->scene->emitters[index];
    Nozzle nozzle = {.emitter = emitter,
                     .index = index,
                     .sites = site_count(model, emitter),
                     .area = emitter_area(emitter, model->scene->dimensions),
                     .body = state_nozzle(model, state, emitter)};
    Quat rotation = nozzle.body.pose.rotation;
    Vec helper = fabs(emitter->direction.y) < 0.9 ? vec(0, 1, 0) : vec(1, 0, 0);
    nozzle.layer_volume = (double)nozzle.sites * model->settings.volume;
    nozzle.direction = quat_rotate(rotation, emitter->direction);
    nozzle.across[0] = quat_rotate(rotation, vec_unit(vec_cross(helper, emitter->direction)));
    nozzle.across[1] = vec_cross(nozzle.direction, nozzle.across[0]);
    return nozzle;
}

double nozzle_layer_time(const Model *model, const State *state, size_t index) {
    const Emitter *emitter = &model->scene->emitters[index];
    double poured = state->progress.outflows[index].poured;
    double middle = emitter_time_of(emitter, poured + (double)site_count(model, emitter) *
                                                          model->settings.volume / 2);
    if (middle > emitter->stop || isinf(middle))
        return INFINITY;
    return model_has(model, OPTION_NOZZLES) ? emitter_time_of(emitter, poured) : middle;
}

/* What a table leaves half poured at its end goes on at half its highest rate. */
double nozzle_speed(const Nozzle *nozzle, double from, double to) {
    const Emitter *emitter = nozzle->emitter;
    if (emitter->rates.count == 0)
        return emitter->rate / nozzle->area;
    double end = emitter_time_of(emitter, to);
    if (isinf(end))
        return emitter->rate / 2 / nozzle->area;
    return fmin((to - from) / (end - emitter_time_of(emitter, from)), emitter->rate) / nozzle->area;
}

/* In 3D, sites follow a sunflower's spiral: it fills a disc evenly with any number, no two much
 * closer than a spacing. Turning it from layer to layer keeps the jet from being a bundle of
 * threads. */
Vec nozzle_site(const Model *model, const Nozzle *nozzle, size_t site, double turn) {
    const double golden_angle = 2.399963229728653;
    double spacing = model->scene->spacing;
    if (nozzle->emitter->is_inlet)
        return quat_rotate(nozzle->body.pose.rotation, nozzle->emitter->inlet.sites[site]);
    if (model->scene->dimensions == 2)
        return vec_scale(nozzle->across[0],
                         ((double)site - (double)(nozzle->sites - 1) / 2) * spacing);
    double radius = nozzle->sites == 1 ? 0 : spacing * sqrt(((double)site + 0.5) / PI);
    double angle = golden_angle * (double)site + turn;
    return vec_add_scaled(vec_scale(nozzle->across[0], radius * cos(angle)), nozzle->across[1],
                          radius * sin(angle));
}
