#include "sim/succession.h"

#include "flow/probes.h"

/* Sizes are not compared, as a thin solid's follows the spacing. */
static bool same_place(const Shape *a, const Shape *b) {
    Quat p = a->pose.rotation;
    Quat q = b->pose.rotation;
    return a->kind == b->kind && vec_length(vec_sub(a->pose.position, b->pose.position)) == 0 &&
           p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w;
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

/* A solid that has not itself been edited keeps where the liquid or the host has taken it. */
static void continue_bodies(const Scene *scene, Bodies *bodies, const Scene *old,
                            const Bodies *old_bodies, size_t removed) {
    if (bodies_state(old_bodies, 0)->steered && same_place(&scene->tank.shape, &old->tank.shape))
        *bodies_state(bodies, 0) = *bodies_state(old_bodies, 0);
    size_t sources[MAX_SOLIDS];
    match_solids(scene, old, removed, sources);
    for (size_t now = 0; now < scene->solid_count; now++) {
        if (sources[now] == SIZE_MAX)
            continue;
        const BodyState *before = bodies_state(old_bodies, 1 + sources[now]);
        if (before->steered ||
            (scene->solids[now].density > 0 && old->solids[sources[now]].density > 0))
            *bodies_state(bodies, 1 + now) = *before;
    }
}

/* A changed emitter starts from now, and owes nothing for the past. */
static void continue_emitters(const Model *model, State *state, const Scene *old) {
    for (size_t k = 0; k < model->scene->emitter_count; k++) {
        const Emitter *now = &model->scene->emitters[k];
        const Emitter *before = k < old->emitter_count ? &old->emitters[k] : NULL;
        if (before && now->rate == before->rate && now->start == before->start &&
            now->stop == before->stop)
            continue;
        /* A nozzle finishes the layer that it has begun. */
        double *poured = &state->progress.outflows[k].poured;
        double begun = before && scene_is_accurate(model->scene)
                           ? *poured - before->rate * fmax(state->progress.time - before->start, 0)
                           : 0;
        *poured = now->rate * fmax(state->progress.time - now->start, 0) + fmax(begun, 0);
        state->progress.outflows[k].withheld = 0;
    }
}

void succeed(const Model *model, State *state, const Model *old_model, const State *old_state,
             size_t removed) {
    const Scene *scene = model->scene;
    continue_bodies(scene, state->bodies, old_model->scene, old_state->bodies, removed);
    continue_emitters(model, state, old_model->scene);
    size_t sources[MAX_COLUMNS];
    probes_match_columns(scene, old_model->scene, sources);
    size_t columns = probes_column_count(scene);
    for (size_t column = 1; column < columns; column++)
        if (sources[column] != SIZE_MAX)
            state->tallies[column] = old_state->tallies[sources[column]];
}
