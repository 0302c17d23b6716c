#include "verify/extremes.h"

#include "base/noise.h"
#include "base/sized.h"
#include "verify/surfaces.h"
#include "verify/witness.h"

#include <string.h>

static spume_status measure_with(Engine *engine, FieldId field, size_t i, float value,
                                 spume_error *error) {
    Backend *backend = engine->state.backend;
    Control sound = engine->state.control;
    Float4 kept;
    backend->ops->read(backend, field, i, 1, &kept);
    backend->ops->write(backend, field, i, 1, &(Float4){kept.x, kept.y, value, kept.w});
    witness_watch(engine, 1);
    spume_status status = state_run(&engine->state, PASS_measure, error);
    backend->ops->write(backend, field, i, 1, &kept);
    backend->ops->set_control(backend, &sound);
    engine->state.control = sound;
    return status;
}

/* A total that loses a particle is likeliest to lose one at either end. */
spume_status try_blow_ups(Engine *engine, spume_error *error) {
    size_t count = engine->state.control.count;
    const float values[] = {1.01f * engine->model.settings.params.speed_limit, NAN, -INFINITY};
    const size_t places[] = {0, count / 2, count - 1};
    for (FieldId field = 0; count > 0 && field < FIELD_COUNT; field++) {
        if (!(passes[PASS_measure].reads & FIELD_BIT(field)) || fields[field].width != 4 ||
            !field_exists(field, engine->model.settings.options))
            continue;
        for (size_t k = 0; k < COUNT_OF(values); k++)
            for (size_t place = 0; place < COUNT_OF(places); place++)
                TRY(measure_with(engine, field, places[place], values[k], error));
    }
    return SPUME_OK;
}

static spume_status try_decisions(Rig *rig, Vec place, spume_error *error) {
    const Settings *settings = &rig->engine->model.settings;
    Ball ball = {.center = place,
                 .radius =
                     (settings->params.dimensions == 3 ? 2.2 : 3.5) * settings->params.spacing,
                 .density = 1.2,
                 .shake = 0.5 * settings->expected_speed};
    rig_reset(rig, place);
    TRY(lay_ball(rig->engine, &rig->laid, ball, error));
    witness_rehearse(rig->engine, true);
    spume_status status = rig_play(rig, 1, error);
    witness_rehearse(rig->engine, false);
    return status;
}

/* The liquid goes both ways along every axis. In the scene's own flow, all of one sum may be from
 * the sliver of a particle at the box's edge, and then its last digits are a position's rounding.
 */
static spume_status try_gauges(Rig *rig, Vec place, spume_error *error) {
    Engine *engine = rig->engine;
    const Settings *settings = &engine->model.settings;
    Ball ball = {.center = place,
                 .radius = 3.5 * settings->params.spacing,
                 .density = 1,
                 .shake = 2 * settings->expected_speed};
    rig_reset(rig, place);
    TRY(lay_ball(engine, &rig->laid, ball, error));
    TRY(rig_play(rig, 0, error));
    Vec in_tank = pose_undo(state_pose(&engine->state, 0), place);
    Vec reach = vec_scale(vec(1, 1, 1), 2 * settings->params.spacing);
    for (int crossed = 0; crossed < 3; crossed++)
        TRY(engine_brush(engine, PASS_gauge, float4_of(vec_sub(in_tank, reach), crossed),
                         float4_of(vec_add(in_tank, reach), 0), error));
    return SPUME_OK;
}

static void reverse(Particles *particles) {
    for (int field = 0; field < STATE_FIELDS; field++) {
        size_t bytes = field_bytes((FieldId)field, 1);
        char *values = particles->field[field];
        for (size_t low = 0, high = particles->count; low + 1 < high; low++, high--) {
            Float4 spare;
            memcpy(&spare, values + low * bytes, bytes);
            memcpy(values + low * bytes, values + (high - 1) * bytes, bytes);
            memcpy(values + (high - 1) * bytes, &spare, bytes);
        }
    }
}

static spume_status sort_clump(Rig *rig, Vec place, double density, bool reversed,
                               Particles *sorted, spume_error *error) {
    const Settings *settings = &rig->engine->model.settings;
    Ball ball = {.center = place,
                 .radius = 1.1 * settings->params.radius,
                 .density = density,
                 .shake = 0.3 * settings->expected_speed};
    rig_reset(rig, place);
    TRY(lay_ball(rig->engine, &rig->laid, ball, error));
    if (reversed)
        reverse(&rig->laid);
    TRY(rig_play(rig, 0, error));
    return state_download(&rig->engine->state, sorted, error);
}

