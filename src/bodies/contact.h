/* Where two bodies touch, or are about to. */
#ifndef SPUME_BODIES_CONTACT_H
#define SPUME_BODIES_CONTACT_H

#include "bodies/bodies.h"
#include "bodies/hull.h"
#include "bodies/mass.h"

/* A body as contact sees it. */
typedef struct Rigid {
    const Shape *shape;
    bool is_tank; /* it holds the others, and has no hull */
    Vec period;   /* of the tank, which has no walls on those axes */
    Hull hull;
    double reach; /* from pose.position to its furthest point */
    Pose pose;
    double travel; /* along its joint */
    Mobility mobility;
    Vec velocity, spin; /* of mobility.center */
} Rigid;

static inline bool rigid_is_free(const Rigid *rigid) {
    return rigid->mobility.inverse_mass > 0;
}

static inline double rigid_top_speed(const Rigid *rigid) {
    return vec_length(rigid->velocity) + speed_of_spin(rigid->shape, rigid->pose, rigid->spin);
}

typedef struct Contact {
    Rigid *bodies[2]; /* the normal points towards the first */
    Vec point, normal;
    double gap; /* negative where they overlap */
    Vec lap;    /* from the second body to its image that is touched, where faces are joined */
} Contact;

enum { MAX_CONTACTS_PER_PAIR = 54 };

/* Finds where two bodies are within `margin`, and returns the number of contacts. If one of them is
 * the tank, it is `b`. */
size_t contact_find(Rigid *a, Rigid *b, int dimensions, double margin, Contact *contacts);

#endif
