/* Bodies that are led, by their motion, the tank or the host, whatever pushes on them. */
#ifndef SPUME_BODIES_LEADING_H
#define SPUME_BODIES_LEADING_H

#include "bodies/bodies.h"

typedef struct Led {
    const Scene *scene;
    const Solid *solid;
    BodyState *state;
} Led;

/* The shortest turn from one rotation to another, as quat_from_turn() takes it. */
Vec turn_between(Quat from, Quat to);
Quat turned_by(Quat rotation, Vec turn);

/* Whether it moves after `time`, apart from riding with the tank. */
bool led_will_move(Led led, double time);
/* Where it is after a step from `time`, at the end of which the tank is at `tank`. */
Pose led_pose_after(Led led, Pose tank, double time, double dt);
/* Sets its velocity for that step. */
void led_plan(Led led, Pose tank, double time, double dt);
/* See bodies_rejoin(). */
void led_rejoin(Led led, Pose tank, double time, double speed);

#endif
