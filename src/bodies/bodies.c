#include "bodies/bodies.h"

#include "bodies/contact_solve.h"
#include "bodies/joint.h"
#include "bodies/leading.h"
#include "bodies/leeway.h"
#include "bodies/mass.h"

#include <stdlib.h>
#include <string.h>

/* In spacings: bodies this near are in contact even at rest. */
#define RESTING_MARGIN 0.01

/* Of a body's centre of mass. */
typedef struct Twist {
    Vec velocity, spin;
} Twist;

/* What follows from the states, and so may change when the bodies are only asked about. */
typedef struct Workspace {
    Crowd crowd;
    ContactSolver solver;
    /* The bodies whose states have been handed out since the crowd was last told their poses. */
    size_t *lent, lent_count;
    bool *is_lent;
    /* What contact has done to each body since gravity's kick. The step's move forgets it. */
    Twist *reactions;
    bool is_weighed;
    bool is_out_of_memory;
} Workspace;

struct Bodies {
    const Scene *scene;
    size_t count;
    BodyState *states;
    Bulk *bulks;
    Facets *facets;
    size_t *twins; /* the first free body of the same shape, which holds the facets */
    double *burdens;
    double dt; /* of the step that bodies_drive() has begun */
    Workspace *work;
};

static const Solid *solid_of(const Bodies *bodies, size_t body) {
    return scene_body(bodies->scene, body);
}

static bool is_free(const Bodies *bodies, size_t body) {
    return solid_of(bodies, body)->density > 0 && !bodies->states[body].steered;
}

static Led led_of(const Bodies *bodies, size_t body) {
    return (Led){bodies->scene, solid_of(bodies, body), bodies_state(bodies, body)};
}

static bool has_joint(const Bodies *bodies, size_t body) {
    return solid_of(bodies, body)->joint.kind != JOINT_NONE;
}

static Jointed jointed_of(const Bodies *bodies, size_t body) {
    return (Jointed){bodies->scene,
                     solid_of(bodies, body),
                     &bodies->bulks[body],
                     &bodies->states[body],
                     bodies->states,
                     bodies->burdens[body],
                     bodies->dt};
}

static bool is_same_shape(const Shape *a, const Shape *b) {
    return a->kind == b->kind && vec_length(vec_sub(a->half, b->half)) <= 1e-12 * a->half.x &&
           (a->kind != SHAPE_MESH || a->baked.recipe == b->baked.recipe);
}

/* A body's facets take a quarter of a megabyte, and many bodies are mostly of a few shapes. */
static bool give_facets(Bodies *bodies, size_t body) {
    const Scene *scene = bodies->scene;
    const Shape *shape = &solid_of(bodies, body)->shape;
    size_t twin = 1;
    while (twin < body &&
           !(bodies->twins[twin] == twin && is_same_shape(shape, &solid_of(bodies, twin)->shape)))
        twin++;
    bodies->twins[body] = twin;
    return twin < body ||
           facets_build(shape, scene->dimensions, scene->spacing, &bodies->facets[body]);
}

static bool create_workspace(Bodies *bodies) {
    Workspace *work = bodies->work = calloc(1, sizeof *work);
    if (!work)
        return false;
    work->lent = calloc(bodies->count, sizeof(size_t));
    work->is_lent = calloc(bodies->count, sizeof(bool));
    work->reactions = calloc(bodies->count, sizeof(Twist));
    return work->lent && work->is_lent && work->reactions &&
           crowd_create(&work->crowd, bodies->scene) &&
           (!bodies_free(bodies) || contact_solver_prepare(&work->solver, &work->crowd));
}

static void destroy_workspace(Workspace *work) {
    if (!work)
        return;
    crowd_free(&work->crowd);
    contact_solver_free(&work->solver);
    free(work->lent);
    free(work->is_lent);
    free(work->reactions);
    free(work);
}

void bodies_restart(Bodies *bodies, size_t body, double time) {
    const double instant = 1e-6;
    Led led = led_of(bodies, body);
    Pose tank = bodies->states[0].pose;
    *led.state = (BodyState){0};
    led.state->goal = led.state->pose = led_pose_after(led, tank, time, 0);
    led.state->turned = turn_between(led.solid->shape.pose.rotation,
                                     solid_start(bodies->scene, led.solid).rotation);
    if (is_free(bodies, body))
        led.state->velocity = led.solid->velocity;
    else
        led_plan(led, led_pose_after(led_of(bodies, 0), tank, time, instant), time, instant);
}

void bodies_rejoin(Bodies *bodies, size_t body, double time, double speed) {
    if (!is_free(bodies, body) && !bodies->states[body].steered)
        led_rejoin(led_of(bodies, body), bodies->states[0].pose, time, speed);
}

