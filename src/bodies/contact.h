/* Contact between bodies: inelastic, with Coulomb friction. Nothing is kept from step to step. */
#ifndef SPUME_BODIES_CONTACT_H
#define SPUME_BODIES_CONTACT_H

#include "bodies/bodies.h"
#include "bodies/hull.h"

/* A body as contact sees it. */
typedef struct Rigid {
    const Shape *shape;
    Hull hull;    /* none for the tank, which holds the others */
    double reach; /* from pose.position to its furthest point */
    Pose pose;
    Mobility mobility;
    Vec velocity, spin; /* of mobility.center */
} Rigid;

/* One direction of a contact, with what an impulse along it does to each of the two bodies. */
typedef struct Row {
    Vec way, lever[2], turn[2];
    double mass, impulse;
} Row;

typedef struct Contact {
    Rigid *bodies[2]; /* the normal points towards the first */
    Vec point, normal;
    double gap;  /* negative where they overlap */
    Row rows[3]; /* the normal, and two tangents */
} Contact;

enum { MAX_CONTACTS_PER_PAIR = 30 };

/* Finds where two bodies are within `margin`, and returns the number of contacts. If one of them is
 * the tank, it is `b`. */
size_t contact_find(Rigid *a, Rigid *b, int dimensions, double margin, Contact *contacts);

/* Changes the free bodies' velocities so that no gap closes past zero within `dt`. */
void contact_solve(Contact *contacts, size_t count, double spacing, double dt);

#endif
