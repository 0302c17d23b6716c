#include "bodies/bodies.h"

#include "bodies/contact.h"
#include "bodies/mass.h"

#include <stdlib.h>

/* In spacings: bodies this near are in contact even at rest. */
#define RESTING_MARGIN 0.01

struct Bodies {
    const Scene *scene;
    size_t count;
    BodyState *states;
    Bulk *bulks;
    Facets *facets;
    double *burdens;
    Rigid *rigids; /* these two are scratch space, with no state */
    Contact *contacts;
};

static const Solid *solid_of(const Bodies *bodies, size_t body) {
    return body == 0 ? &bodies->scene->tank : &bodies->scene->solids[body - 1];
}

static bool is_free(const Bodies *bodies, size_t body) {
    return solid_of(bodies, body)->density > 0 && !bodies->states[body].steered;
}

/* The shortest turn from one rotation to another, as quat_from_turn() takes it. */
static Vec turn_between(Quat from, Quat to) {
    Quat turn = quat_multiply(to, quat_inverse(from));
    Vec axis = vec_scale(vec(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    return vec_scale(vec_unit(axis), 2 * atan2(vec_length(axis), fabs(turn.w)));
}

static Quat turned_by(Quat rotation, Vec turn) {
    Quat q = quat_multiply(quat_from_turn(turn), rotation);
    double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (Quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

static void head_for(BodyState *state, Pose pose, double dt) {
    state->velocity = vec_scale(vec_sub(pose.position, state->pose.position), 1 / dt);
    state->spin = vec_scale(turn_between(state->pose.rotation, pose.rotation), 1 / dt);
}

static bool prepare_contact(Bodies *bodies) {
    const Scene *scene = bodies->scene;
    size_t pairs = 0;
    for (size_t i = 1; i < bodies->count; i++)
        pairs += is_free(bodies, i) ? bodies->count - 1 : 0;
    if (pairs == 0)
        return true;
    for (size_t i = 1; i < bodies->count; i++) {
        Rigid *rigid = &bodies->rigids[i];
        if (!hull_build(rigid->shape, scene->dimensions, scene->spacing, &rigid->hull))
            return false;
        if (is_free(bodies, i) &&
            !facets_build(rigid->shape, scene->dimensions, scene->spacing, &bodies->facets[i]))
            return false;
    }
    bodies->contacts = malloc(pairs * MAX_CONTACTS_PER_PAIR * sizeof(Contact));
    return bodies->contacts != NULL;
}

static void start_body(Bodies *bodies, size_t body, double time) {
    const double instant = 1e-6;
    const Solid *solid = solid_of(bodies, body);
    const Shape *shape = &solid->shape;
    BodyState *state = &bodies->states[body];
    state->goal = state->pose = motion_pose(solid, time);
    state->velocity = solid->velocity;
    if (solid->motion.kind != MOTION_NONE)
        head_for(state, motion_pose(solid, time + instant), instant);
    if (solid->density > 0)
        bodies->bulks[body] = bulk_of(shape, bodies->scene->dimensions);
    bodies->burdens[body] = 1;
    bodies->rigids[body].shape = shape;
    bodies->rigids[body].reach =
        shape->kind == SHAPE_SPHERE ? shape->half.x : vec_length(shape->half);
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
                     .burdens = calloc(count, sizeof(double)),
                     .rigids = calloc(count, sizeof(Rigid))};
    bool allocated = made->states && made->bulks && made->facets && made->burdens && made->rigids;
    for (size_t i = 0; allocated && i < count; i++)
        start_body(made, i, time);
    if (allocated && prepare_contact(made))
        return SPUME_OK;
    bodies_destroy(made);
    *bodies = NULL;
    return OUT_OF_MEMORY(error);
}

void bodies_destroy(Bodies *bodies) {
    if (!bodies)
        return;
    for (size_t i = 0; bodies->rigids && i < bodies->count; i++)
        free(bodies->rigids[i].hull.balls);
    for (size_t i = 0; bodies->facets && i < bodies->count; i++)
        free(bodies->facets[i].each);
    free(bodies->facets);
    free(bodies->burdens);
    free(bodies->states);
    free(bodies->bulks);
    free(bodies->rigids);
    free(bodies->contacts);
    free(bodies);
}

BodyState *bodies_state(const Bodies *bodies, size_t body) {
    return &bodies->states[body];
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
                         .own_inverse_mass = 1 / (solid_of(bodies, body)->density * bulk->volume)};
    for (int axis = 0; axis < 3; axis++)
        mobility.inverse_inertia[axis] =
            apply_rotated(&bulk->inverse_inertia, pose.rotation,
                          vec_scale(vec(axis == 0, axis == 1, axis == 2), 1 / density));
    return mobility;
}

const Facets *bodies_facets(const Bodies *bodies, size_t body) {
    return &bodies->facets[body];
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
    Rigid own = bodies->rigids[body];
    own.pose = bodies->states[body].pose;
    size_t count = 0;
    for (size_t k = 0; k < bodies->count; k++) {
        Rigid other = bodies->rigids[k];
        other.pose = bodies->states[k].pose;
        Contact contacts[MAX_CONTACTS_PER_PAIR];
        size_t found =
            k == body ? 0 : contact_find(&own, &other, bodies->scene->dimensions, margin, contacts);
        for (size_t c = 0; c < found; c++)
            count = keep_nearest(near, count, &contacts[c]);
    }
    return count;
}

static double top_speed(const Bodies *bodies, size_t body) {
    const BodyState *state = &bodies->states[body];
    return vec_length(state->velocity) + vec_length(state->spin) * bodies->rigids[body].reach;
}

static bool will_move(const Bodies *bodies, size_t body, double time) {
    const BodyState *state = &bodies->states[body];
    const Motion *motion = &solid_of(bodies, body)->motion;
    if (state->steered)
        return time < state->arrival;
    if (motion->kind == MOTION_TABLE)
        return time < motion->rows[motion->row_count - 1].time;
    return motion->kind != MOTION_NONE || is_free(bodies, body);
}

/* A body that has just arrived counts until a plan has stopped it. */
bool bodies_moving(const Bodies *bodies, double time) {
    for (size_t i = 0; i < bodies->count; i++)
        if (will_move(bodies, i, time) || top_speed(bodies, i) > 0)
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

static Vec velocity_at(const BodyState *state, Vec point) {
    return vec_add(state->velocity, vec_cross(state->spin, vec_sub(point, state->pose.position)));
}

/* From the velocity of the point `center`. */
static void set_motion(const Bodies *bodies, BodyState *state, Vec center, Vec velocity, Vec spin) {
    if (bodies->scene->dimensions == 2)
        velocity.y = spin.x = spin.z = 0;
    state->spin = spin;
    state->velocity = vec_add(velocity, vec_cross(spin, vec_sub(state->pose.position, center)));
}

void bodies_kick(Bodies *bodies, Vec gravity, const Load *loads, double dt) {
    for (size_t i = 0; i < bodies->count; i++) {
        if (!is_free(bodies, i))
            continue;
        BodyState *state = &bodies->states[i];
        Mobility mobility = bodies_mobility(bodies, i);
        Load load = loads ? loads[i] : (Load){0};
        Vec lever = vec_sub(state->pose.position, mobility.center);
        Vec torque = vec_add(load.torque, vec_cross(lever, load.force));
        Vec acceleration = vec_add_scaled(vec_scale(gravity, 1 / bodies->burdens[i]), load.force,
                                          mobility.inverse_mass);
        set_motion(bodies, state, mobility.center,
                   vec_add_scaled(velocity_at(state, mobility.center), acceleration, dt),
                   vec_add_scaled(state->spin, matrix_apply(mobility.inverse_inertia, torque), dt));
    }
}

static void plan_led_body(Bodies *bodies, size_t body, double time, double dt) {
    BodyState *state = &bodies->states[body];
    if (!will_move(bodies, body, time)) {
        if (state->steered)
            state->pose = state->goal;
        state->velocity = state->spin = vec(0, 0, 0);
    } else if (state->steered) {
        head_for(state, state->goal, fmax(state->arrival - time, dt));
    } else {
        head_for(state, motion_pose(solid_of(bodies, body), time + dt), dt);
    }
}

static void collide(Bodies *bodies, double dt) {
    const Scene *scene = bodies->scene;
    Rigid *rigids = bodies->rigids;
    for (size_t i = 0; i < bodies->count; i++) {
        const BodyState *state = &bodies->states[i];
        rigids[i].pose = state->pose;
        rigids[i].mobility = bodies_mobility(bodies, i);
        if (!is_free(bodies, i))
            rigids[i].mobility.center = state->pose.position;
        rigids[i].velocity = velocity_at(state, rigids[i].mobility.center);
        rigids[i].spin = state->spin;
    }
    /* One body's speed can pass to any other within the step. */
    double margin = RESTING_MARGIN * scene->spacing + 2 * bodies_top_speed(bodies) * dt;
    size_t count = 0;
    for (size_t a = 1; a < bodies->count; a++)
        for (size_t b = 0; b < a; b++)
            if (is_free(bodies, a) || is_free(bodies, b))
                count += contact_find(&rigids[a], &rigids[b], scene->dimensions, margin,
                                      bodies->contacts + count);
    contact_solve(bodies->contacts, count, scene->spacing, dt);
    for (size_t i = 0; count > 0 && i < bodies->count; i++)
        if (is_free(bodies, i))
            set_motion(bodies, &bodies->states[i], rigids[i].mobility.center, rigids[i].velocity,
                       rigids[i].spin);
}

void bodies_plan(Bodies *bodies, double time, double dt) {
    if (dt <= 0)
        return;
    for (size_t i = 0; i < bodies->count; i++)
        if (!is_free(bodies, i))
            plan_led_body(bodies, i, time, dt);
    if (bodies_free(bodies))
        collide(bodies, dt);
}

/* The angular momentum stays as it is, and the body turns at the spin that it has halfway. */
static void move_free_body(Bodies *bodies, size_t body, double dt) {
    BodyState *state = &bodies->states[body];
    const Bulk *bulk = &bodies->bulks[body];
    Vec center = pose_apply(state->pose, bulk->center), velocity = velocity_at(state, center);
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
    for (size_t i = 0; i < bodies->count; i++) {
        BodyState *state = &bodies->states[i];
        if (is_free(bodies, i))
            move_free_body(bodies, i, dt);
        else if (!state->steered)
            state->pose = motion_pose(solid_of(bodies, i), time + dt);
        else if (state->arrival <= time + dt)
            state->pose = state->goal;
        else
            state->pose = (Pose){vec_add_scaled(state->pose.position, state->velocity, dt),
                                 turned_by(state->pose.rotation, vec_scale(state->spin, dt))};
    }
}
