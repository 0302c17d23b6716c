/* Distances to the tank and the solids, and the density that they add. */
#ifndef SPUME_REFERENCE_WALLS_H
#define SPUME_REFERENCE_WALLS_H

#include "reference/state.h"

typedef struct Distance {
    double value;
    Vec normal;
    double flatness; /* 1 less the length of the gradient, which is shorter in a rounded crease */
} Distance;

/* One wall near a point. */
typedef struct Contact {
    const Collider *body;
    double distance;
    Vec gradient; /* its part of the gradient of the walls' density */
} Contact;

typedef struct Contacts {
    double density;
    int count;
    Contact each[6 + BODY_SLOTS];
} Contacts;

/* From a point of a collider, or of its nearest image where it recurs. */
Vec offset_from(const Reference *r, const Collider *collider, Vec point, Float4 from);
/* Beyond `reach` of the shape's bounds, it is infinite. */
Distance collider_distance(const Reference *r, const Collider *collider, Vec point, double reach);
/* The same, with a mesh's creases rounded. */
Distance rounded_distance(const Reference *r, const Collider *collider, Vec point, double reach);

int walls_count(const Reference *r);
const Collider *wall_owner(const Reference *r, int wall);
Distance wall_distance(const Reference *r, int wall, Vec point, double reach);
Distance rounded_wall_distance(const Reference *r, int wall, Vec point, double reach);
Vec collider_velocity(const Reference *r, const Collider *collider, Vec point);

void find_contacts(const Reference *r, Vec point, Contacts *contacts);
/* Sets the particle's `wall` field, and returns the walls' density. */
double update_wall_field(Reference *r, size_t i);
/* The rate at which the walls' density at particle i would change at that velocity. */
double walls_density_rate(const Reference *r, size_t i, Vec velocity);
/* The acceleration of a particle by a wall that it may not slip along; 0 where it may. */
Vec contact_friction(const Reference *r, const Contact *contact, Vec point, Vec velocity);

/* Adds the opposite of an acceleration of particle i to a body's load. */
void load_body(Reference *r, ptrdiff_t body, size_t i, Vec on_particle);

#endif