static void compare_orders(Findings *findings, const Particles *found, const Particles *expected) {
    for (size_t i = 0; i < found->count && i < expected->count; i++) {
        spume_comparison row = comparison_of(found->id[i], expected->id[i], 1, 0);
        row.worst_id = found->id[i];
        findings_add(findings, "sort", "order", row);
    }
}

/* After a trial of no steps, the gate for steps is shut. */
static spume_status sort_behind_gate(Rig *rig, Particles *found, spume_error *error) {
    Backend *backend = rig->engine->state.backend;
    particles_upload(&rig->laid, backend, 0);
    backend->ops->sort(backend, GATE_STEPPING, true);
    TRY(state_download(&rig->engine->state, found, error));
    compare_orders(rig->findings, found, &rig->laid);
    return SPUME_OK;
}

/* Sums are rounded in the order of the particles, so the same input gives the same bytes only if
 * a sort forgets the order that they came in. The reference has no sort, and keeps it. */
static spume_status try_clump(Rig *rig, Vec place, double density, spume_error *error) {
    Particles sorted[2] = {0};
    spume_status status = sort_clump(rig, place, density, false, &sorted[0], error);
    if (status == SPUME_OK)
        status = sort_clump(rig, place, density, true, &sorted[1], error);
    if (status == SPUME_OK && rig->engine->state.device->kind != SPUME_BACKEND_REFERENCE)
        compare_orders(rig->findings, &sorted[1], &sorted[0]);
    if (status == SPUME_OK)
        status = sort_behind_gate(rig, &sorted[1], error);
    particles_free(&sorted[0]);
    particles_free(&sorted[1]);
    return status;
}

/* Two sparse clouds pass through each other, slowly enough for lists to be kept and for long enough
 * to outdate them. Their pairs close in as fast as any bound allows. The first pair starts just
 * outside the kernel, with a whole radius of the grid's first cell between them. */
static spume_status try_crossing(Rig *rig, Vec place, int axis, spume_error *error) {
    const Settings *settings = &rig->engine->model.settings;
    Vec along = {0};
    along.at[axis] = 1;
    rig_reset(rig, place);
    for (int side = -1; side <= 1; side += 2) {
        Vec at = vec_add_scaled(place, along, (0.5 + 0.502 * side) * settings->params.radius);
        if (surface_clearance(rig->engine, at) > 0.3 * settings->params.spacing)
            TRY(lay_particle(rig->engine, &rig->laid, at, vec(0, 0, 0), error));
    }
    Ball ball = {.center = place,
                 .radius = (settings->params.dimensions == 3 ? 4 : 8) * settings->params.spacing,
                 .density = 0.45,
                 .scattered = true};
    TRY(lay_ball(rig->engine, &rig->laid, ball, error));
    for (size_t i = 0; i < rig->laid.count; i++)
        rig->laid.velocity[i] =
            float4_of(vec_scale(along, (i % 2 ? -0.6 : 0.6) * settings->expected_speed), 0);
    return rig_play(rig, 16, error);
}

/* Spray with radii from `least` to 1, as shares of the way from the base radius to the largest. */
static spume_status try_radii(Rig *rig, Vec place, double least, spume_error *error) {
    const Params *params = &rig->engine->model.settings.params;
    rig_reset(rig, place);
    Ball ball = {.center = place, .radius = 2 * params->radius, .density = 0.3};
    TRY(lay_ball(rig->engine, &rig->laid, ball, error));
    for (uint32_t i = 0; i < rig->laid.count; i++) {
        double share = fmax(least + (1 - least) * fabs(noise(i)), 0);
        rig->laid.position[i].w += (float)share * (params->max_radius - params->radius);
    }
    return rig_play(rig, 1, error);
}

spume_status try_extremes(Rig *rig, spume_error *error) {
    const Engine *engine = rig->engine;
    rig_reset(rig, rig->progress.origin);
    Vec place = surface_roomiest_point(engine);
    TRY(try_decisions(rig, place, error));
    TRY(try_gauges(rig, place, error));
    /* Between them, these have every number of neighbours up to far more than a list holds. */
    for (int density = 2; density <= 5; density++)
        TRY(try_clump(rig, place, density, error));
    for (int axis = 0; axis < 3; axis++)
        if (axis_used(engine->model.scene->dimensions, axis))
            TRY(try_crossing(rig, place, axis, error));
    if (!model_has(&engine->model, OPTION_ADAPTIVE))
        return SPUME_OK;
    TRY(try_radii(rig, place, -1, error));
    return try_radii(rig, place, 0.5, error);
}
