/* The calls that add, remove and stir liquid. */
#include "api/sim.h"

static Vec in_plane(const Engine *engine, double x, double y, double z) {
    return vec(x, engine->model.scene->dimensions == 3 ? y : 0, z);
}

static Vec vector_at(const Engine *engine, const float *vectors, size_t index) {
    const float *v = vectors ? vectors + 3 * index : (const float[3]){0};
    return in_plane(engine, v[0], v[1], v[2]);
}

static spume_status add(Engine *engine, const float *positions, const float *velocities,
                        size_t count, spume_error *error) {
    TRY(state_check_count(&engine->model, &engine->state, (double)count, error));
    engine->insertion.points.count = 0;
    for (size_t i = 0; i < count; i++) {
        Vec position = vector_at(engine, positions, i);
        if (!isfinite(vec_length(position) + vec_length(vector_at(engine, velocities, i))))
            return FAIL(error, SPUME_ERROR_INPUT, "particle %zu to add is not finite", i);
        points_add(&engine->insertion.points, &engine->state, position);
    }
    TRY(points_sample(&engine->insertion.points, &engine->state, error));
    TRY(insertion_begin(&engine->insertion, &engine->model, &engine->state, (double)count, error));
    double speed = 0;
    for (size_t i = 0; i < count; i++) {
        Vec velocity = vector_at(engine, velocities, i);
        Vec position = vector_at(engine, positions, i);
        if (insertion_offer(&engine->insertion, i, velocity, INSERTION_CLEARANCE))
            speed = fmax(speed, speed_after_fall(engine->model.scene, (Bounds){position, position},
                                                 vec_length(velocity)));
    }
    TRY(engine_expect_speed(engine, speed, error));
    return engine_append(engine, &engine->insertion.particles, error);
}

spume_status spume_add_liquid(spume_sim *sim, const float *positions, const float *velocities,
                              size_t count, size_t *added, spume_error *error) {
    if (count && !positions)
        return FAIL(error, SPUME_ERROR_INPUT, "the liquid to add has no positions");
    size_t before = sim->shown.state.particles;
    TRY(sim_enter(sim, error));
    spume_status status =
        sim_leave(sim, true, add(sim->engine, positions, velocities, count, error));
    if (added)
        *added = sim->shown.state.particles - before;
    return status;
}

static Vec relative(const Engine *engine, const double point[3]) {
    return vec_sub(in_plane(engine, point[0], point[1], point[2]), engine->state.progress.origin);
}

spume_status spume_remove_liquid(spume_sim *sim, const double min[3], const double max[3],
                                 size_t *removed, spume_error *error) {
    for (int axis = 0; axis < 3; axis++)
        if (!(min[axis] <= max[axis]))
            return FAIL(error, SPUME_ERROR_INPUT, "a box's min must not be above its max");
    size_t before = sim->shown.state.particles;
    TRY(sim_enter(sim, error));
    Engine *engine = sim->engine;
    spume_status status =
        sim_leave(sim, true,
                  engine_brush(engine, PASS_erase, float4_of(relative(engine, min), 0),
                               float4_of(relative(engine, max), 0), error));
    if (removed)
        *removed = before - sim->shown.state.particles;
    return status;
}

spume_status spume_stir(spume_sim *sim, const double center[3], double radius,
                        const double velocity[3], double strength, spume_error *error) {
    Engine *engine = sim->engine;
    Vec place = relative(engine, center);
    Vec flow = in_plane(engine, velocity[0], velocity[1], velocity[2]);
    if (!isfinite(vec_length(place) + vec_length(flow)) || !(radius > 1e-15) ||
        !(strength >= 0 && strength <= 1))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "stirring needs finite vectors, a radius above 0 and a strength from 0 to 1");
    TRY(sim_enter(sim, error));
    spume_status status = engine_expect_speed(engine, strength > 0 ? vec_length(flow) : 0, error);
    if (status == SPUME_OK)
        status = engine_brush(engine, PASS_stir, float4_of(place, 1 / (radius * radius)),
                              float4_of(flow, strength), error);
    return sim_leave(sim, true, status);
}
