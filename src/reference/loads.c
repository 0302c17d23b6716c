#include "reference/walls.h"

static void push_back(Reference *r, size_t i, double stress, bool with_friction, bool free_only) {
    Vec position = VECTOR(position, i);
    Contacts contacts;
    find_contacts(r, position, &contacts);
    for (int k = 0; k < contacts.count; k++) {
        const Contact *contact = &contacts.each[k];
        if (free_only && contact->body->velocity.w == 0)
            continue;
        Vec on_particle = vec_scale(contact->gradient, -stress);
        if (with_friction)
            on_particle =
                vec_add(on_particle, contact_friction(r, contact, position, VECTOR(velocity, i)));
        ptrdiff_t body = contact->body - r->boundary.colliders;
        Vec arm = vec_sub(position, widen(contact->body->pivot));
        r->force[body] = vec_sub(r->force[body], on_particle);
        r->torque[body] = vec_sub(r->torque[body], vec_cross(arm, on_particle));
    }
}

void reference_body_pressure(Reference *r, size_t i) {
    double stress = uses(r, OPTION_INCOMPRESSIBLE) ? SCALAR(guess, i) : FOURTH(velocity, i);
    push_back(r, i, stress, false, true);
}

void reference_body_friction(Reference *r, size_t i) {
    push_back(r, i, 0, true, true);
}

void reference_solid_loads(Reference *r, size_t i) {
    double stress = uses(r, OPTION_INCOMPRESSIBLE) ? SCALAR(pressure, i) : FOURTH(velocity, i);
    push_back(r, i, stress, true, false);
}
