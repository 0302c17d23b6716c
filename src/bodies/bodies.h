/* The motion of the tank and the solids: prescribed, steered by the host, or free. */
#ifndef SPUME_BODIES_BODIES_H
#define SPUME_BODIES_BODIES_H

#include "bodies/facets.h"
#include "scene/scene.h"

/* How far a body was from its motion when that was changed. It catches up between the two times. */
typedef struct Lag {
    Vec offset, turn;
    double start, end;
} Lag;

/* What changes, and so what a checkpoint holds. */
typedef struct BodyState {
    Pose pose;
    Vec velocity, spin; /* of the point pose.position; rad/s */
    bool steered;       /* on its way to `goal`, or held there */
    Pose goal;
    double arrival;
    Lag lag;
    double travel; /* along its joint */
    Vec turned;    /* its spin, summed over time */
} BodyState;

static inline Vec body_velocity_at(const BodyState *state, Vec point) {
    return vec_add(state->velocity, vec_cross(state->spin, vec_sub(point, state->pose.position)));
}

/* A force, and its torque about pose.position. */
typedef struct Load {
    Vec force, torque;
} Load;

/* How a body gives way to a load; all zero unless it is free. */
typedef struct Mobility {
    double inverse_mass;
    Vec inverse_inertia[3];  /* rows, in the scene's frame, about `center` */
    Vec center;              /* of mass, in the scene's frame */
    double area;             /* of its surface */
    double own_inverse_mass; /* without its burden; see below */
    double lightness;        /* how much more easily it turns than a uniform body would, or 1 */
    /* On a hinge, `center` is the hinge's point, which no force moves. */
    JointKind joint;
    Vec axis;
} Mobility;

/* The change of the centre's velocity that an impulse gives. */
static inline Vec mobility_push(const Mobility *mobility, Vec impulse) {
    if (mobility->joint != JOINT_NONE)
        impulse = vec_scale(mobility->axis,
                            mobility->joint == JOINT_SLIDE ? vec_dot(mobility->axis, impulse) : 0);
    return vec_scale(impulse, mobility->inverse_mass);
}

/* A wall or another body that a free body is near, and the direction away from it. */
typedef struct Nearness {
    Vec normal;
    double gap;
} Nearness;

enum { MAX_NEARNESSES = 16 };

/* Numbered as scene_body() has them. */
typedef struct Bodies Bodies;

/* The bodies at `time`, free ones where the scene starts them in the tank. The scene must outlive
 * them. */
spume_status bodies_create(const Scene *scene, double time, Bodies **bodies, spume_error *error);
void bodies_destroy(Bodies *bodies);

/* Puts a body that is not steered back there, for the tank as it is now. */
void bodies_restart(Bodies *bodies, size_t body, double time);
/* Leaves a body where it is. If its motion has it elsewhere, it glides there at about `speed`. */
void bodies_rejoin(Bodies *bodies, size_t body, double time, double speed);
/* Takes a body over until it is restarted. If it is due now it jumps, with all that rides on it. */
void bodies_steer(Bodies *bodies, size_t body, Pose goal, double time, double arrival);

/* Fails if contact has run out of memory, in bodies_plan() or bodies_near(), since they were made.
 * Bodies may then have passed through each other, so ask after each step. */
spume_status bodies_check(const Bodies *bodies, spume_error *error);

/* A pose may be written through it until the next bodies_near(). */
BodyState *bodies_state(const Bodies *bodies, size_t body);
Mobility bodies_mobility(const Bodies *bodies, size_t body);
/* Of a free body, steered or not; otherwise 0. */
double bodies_mass(const Bodies *bodies, size_t body);
/* Of a free body. */
const Facets *bodies_facets(const Bodies *bodies, size_t body);
/* The nearest within `margin` in each direction, and their number. */
size_t bodies_near(const Bodies *bodies, size_t body, double margin, Nearness *near);
/* As leeway_limit(), for a solid. */
bool bodies_limit_move(const Bodies *bodies, size_t body, Vec *move);
/* Multiplies a free body's inertia, but not its weight, until it is called again. */
void bodies_burden(Bodies *bodies, size_t body, double burden);
/* Whether anything can move or gravity change after `time`, and whether any body is free. */
bool bodies_moving(const Bodies *bodies, double time);
bool bodies_free(const Bodies *bodies);
/* The highest speed of any point of any body. */
double bodies_top_speed(const Bodies *bodies);

/* Begins a step of `dt` with the joints' springs, dampers and drives. */
void bodies_drive(Bodies *bodies, double dt);
/* Accelerates the free bodies for `dt`, by `gravity` and one load per body, which may be NULL. Only
 * a step's first kick has gravity. */
void bodies_kick(Bodies *bodies, Vec gravity, const Load *loads, double dt);
/* Sets the velocities for the step from `time`: those that take prescribed and steered bodies
 * where they belong, and those of free bodies after contact. It may be repeated within a step. */
void bodies_plan(Bodies *bodies, double time, double dt);
/* Takes that step. */
void bodies_move(Bodies *bodies, double time, double dt);

#endif
