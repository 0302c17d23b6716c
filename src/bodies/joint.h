/* A free body on a hinge or a slide. Its velocity is its carrier's, plus a rate times its joint's
 * one motion. */
#ifndef SPUME_BODIES_JOINT_H
#define SPUME_BODIES_JOINT_H

#include "bodies/bodies.h"
#include "bodies/mass.h"

typedef struct Jointed {
    const Scene *scene;
    const Solid *solid;
    const Bulk *bulk;
    BodyState *state;
    const BodyState *tank;
    double burden, dt;
} Jointed;

/* Sets what the joint changes of a free body's. */
void joint_limit_mobility(Jointed body, Mobility *mobility);
/* Each of these leaves the body a velocity that its joint allows. */
void joint_drive(Jointed body);
void joint_kick(Jointed body, Vec gravity, Load load, double dt);
/* The tank has moved already. */
void joint_move(Jointed body, double dt);

/* Where the joint lets the body come nearest to a pose. */
Pose joint_nearest(Jointed body, Pose pose);
/* After the host has moved it. */
void joint_note_travel(Jointed body);

#endif
