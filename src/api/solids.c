/* The calls that read and steer solids. */
#include "api/sim.h"
#include "base/sized.h"
#include "coupling/seepage.h"

static const Solid *find_solid(const spume_sim *sim, int index, spume_error *error) {
    const Scene *scene = sim->engine->model.scene;
    if (index == SPUME_TANK)
        return &scene->tank;
    if (index >= 0 && (size_t)index < scene->solid_count)
        return &scene->solids[index];
    error_set(error, SPUME_ERROR_INPUT, "there is no solid %d; the scene has %zu", index,
              scene->solid_count);
    return NULL;
}

spume_status spume_get_solid(const spume_sim *sim, int index, spume_solid *solid, size_t size,
                             spume_error *error) {
    const Solid *found = find_solid(sim, index, error);
    if (!found)
        return SPUME_ERROR_INPUT;
    const BodyState *state = &sim->shown.bodies[index + 1];
    const Triangles *surface = &found->shape.surface;
    Quat turn = state->pose.rotation;
    spume_solid ours = {.name = found->name ? found->name : "tank",
                        .pose.rotation = {turn.x, turn.y, turn.z, turn.w},
                        .free = found->density > 0 && !state->steered,
                        .vertices = surface->vertices,
                        .triangles = surface->indices,
                        .vertex_count = surface->vertex_count,
                        .triangle_count = surface->count,
                        .density = found->density,
                        .mass = bodies_mass(sim->engine->state.bodies, (size_t)index + 1),
                        .opacity = found->opacity,
                        .visible = found->visible};
    Vec color = scene_body_color(sim->engine->model.scene, (size_t)index + 1);
    for (int axis = 0; axis < 3; axis++) {
        ours.pose.position[axis] = state->pose.position.at[axis];
        ours.color[axis] = color.at[axis];
        ours.velocity[axis] = state->velocity.at[axis];
        ours.spin[axis] = state->spin.at[axis] / RADIANS_PER_DEGREE;
    }
    sized_give(solid, size, &ours, sizeof ours);
    return SPUME_OK;
}

static spume_status read_pose(const spume_pose *given, int dimensions, Pose *pose,
                              spume_error *error) {
    const double *q = given->rotation;
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    *pose = (Pose){vec(given->position[0], given->position[1], given->position[2]),
                   {q[0] / length, q[1] / length, q[2] / length, q[3] / length}};
    if (!isfinite(vec_length(pose->position)) || !(fabs(length - 1) < 0.01))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "a pose needs a finite position and a unit quaternion");
    if (dimensions == 2 && (pose->position.y != 0 || fabs(q[0]) + fabs(q[2]) > 1e-9))
        return FAIL(error, SPUME_ERROR_INPUT, "in 2D, a pose has y = 0 and turns only about y");
    return SPUME_OK;
}

static spume_status steer(Engine *engine, size_t body, Pose goal, double seconds,
                          spume_error *error) {
    State *state = &engine->state;
    Pose pose = state_pose(state, body);
    Quat turn = quat_multiply(goal.rotation, quat_inverse(pose.rotation));
    double size = vec_length(model_body_shape(&engine->model, body)->half);
    double path =
        vec_length(vec_sub(goal.position, pose.position)) + 2 * acos(fmin(fabs(turn.w), 1)) * size;
    bodies_steer(state->bodies, body, goal, state->progress.time, state->progress.time + seconds);
    if (seconds > 0)
        TRY(engine_expect_speed(engine, path / seconds, error));
    return seconds == 0 || !state->scenery.boundary.moving ? engine_refresh(engine, error)
                                                           : SPUME_OK;
}

spume_status spume_move_solid(spume_sim *sim, int index, const spume_pose *pose, double seconds,
                              spume_error *error) {
    if (!find_solid(sim, index, error))
        return SPUME_ERROR_INPUT;
    if (!(seconds >= 0 && isfinite(seconds)))
        return FAIL(error, SPUME_ERROR_INPUT, "a move takes 0 seconds or more, not %g", seconds);
    if (index == SPUME_TANK && model_has(&sim->engine->model, OPTION_PERIODIC))
        return FAIL(error, SPUME_ERROR_INPUT, "a periodic tank cannot be moved");
    Pose goal;
    TRY(read_pose(pose, sim->engine->model.scene->dimensions, &goal, error));
    TRY(sim_enter(sim, error));
    return sim_leave(sim, true, steer(sim->engine, (size_t)index + 1, goal, seconds, error));
}

spume_status spume_limit_move(spume_sim *sim, int index, double move[3], spume_error *error) {
    if (!find_solid(sim, index, error))
        return SPUME_ERROR_INPUT;
    Vec limited = vec(move[0], move[1], move[2]);
    if (!isfinite(vec_length(limited)))
        return FAIL(error, SPUME_ERROR_INPUT, "a move must be finite");
    TRY(sim_enter(sim, error));
    bool is_done = index == SPUME_TANK ||
                   bodies_limit_move(sim->engine->state.bodies, (size_t)index + 1, &limited);
    memcpy(move, limited.at, sizeof limited.at);
    return sim_leave(sim, false, is_done ? SPUME_OK : OUT_OF_MEMORY(error));
}

/* A light body limits the step only while it is free, so the settings are derived again. */
static spume_status release(Engine *engine, size_t body, spume_error *error) {
    State *state = &engine->state;
    double own_speed = motion_top_speed(scene_body(engine->model.scene, body));
    bodies_state(state->bodies, body)->steered = false;
    bodies_rejoin(state->bodies, body, state->progress.time,
                  fmax(own_speed / 2, engine->model.settings.expected_speed / 4));
    return engine_rederive(engine, error);
}

spume_status spume_release_solid(spume_sim *sim, int index, spume_error *error) {
    if (!find_solid(sim, index, error))
        return SPUME_ERROR_INPUT;
    TRY(sim_enter(sim, error));
    size_t body = (size_t)index + 1;
    bool is_held = sim->shown.bodies[body].steered;
    return sim_leave(sim, is_held, is_held ? release(sim->engine, body, error) : SPUME_OK);
}

spume_status spume_read_force(spume_sim *sim, int index, double force[3], double torque[3],
                              spume_error *error) {
    if (!find_solid(sim, index, error))
        return SPUME_ERROR_INPUT;
    TRY(sim_enter(sim, error));
    TRY(sim_leave(
        sim, false,
        loads_measure(&sim->engine->model, &sim->engine->state, index == SPUME_TANK, error)));
    const Engine *engine = sim->engine;
    size_t body = (size_t)index + 1;
    Load load = loads_add(loads_of_set(&engine->model, &engine->state, LOAD_MEASURED, body),
                          seepage_load(&engine->model, &engine->state, body), 1);
    if (force)
        memcpy(force, load.force.at, sizeof load.force.at);
    if (torque)
        memcpy(torque, load.torque.at, sizeof load.torque.at);
    return SPUME_OK;
}
