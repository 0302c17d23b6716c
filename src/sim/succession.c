#include "sim/succession.h"

#include "flow/probes.h"

/* Sizes are not compared, as a thin solid's follows the spacing. */
static bool same_place(const Shape *a, const Shape *b) {
    return a->kind == b->kind && pose_equals(a->pose, b->pose);
}

static bool same_size(const Shape *a, const Shape *b) {
    return vec_equals(a->half, b->half) && a->baked.source == b->baked.source;
}

static bool same_joint(const Joint *a, const Joint *b) {
    return a->kind == b->kind && vec_equals(a->point, b->point) && vec_equals(a->axis, b->axis);
}

/* Which old solid each is, or SIZE_MAX. Two may have started from one place, so one that is still
 * at its own place in the list comes first. */
static void match_solids(const Scene *scene, const Scene *old, size_t removed, size_t *sources) {
    bool taken[MAX_SOLIDS] = {0};
    if (removed < old->solid_count)
        taken[removed] = true;
    for (size_t now = 0; now < scene->solid_count; now++) {
        size_t before = now + (now >= removed);
        bool is_same = before < old->solid_count &&
                       same_place(&scene->solids[now].shape, &old->solids[before].shape);
        sources[now] = is_same ? before : SIZE_MAX;
        if (is_same)
            taken[before] = true;
    }
    for (size_t now = 0; now < scene->solid_count; now++)
        for (size_t before = 0; sources[now] == SIZE_MAX && before < old->solid_count; before++)
            if (!taken[before] &&
                same_place(&scene->solids[now].shape, &old->solids[before].shape)) {
                taken[before] = true;
                sources[now] = before;
            }
}

/* A body stays where it is. A new motion, density or velocity takes it back from the host. */
static void continue_body(const Model *model, State *state, size_t body, const Model *old_model,
                          const State *old_state, size_t old_body) {
    const Solid *solid = scene_body(model->scene, body);
    const Solid *old = scene_body(old_model->scene, old_body);
    BodyState *now = bodies_state(state->bodies, body);
    *now = *bodies_state(old_state->bodies, old_body);
    bool is_thrown = !vec_equals(solid->velocity, old->velocity);
    if (!is_thrown && solid->density == old->density && solid->mount == old->mount &&
        motion_is_same(&solid->motion, &old->motion)) {
        if (pose_equals(model->scene->tank_home, old_model->scene->tank_home))
            return;
    } else {
        now->steered = false;
    }
    if (is_thrown)
        now->velocity = solid->velocity;
    double top = fmax(motion_top_speed(solid), motion_top_speed(old));
    bodies_rejoin(state->bodies, body, state->progress.time,
                  fmax(top / 2, old_model->settings.expected_speed / 10));
}

static bool continue_bodies(const Model *model, State *state, const Model *old_model,
                            const State *old_state, size_t removed) {
    size_t sources[MAX_SOLIDS];
    match_solids(model->scene, old_model->scene, removed, sources);
    bool has_new_walls = false;
    for (size_t body = 0; body < model_body_count(model); body++) {
        const Shape *shape = model_body_shape(model, body);
        bool is_matched = body == 0 ? same_place(shape, model_body_shape(old_model, 0))
                                    : sources[body - 1] != SIZE_MAX;
        size_t old_body = body == 0 || !is_matched ? 0 : 1 + sources[body - 1];
        is_matched = is_matched && same_joint(&scene_body(model->scene, body)->joint,
                                              &scene_body(old_model->scene, old_body)->joint);
        if (is_matched)
            continue_body(model, state, body, old_model, old_state, old_body);
        else
            bodies_restart(state->bodies, body, state->progress.time);
        has_new_walls |= !is_matched || !same_size(shape, model_body_shape(old_model, old_body));
    }
    return has_new_walls;
}

/* A changed emitter starts from now, and owes nothing for the past. */
static void continue_emitters(const Model *model, State *state, const Model *old_model) {
    const Scene *old = old_model->scene;
    for (size_t k = 0; k < model->scene->emitter_count; k++) {
        const Emitter *now = &model->scene->emitters[k];
        const Emitter *before = k < old->emitter_count ? &old->emitters[k] : NULL;
        if (before && now->rate == before->rate && now->rates.source == before->rates.source &&
            now->start == before->start && now->stop == before->stop)
            continue;
        /* A nozzle finishes the layer that it has begun. */
        double *poured = &state->progress.outflows[k].poured;
        double begun = before && model_has(old_model, OPTION_NOZZLES)
                           ? *poured - emitter_volume_by(before, state->progress.time)
                           : 0;
        *poured = emitter_volume_by(now, state->progress.time) + fmax(begun, 0);
        state->progress.outflows[k].withheld = 0;
    }
}

bool succeed(const Model *model, State *state, const Model *old_model, const State *old_state,
             size_t removed) {
    const Scene *scene = model->scene;
    continue_emitters(model, state, old_model);
    size_t sources[MAX_COLUMNS];
    probes_match_columns(scene, old_model->scene, sources);
    size_t columns = probes_column_count(scene);
    for (size_t column = 1; column < columns; column++)
        if (sources[column] != SIZE_MAX)
            state->tallies[column] = old_state->tallies[sources[column]];
    return continue_bodies(model, state, old_model, old_state, removed);
}

spume_status clear_new_walls(const Model *model, State *state, const Model *old_model,
                             const State *old_state, Particles *particles, spume_error *error) {
    Walls now = {0}, before = {0};
    bool is_placed =
        state_place_walls(model, state, &now) && state_place_walls(old_model, old_state, &before);
    double least = LEAST_CLEARANCE * model->scene->spacing;
    size_t kept = 0;
    for (size_t i = 0; is_placed && i < particles->count; i++) {
        Vec point = vec_add(vec_of(particles->position[i]), state->progress.origin);
        double room = walls_clearance(&now, point, least, NULL);
        if (room >= least || room > walls_clearance(&before, point, least, NULL) - least / 100)
            particles_copy_one(particles, kept++, particles, i);
    }
    walls_free(&now);
    walls_free(&before);
    if (!is_placed)
        return OUT_OF_MEMORY(error);
    state->progress.drained += particles->count - kept;
    particles->count = kept;
    return SPUME_OK;
}