void bodies_steer(Bodies *bodies, size_t body, Pose goal, double time, double arrival) {
    BodyState *state = bodies_state(bodies, body);
    if (has_joint(bodies, body))
        goal = joint_nearest(jointed_of(bodies, body), goal);
    state->steered = true;
    state->goal = goal;
    state->arrival = arrival;
    if (arrival > time)
        return;
    state->turned = vec_add(state->turned, turn_between(state->pose.rotation, goal.rotation));
    state->pose = goal;
    state->velocity = state->spin = vec(0, 0, 0);
    if (has_joint(bodies, body))
        joint_note_travel(jointed_of(bodies, body));
    for (size_t i = 1; body == 0 && i < bodies->count; i++)
        if (!is_free(bodies, i) && !bodies->states[i].steered)
            bodies_state(bodies, i)->pose = led_pose_after(led_of(bodies, i), goal, time, 0);
}

static bool start_body(Bodies *bodies, size_t body, double time) {
    const Solid *solid = solid_of(bodies, body);
    bodies_restart(bodies, body, time);
    bodies->burdens[body] = 1;
    if (solid->density == 0)
        return true;
    bodies->bulks[body] = bulk_of_solid(solid, bodies->scene->dimensions);
    return give_facets(bodies, body);
}

spume_status bodies_create(const Scene *scene, double time, Bodies **bodies, spume_error *error) {
    size_t count = 1 + scene->solid_count;
    Bodies *made = *bodies = malloc(sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    *made = (Bodies){.scene = scene,
                     .count = count,
                     .states = calloc(count, sizeof(BodyState)),
                     .bulks = calloc(count, sizeof(Bulk)),
                     .facets = calloc(count, sizeof(Facets)),
                     .twins = calloc(count, sizeof(size_t)),
                     .burdens = calloc(count, sizeof(double))};
    bool done = made->states && made->bulks && made->facets && made->twins && made->burdens &&
                create_workspace(made);
    for (size_t i = 0; done && i < count; i++)
        done = start_body(made, i, time);
    if (done)
        return SPUME_OK;
    bodies_destroy(made);
    *bodies = NULL;
    return OUT_OF_MEMORY(error);
}

void bodies_destroy(Bodies *bodies) {
    if (!bodies)
        return;
    destroy_workspace(bodies->work);
    for (size_t i = 0; bodies->facets && i < bodies->count; i++)
        free(bodies->facets[i].each);
    free(bodies->facets);
    free(bodies->burdens);
    free(bodies->states);
    free(bodies->bulks);
    free(bodies->twins);
    free(bodies);
}

spume_status bodies_check(const Bodies *bodies, spume_error *error) {
    if (bodies->work->is_out_of_memory)
        return FAIL(error, SPUME_ERROR_MEMORY, "out of memory for the contacts between bodies");
    return SPUME_OK;
}

BodyState *bodies_state(const Bodies *bodies, size_t body) {
    Workspace *work = bodies->work;
    if (!work->is_lent[body])
        work->lent[work->lent_count++] = body;
    work->is_lent[body] = true;
    return &bodies->states[body];
}

/* To look at every pose would make asking about each body in turn quadratic. */
static void place_lent_bodies(const Bodies *bodies) {
    Workspace *work = bodies->work;
    while (work->lent_count > 0) {
        size_t body = work->lent[--work->lent_count];
        work->is_lent[body] = false;
        crowd_place(&work->crowd, body, bodies->states[body].pose);
    }
}

/* Applies a matrix of the body's own frame to a vector of the scene's. */
static Vec apply_rotated(const Matrix *matrix, Quat rotation, Vec v) {
    return quat_rotate(rotation,
                       matrix_apply(matrix->rows, quat_rotate(quat_inverse(rotation), v)));
}

Mobility bodies_mobility(const Bodies *bodies, size_t body) {
    if (!is_free(bodies, body))
        return (Mobility){0};
    const Bulk *bulk = &bodies->bulks[body];
    Pose pose = bodies->states[body].pose;
    double density = solid_of(bodies, body)->density * bodies->burdens[body];
    Mobility mobility = {.inverse_mass = 1 / (density * bulk->volume),
                         .center = pose_apply(pose, bulk->center),
                         .area = bulk->area,
                         .own_inverse_mass = 1 / (solid_of(bodies, body)->density * bulk->volume),
                         .lightness = bulk->lightness};
    for (int axis = 0; axis < 3; axis++)
        mobility.inverse_inertia[axis] =
            apply_rotated(&bulk->inverse_inertia, pose.rotation,
                          vec_scale(vec(axis == 0, axis == 1, axis == 2), 1 / density));
    if (has_joint(bodies, body))
        joint_limit_mobility(jointed_of(bodies, body), &mobility);
    return mobility;
}

double bodies_mass(const Bodies *bodies, size_t body) {
    return solid_of(bodies, body)->density * bodies->bulks[body].volume;
}

const Facets *bodies_facets(const Bodies *bodies, size_t body) {
    return &bodies->facets[bodies->twins[body]];
}

void bodies_burden(Bodies *bodies, size_t body, double burden) {
    bodies->burdens[body] = burden;
}

static size_t keep_nearest(Nearness *near, size_t count, const Contact *contact) {
    size_t k = 0;
    while (k < count && vec_dot(near[k].normal, contact->normal) < 0.7)
        k++;
    if (k < count ? contact->gap < near[k].gap : k < MAX_NEARNESSES)
        near[k] = (Nearness){contact->normal, contact->gap};
    return count + (k == count && k < MAX_NEARNESSES);
}

size_t bodies_near(const Bodies *bodies, size_t body, double margin, Nearness *near) {
    Crowd *crowd = &bodies->work->crowd;
    place_lent_bodies(bodies);
    bodies->work->is_out_of_memory |= !crowd_find_around(crowd, body, margin);
    size_t count = 0;
    for (size_t i = 0; i < crowd->contact_count; i++)
        count = keep_nearest(near, count, &crowd->contacts[i]);
    return count;
}

bool bodies_limit_move(const Bodies *bodies, size_t body, Vec *move) {
    Crowd *crowd = &bodies->work->crowd;
    place_lent_bodies(bodies);
    for (size_t i = 0; i < bodies->count; i++)
        crowd->rigids[i].mobility = bodies_mobility(bodies, i);
    return leeway_limit(crowd, body, move);
}

static double top_speed(const Bodies *bodies, size_t body) {
    const BodyState *state = &bodies->states[body];
    return vec_length(state->velocity) +
           speed_of_spin(&solid_of(bodies, body)->shape, state->pose, state->spin);
}

/* A body that has just arrived counts until a plan has stopped it. */
bool bodies_moving(const Bodies *bodies, double time) {
    if (scene_changes_after(bodies->scene, time))
        return true;
    for (size_t i = 0; i < bodies->count; i++)
        if (is_free(bodies, i) || led_will_move(led_of(bodies, i), time) ||
            top_speed(bodies, i) > 0)
            return true;
    return false;
}

bool bodies_free(const Bodies *bodies) {
    for (size_t i = 0; i < bodies->count; i++)
        if (is_free(bodies, i))
            return true;
    return false;
}

double bodies_top_speed(const Bodies *bodies) {
    double top = 0;
    for (size_t i = 0; i < bodies->count; i++)
        top = fmax(top, top_speed(bodies, i));
    return top;
}

/* From the velocity of the point `center`. */
static void set_motion(const Bodies *bodies, BodyState *state, Vec center, Vec velocity, Vec spin) {
    if (bodies->scene->dimensions == 2)
        velocity.y = spin.x = spin.z = 0;
    state->spin = spin;
    state->velocity = vec_add(velocity, vec_cross(spin, vec_sub(state->pose.position, center)));
}

static void note_weighing(Bodies *bodies) {
    if (!bodies->work->is_weighed)
        memset(bodies->work->reactions, 0, bodies->count * sizeof(Twist));
    bodies->work->is_weighed = true;
}

void bodies_drive(Bodies *bodies, double dt) {
    bodies->dt = dt;
    for (size_t i = 0; i < bodies->count; i++)
        if (is_free(bodies, i) && has_joint(bodies, i)) {
            note_weighing(bodies);
            joint_drive(jointed_of(bodies, i));
        }
}

void bodies_kick(Bodies *bodies, Vec gravity, const Load *loads, double dt) {
    if (vec_length(gravity) > 0) {
        bodies->work->is_weighed = false;
        note_weighing(bodies);
    }
    for (size_t i = 0; i < bodies->count; i++) {
        if (!is_free(bodies, i))
            continue;
        BodyState *state = &bodies->states[i];
        Load load = loads ? loads[i] : (Load){0};
        if (has_joint(bodies, i)) {
            joint_kick(jointed_of(bodies, i), gravity, load, dt);
            continue;
        }
        Mobility mobility = bodies_mobility(bodies, i);
        Vec lever = vec_sub(state->pose.position, mobility.center);
        Vec torque = vec_add(load.torque, vec_cross(lever, load.force));
        Vec acceleration = vec_add_scaled(vec_scale(gravity, 1 / bodies->burdens[i]), load.force,
                                          mobility.inverse_mass);
        set_motion(bodies, state, mobility.center,
                   vec_add_scaled(body_velocity_at(state, mobility.center), acceleration, dt),
                   vec_add_scaled(state->spin, matrix_apply(mobility.inverse_inertia, torque), dt));
    }
}

/* A repeated plan takes back the last one's contact. Otherwise nothing would press a resting body
 * down, and with no friction the liquid would push it along. */
static void enter_contact(Bodies *bodies, size_t body) {
    Workspace *work = bodies->work;
    Rigid *rigid = &work->crowd.rigids[body];
    const BodyState *state = &bodies->states[body];
    if (is_free(bodies, body) && has_joint(bodies, body)) /* to follow the tank's new velocity */
        joint_kick(jointed_of(bodies, body), vec(0, 0, 0), (Load){0}, 0);
    crowd_place(&work->crowd, body, state->pose);
    rigid->travel = state->travel;
    rigid->mobility = bodies_mobility(bodies, body);
    if (!is_free(bodies, body))
        rigid->mobility.center = state->pose.position;
    Twist undone = work->is_weighed && is_free(bodies, body) ? work->reactions[body] : (Twist){0};
    rigid->velocity = vec_sub(body_velocity_at(state, rigid->mobility.center), undone.velocity);
    rigid->spin = vec_sub(state->spin, undone.spin);
    work->reactions[body] = (Twist){vec_scale(rigid->velocity, -1), vec_scale(rigid->spin, -1)};
}

static void leave_contact(Bodies *bodies, size_t body) {
    const Rigid *rigid = &bodies->work->crowd.rigids[body];
    Twist *reaction = &bodies->work->reactions[body];
    reaction->velocity = vec_add(reaction->velocity, rigid->velocity);
    reaction->spin = vec_add(reaction->spin, rigid->spin);
    set_motion(bodies, &bodies->states[body], rigid->mobility.center, rigid->velocity, rigid->spin);
}

static void collide(Bodies *bodies, double dt) {
    Workspace *work = bodies->work;
    double top = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        enter_contact(bodies, i);
        top = fmax(top, fmax(top_speed(bodies, i), rigid_top_speed(&work->crowd.rigids[i])));
    }
    /* One body's speed can pass to any other within the step. */
    double margin = RESTING_MARGIN * bodies->scene->spacing + 2 * top * dt;
    if (!crowd_find_all(&work->crowd, margin) || !contact_solve(&work->solver, &work->crowd, dt))
        work->is_out_of_memory = true;
    for (size_t i = 0; i < bodies->count; i++)
        if (is_free(bodies, i))
            leave_contact(bodies, i);
}

