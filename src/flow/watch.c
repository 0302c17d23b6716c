#include "flow/watch.h"

#include <stdlib.h>
#include <string.h>

enum { LOG_BYTES = 8 << 20, MOST_LINES = 2048 };

void watch_aim(Watch *watch, const Model *model, const State *state) {
    watch->points.count = 0;
    for (size_t k = 0; k < model->scene->probe_count; k++) {
        const Probe *probe = &model->scene->probes[k];
        if (probe_ways(probe)->place)
            probe_ways(probe)->place(model, state, probe, &watch->points);
        watch->first_points[k + 1] = watch->points.count;
        watch->weighs |= probe_ways(probe)->weighs;
        watch->weighs_tank |= probe_ways(probe)->weighs && probe_body(probe) == 0;
    }
}

spume_status watch_open(Watch *watch, const Model *model, const State *state, spume_error *error) {
    watch_aim(watch, model, state);
    size_t sights = model->scene->probe_count * sizeof(Sight);
    size_t sampled = (POINT_ARRAYS * watch->points.count + 1) * sizeof(Float4);
    size_t lines = state->backend->ops->is_idle ? 1 + LOG_BYTES / (sights + sampled) : 1;
    lines = lines < MOST_LINES ? lines : MOST_LINES;
    watch->controls = malloc(lines * sizeof(Control));
    watch->sights = malloc(lines * sights + 1);
    watch->sampled = malloc(lines * sampled);
    if (watch->points.failed || !watch->controls || !watch->sights || !watch->sampled)
        return OUT_OF_MEMORY(error);
    watch->capacity = lines;
    return SPUME_OK;
}

void watch_close(Watch *watch) {
    points_free(&watch->points);
    free(watch->controls);
    free(watch->sights);
    free(watch->sampled);
}

/* The points from `first` to `end` of a line. */
static Points logged_points(const Watch *watch, size_t line, size_t first, size_t end) {
    size_t all = watch->points.count;
    Points points = points_within(watch->sampled + POINT_ARRAYS * all * line + first, all);
    points.count = end - first;
    return points;
}

static void queue_gauge(const Model *model, Backend *backend, const Probe *probe, Control *gauged) {
    Params params = model->settings.params;
    probe_ways(probe)->aim(model, probe, &params);
    backend->ops->set_params(backend, &params);
    backend->ops->run(backend, PASS_gauge, GATE_OPEN, 0);
    backend->ops->read_control_later(backend, gauged);
}

void watch_queue(Watch *watch, const Model *model, const State *state, bool is_weighed) {
    Backend *backend = state->backend;
    size_t line = watch->count++;
    backend->ops->read_control_later(backend, &watch->controls[line]);
    Points all = logged_points(watch, line, 0, watch->points.count);
    if (all.count > 0)
        memcpy(all.position, watch->points.position, all.count * sizeof(Float4));
    points_queue(&all, backend);
    if (watch->weighs && !is_weighed)
        backend->ops->run(backend, model->settings.solver->measure_loads, GATE_OPEN, 0);

    for (size_t k = 0; k < model->scene->probe_count; k++) {
        const Probe *probe = &model->scene->probes[k];
        Sight *sight = &watch->sights[line * model->scene->probe_count + k];
        sight->points =
            logged_points(watch, line, watch->first_points[k], watch->first_points[k + 1]);
        size_t body = probe_body(probe);
        const Collider *collider = &state->scenery.colliders[body];
        sight->pose = state_pose(state, body);
        sight->turned = bodies_state(state->bodies, body)->turned;
        sight->to_pivot = vec_sub(vec_of(collider->pivot), vec_of(collider->center));
        sight->tank = state_pose(state, 0);
        sight->gravity = state->gravity;
        if (probe_ways(probe)->weighs)
            backend->ops->read_later(backend, FIELD_load, LOAD_AT(body, LOAD_MEASURED), 2,
                                     sight->load);
        if (probe_ways(probe)->aim)
            queue_gauge(model, backend, probe, &sight->gauged);
    }
}

void watch_read(const Watch *watch, const Model *model, const State *state, size_t line,
                double *values) {
    for (size_t k = 0; k < model->scene->probe_count; k++) {
        const Probe *probe = &model->scene->probes[k];
        probe_ways(probe)->read(model, state, probe,
                                &watch->sights[line * model->scene->probe_count + k], values);
        values += probe_width(model->scene, probe);
    }
}
