#include "verify/parts.h"

#include "base/noise.h"
#include "base/sized.h"
#include "coupling/loads.h"
#include "flow/emitters.h"
#include "verify/surfaces.h"

enum { SPOTS = 36 };

void coverage_add(Coverage *coverage, const char *kind, const char *name, size_t index,
                  uint64_t particles) {
    spume_coverage *entry = &coverage->entries[coverage->count++];
    *entry = (spume_coverage){.kind = kind, .exercised = particles > 0, .particles = particles};
    if (name)
        text_format(entry->name, sizeof entry->name, "%s", name);
    else
        text_format(entry->name, sizeof entry->name, "%ss.%zu", kind, index);
}

/* Lone particles, which no pressure holds back: about to hit it, too near, inside, and at rest for
 * it to hit. */
static spume_status lay_spray(Rig *rig, const Spot *spots, size_t count, spume_error *error) {
    static const struct {
        double height, speed; /* in spacings, and over the expected speed */
    } kinds[] = {{0.26, 1.5}, {0.15, 1.5}, {0.4, 1.5}, {-0.2, 1.5}, {0.251, 0}};
    const Engine *engine = rig->engine;
    for (uint32_t k = 0; k < count; k++) {
        double lift = (kinds[k % COUNT_OF(kinds)].height - 0.5) * engine->model.scene->spacing;
        double speed = kinds[k % COUNT_OF(kinds)].speed * engine->model.settings.expected_speed;
        Vec aside = noise_vector(engine->model.scene->dimensions, k, speed / 3);
        TRY(lay_particle(engine, &rig->laid, vec_add_scaled(spots[k].at, spots[k].normal, lift),
                         vec_add_scaled(aside, spots[k].normal, -speed), error));
    }
    return SPUME_OK;
}

/* Compressed liquid that runs into it. */
static spume_status lay_surge(Rig *rig, const Spot *spots, size_t count, spume_error *error) {
    const Settings *settings = &rig->engine->model.settings;
    for (size_t k = 0; k < count && k < 2; k++) {
        Ball ball = {.center = spots[k].at,
                     .velocity = vec_scale(spots[k].normal, -0.5 * settings->expected_speed),
                     .radius = 2.6 * settings->params.spacing,
                     .density = 1.1,
                     .shake = 0.3 * settings->expected_speed};
        TRY(lay_ball(rig->engine, &rig->laid, ball, error));
    }
    return SPUME_OK;
}

/* Adds the particles that a wall or solid pushed for a step, or that a drain took. */
static spume_status play_against(Rig *rig, const Surface *surface, uint64_t *particles,
                                 spume_error *error) {
    const Engine *engine = rig->engine;
    bool drains = surface->kind == SURFACE_DRAIN;
    uint64_t near = 0;
    for (size_t i = 0; i < rig->laid.count; i++) {
        Vec at = vec_add(vec_of(rig->laid.position[i]), engine->state.progress.origin);
        near += surface_distance(engine, surface, at) < engine->model.settings.params.wall_reach;
    }
    TRY(rig_play(rig, 1, error));
    uint64_t drained = engine->state.progress.drained - rig->progress.drained;
    if (engine->state.progress.steps > rig->progress.steps)
        *particles += drains && drained < near ? drained : near;
    return SPUME_OK;
}

/* As probes of force and pressure would. */
static spume_status probe(Engine *engine, const Spot *spots, size_t count, spume_error *error) {
    engine->insertion.points.count = 0;
    for (size_t k = 0; k < count; k++)
        points_add(&engine->insertion.points, &engine->state, spots[k].at);
    TRY(points_sample(&engine->insertion.points, &engine->state, error));
    return loads_measure(&engine->model, &engine->state, true, error);
}