void bodies_plan(Bodies *bodies, double time, double dt) {
    if (dt <= 0)
        return;
    Led tank = led_of(bodies, 0);
    led_plan(tank, tank.state->pose, time, dt);
    Pose carrier = led_pose_after(tank, tank.state->pose, time, dt);
    for (size_t i = 1; i < bodies->count; i++)
        if (!is_free(bodies, i))
            led_plan(led_of(bodies, i), carrier, time, dt);
    if (bodies_free(bodies))
        collide(bodies, dt);
}

/* The angular momentum stays as it is, and the body turns at the spin that it has halfway. */
static void move_free_body(Bodies *bodies, size_t body, double dt) {
    BodyState *state = &bodies->states[body];
    const Bulk *bulk = &bodies->bulks[body];
    Vec center = pose_apply(state->pose, bulk->center), velocity = body_velocity_at(state, center);
    Vec momentum = apply_rotated(&bulk->inertia, state->pose.rotation, state->spin);
    Quat halfway = turned_by(state->pose.rotation, vec_scale(state->spin, dt / 2));
    Vec spin = apply_rotated(&bulk->inverse_inertia, halfway, momentum);
    Quat rotation = turned_by(state->pose.rotation, vec_scale(spin, dt));
    center = vec_add_scaled(center, velocity, dt);
    state->pose = (Pose){vec_sub(center, quat_rotate(rotation, bulk->center)), rotation};
    set_motion(bodies, state, center, velocity,
               apply_rotated(&bulk->inverse_inertia, rotation, momentum));
}

void bodies_move(Bodies *bodies, double time, double dt) {
    bodies->work->is_weighed = false;
    for (size_t i = 0; i < bodies->count; i++) {
        BodyState *state = bodies_state(bodies, i);
        Quat before = state->pose.rotation;
        if (!is_free(bodies, i))
            state->pose = led_pose_after(led_of(bodies, i), bodies->states[0].pose, time, dt);
        else if (has_joint(bodies, i))
            joint_move(jointed_of(bodies, i), dt);
        else
            move_free_body(bodies, i, dt);
        if (state->steered && has_joint(bodies, i))
            joint_note_travel(jointed_of(bodies, i));
        if (!state->steered && top_speed(bodies, i) > 0)
            state->pose.position = scene_wrap(bodies->scene, state->pose.position);
        state->turned = vec_add(state->turned, turn_between(before, state->pose.rotation));
    }
}
