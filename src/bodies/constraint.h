/* What a contact demands of its bodies' velocities: it is inelastic, with Coulomb friction. */
#ifndef SPUME_BODIES_CONSTRAINT_H
#define SPUME_BODIES_CONSTRAINT_H

#include "bodies/contact.h"

#define FRICTION 0.5
/* Speeds are right once they change by less than this share of the speed at which bodies closed. */
#define CONVERGED 1e-3

/* One direction of a contact, with what an impulse along it does to each of the two bodies. */
typedef struct Row {
    Vec way, lever[2], turn[2];
    double mass, impulse;
} Row;

typedef struct Constraint {
    Rigid *bodies[2];
    int places[2];      /* in their island */
    double least_speed; /* at which they may part */
    Row rows[3];        /* the normal, and two tangents */
} Constraint;

static inline double parting_speed(const Constraint *constraint, const Row *row) {
    const Rigid *a = constraint->bodies[0], *b = constraint->bodies[1];
    return vec_dot(vec_sub(a->velocity, b->velocity), row->way) + vec_dot(a->spin, row->lever[0]) -
           vec_dot(b->spin, row->lever[1]);
}

#endif