static spume_status try_surface(Rig *rig, size_t number, Coverage *coverage, spume_error *error) {
    static const char *const walls[] = {"min_x", "max_x", "min_y", "max_y", "min_z", "max_z"};
    const Engine *engine = rig->engine;
    rig_reset(rig, rig->progress.origin);
    Surface surface = surface_of(engine, number);
    Spot spots[SPOTS];
    size_t count = surface_find_spots(engine, &surface, spots, SPOTS);
    uint64_t particles = 0;
    if (count > 0) {
        Bounds bounds = bounds_empty();
        for (size_t k = 0; k < count; k++)
            bounds = bounds_with(bounds, spots[k].at);
        rig_reset(rig, bounds_middle(bounds));
        TRY(lay_spray(rig, spots, count, error));
        TRY(play_against(rig, &surface, &particles, error));
        rig_reset(rig, bounds_middle(bounds));
        TRY(lay_surge(rig, spots, count, error));
        TRY(play_against(rig, &surface, &particles, error));
        TRY(probe(rig->engine, spots, count, error));
    }
    size_t drains = engine->model.scene->drain_count - engine->model.scene->outlet_count;
    if (surface.kind == SURFACE_WALL)
        coverage_add(coverage, "wall", walls[surface.index], 0, particles);
    else if (surface.kind == SURFACE_SOLID)
        coverage_add(coverage, "solid", engine->model.scene->solids[surface.index].name,
                     surface.index, particles);
    else if (surface.index < drains)
        coverage_add(coverage, "drain", NULL, surface.index, particles);
    else
        coverage_add(coverage, "outlet", NULL, surface.index - drains, particles);
    return SPUME_OK;
}

/* Whatever its own times, it pours its first layer now. */
static spume_status try_emitter(Rig *rig, size_t index, Coverage *coverage, spume_error *error) {
    Engine *engine = rig->engine;
    Emitter *emitter = &engine->model.scene->emitters[index];
    rig_reset(rig, state_nozzle(&engine->model, &engine->state, emitter).pose.position);
    TRY(rig_play(rig, 0, error));
    engine->state.progress.outflows[index] = (Outflow){0};
    size_t rows = emitter->rates.count;
    emitter->rates.count = 0; /* so at its highest rate */
    emitter->start = 0;
    emitter->stop = INFINITY;
    emitter->start =
        engine->state.progress.time - emitters_next_time(&engine->model, &engine->state);
    if (isfinite(emitter->start)) {
        /* With a few more, which wait unborn. */
        double due = emitters_next_time(&engine->model, &engine->state);
        double area = emitter_area(emitter, engine->model.scene->dimensions);
        double horizon = due + 2.5 * engine->model.scene->spacing * area / emitter->rate;
        TRY(emitters_pour(&engine->model, &engine->state, due, horizon, &engine->insertion, error));
        TRY(engine_append(engine, &engine->insertion.particles, error));
    }
    emitter->start = INFINITY;
    emitter->rates.count = rows;
    uint64_t poured = engine->state.progress.emitted - rig->progress.emitted;
    size_t taps = engine->model.scene->emitter_count - engine->model.scene->inlet_count;
    coverage_add(coverage, index < taps ? "emitter" : "inlet", NULL,
                 index < taps ? index : index - taps, poured);
    return rig_play(rig, 1, error);
}

static spume_status try_absorber(Rig *rig, size_t index, Coverage *coverage, spume_error *error) {
    const Engine *engine = rig->engine;
    const Shape *tank = &engine->model.scene->tank.shape;
    Bounds whole = shape_bounds(tank, engine->model.scene->dimensions, tank->pose);
    Vec middle = bounds_middle(bounds_shared(engine->model.scene->absorbers[index].box, whole));
    Ball ball = {.center = pose_apply(rig->bodies[0].pose, pose_undo(tank->pose, middle)),
                 .radius = 3 * engine->model.scene->spacing,
                 .density = 1,
                 .shake = 0.5 * engine->model.settings.expected_speed};
    rig_reset(rig, ball.center);
    TRY(lay_ball(engine, &rig->laid, ball, error));
    coverage_add(coverage, "absorber", NULL, index, rig->laid.count);
    return rig_play(rig, 1, error);
}

spume_status try_parts(Rig *rig, Coverage *coverage, spume_error *error) {
    for (size_t number = 0; number < surface_count(rig->engine); number++)
        TRY(try_surface(rig, number, coverage, error));
    for (size_t index = 0; index < rig->engine->model.scene->emitter_count; index++)
        TRY(try_emitter(rig, index, coverage, error));
    for (size_t index = 0; index < rig->engine->model.scene->absorber_count; index++)
        TRY(try_absorber(rig, index, coverage, error));
    return SPUME_OK;
}
